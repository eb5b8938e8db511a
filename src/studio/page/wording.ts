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
  const owner = keyAt(name.replace(/^\[+/, "").split(".").slice(0, -1));
  return key && `“${labelOf(key)}”${owner?.section && name.includes(".") ? ` of the ${owner.inWords}` : ""}`;
}

/** "pendulum.a.trail.fade" is "Pendulum a › Trail › Fade". What is no key stays as it is. */
export function dottedInWords(dotted: string): string {
  const path: string[] = [];
  const words: string[] = [];
  for (const step of dotted.split(".")) {
    const key = /^\d+$/.test(step) ? undefined : keyAt([...path, step]);
    if (key) path.push(step);
    words.push(key ? labelOf(key) : [words.pop(), step].filter(Boolean).join(" "));
  }
  return path.length > 0 ? words.join(" › ") : dotted;
}

/** What `name = value` says, if that is a key. */
function setting(name: string, value: string): string | undefined {
  const field = name.length > 1 ? fieldName(name) : undefined;
  return field && `${field} ${{ true: "on", false: "off" }[value] ?? `set to ${value}`}`;
}

const settings = /['`]?\b([a-z_.]+) = (true|false|"[^"]*"|\[[^\]]*\]|-?\d+(?:\.\d+)?)['`]?/g;

function withoutKeys(message: string): string {
  return message
    .replace(/ (on|at) line \d+( of \S+\.toml)?/g, "")
    .replace(/"([a-z_]+\.[\w.]+)"/g, (whole, dotted: string) =>
      // A file's name may start like a key.
      keyCalled(dotted.replace(/^.*\./, "")) && keyAt(dotted.split(".", 1))
        ? `“${dottedInWords(dotted)}”`
        : whole,
    )
    .replace(settings, (whole, name: string, value: string) => setting(name, value) ?? whole)
    .replace(
      /['`]([a-z_.[\]]+)['`]|(\[\[?[a-z_.]+\]\]?)/g,
      (whole, quoted?: string) => fieldName(quoted ?? whole) ?? whole,
    );
}

export function forTheUser(message: string): string {
  return textShown.value ? message : withoutKeys(message);
}

/** What holds while a field is empty. */
export function defaultOf(key: Key): string {
  if (key.fallback === null) return withoutKeys(key.otherwise).replace(/[`"]/g, "");
  return typeof key.fallback === "string" ? key.fallback : JSON.stringify(key.fallback);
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
            h("span", { class: "as-field" }, withoutKeys(`\`${part}\``).replaceAll("`", "")),
          ] as (Node | string)[]),
    );
}

/** For a tooltip. */
export function plainHelp(key: Key): string {
  return withoutKeys(key.help).replaceAll("`", "");
}
