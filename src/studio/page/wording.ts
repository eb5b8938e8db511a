// While the text is hidden, help and messages speak of fields, and not of keys and lines.
import { h } from "../../web/dom";
import { Signal } from "../../web/signal";
import { declarations, keyAt, labelOf } from "./keys";
import type { Key } from "./protocol";

export const textShown = new Signal(true);

/** A name with no dot may be of any table. */
function keyCalled(name: string): Key | undefined {
  const own = name.replace(/^\[+|\]+$/g, "");
  const anywhere = Object.values(declarations.sections).flatMap(({ keys }) => keys);
  return keyAt(own.split(".")) ?? anywhere.find((key) => key.name === own);
}

function fieldName(name: string): string | undefined {
  const key = keyCalled(name);
  const owner = keyAt(name.split(".").slice(0, -1));
  return (
    key &&
    `“${labelOf(key)}”${owner?.section && name.includes(".") ? ` of the ${labelOf(owner).toLowerCase()}` : ""}`
  );
}

export function forTheUser(message: string): string {
  if (textShown.value) return message;
  return message
    .replace(/ (on|at) line \d+( of \S+\.toml)?/g, "")
    .replace(
      /['`]([a-z_.[\]]+)['`]|(\[\[[a-z_.]+\]\])/g,
      (whole, quoted?: string) => fieldName(quoted ?? whole) ?? whole,
    );
}

/** Help has its keys and values in backticks. The styles show either form of each. */
export function helpParts(help: string): (Node | string)[] {
  return help
    .split("`")
    .flatMap((part, i) =>
      i % 2 === 0
        ? [part]
        : ([
            h("code", { class: "as-text" }, part),
            h("span", { class: "as-field" }, fieldName(part) ?? part),
          ] as (Node | string)[]),
    );
}
