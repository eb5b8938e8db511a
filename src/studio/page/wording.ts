// While the text is hidden, help and messages speak of fields, and not of keys and lines.
import { h } from "../../web/dom";
import { Signal } from "../../web/signal";
import { declarations, keyAt, labelOf } from "./keys";
import type { Key } from "./protocol";

export const textShown = new Signal(sessionStorage.getItem("text") !== "hidden");
textShown.listen(() => sessionStorage.setItem("text", textShown.value ? "shown" : "hidden"));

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
    const unit = key && /_(deg|rad)$/.test(step) ? ` (${key.unit})` : "";
    words.push(key ? labelOf(key) + unit : [words.pop(), step].filter(Boolean).join(" "));
  }
  return path.length > 0 ? words.join(" › ") : dotted;
}

/** What `name = value` says, if that is a key. After a verb such as "write", it is an instruction. */
function setting(verb: string | undefined, name: string, value: string): string | undefined {
  const field = name.length > 1 ? fieldName(name) : undefined;
  const state = { true: "on", false: "off" }[value];
  if (!field) return undefined;
  if (verb) return state ? `turn ${field} ${state}` : `set ${field} to ${value}`;
  return `${field} ${state ?? `set to ${value}`}`;
}

const settings =
  /(\b(?:write|use|add|set) )?['`]?\b([a-z_.]+) = (true|false|"[^"]*"|\[[^\]]*\]|-?\d+(?:\.\d+)?)['`]?/g;

/** Such as "pendulum.a.lengths". A file's name may start like one. */
function isDottedKey(dotted: string): boolean {
  return Boolean(keyAt(dotted.split(".", 1)) && keyCalled(dotted.replace(/^.*\./, "")));
}

function withoutKeys(message: string): string {
  return message
    .replace(/ (on|at) (line|column) \d+( of \S+\.toml)?/g, "")
    .replace(
      settings,
      (whole, verb: string | undefined, name: string, value: string) => setting(verb, name, value) ?? whole,
    )
    .replace(/(`?)(["'])([a-z_]+\.[\w.]+)\2\1/g, (whole, _, quote: string, dotted: string) =>
      isDottedKey(dotted) && (quote === '"' || !keyAt(dotted.split(".")) || /\.\d/.test(dotted))
        ? `“${dottedInWords(dotted)}”`
        : whole,
    )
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

/** Help has its keys and values in backticks. The styles show either form of it. */
export function helpParts(key: Key): HTMLElement[] {
  const asText = key.help.split("`").map((part, i) => (i % 2 === 0 ? part : h("code", {}, part)));
  return [h("span", { class: "as-text" }, ...asText), h("span", { class: "as-field" }, plainHelp(key))];
}

export function plainHelp(key: Key): string {
  return withoutKeys(key.help).replaceAll("`", "");
}
