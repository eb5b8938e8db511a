// For a key that names another key. While the text is hidden, that is chosen from a menu of fields.
import { fill, h } from "../../../web/dom";
import { declarations, keyAt, sectionAt } from "../keys";
import type { Target, Thing } from "../protocol";
import { below, things, valueAt } from "../session";
import { pendulumKindAt, thingAt } from "../things";
import { dottedInWords } from "../wording";
import { type Field, type Slot, asText } from "./field";
import { textField } from "./text";

function suits(thing: Thing, rest: string): boolean {
  const [name = ""] = rest.split(".");
  const kind = sectionAt([thing.kind])?.keys.find((key) => key.name === name)?.kind ?? null;
  return (
    name !== "name" && !thing.unsuited?.includes(name) && (kind === null || kind === pendulumKindAt(thing))
  );
}

/** Those of the things in the table's chapter, and then those of the scene's own tables. */
function keysFor(table: Target): string[] {
  const own = thingAt(table);
  const names = declarations.dotted
    .filter(({ canBeAnimated }) => canBeAnimated || own?.kind !== "animate")
    .map(({ name }) => name)
    .filter((name) => !/^(format$|(golden|words|chapter|choice)\.)/.test(name));
  const isListed = (name: string) => keyAt(name.split(".", 1))?.type === "tables";
  const isForAll = own?.kind === "choice" && table.path[0] !== "chapter";
  const ofThings = things()
    .filter(({ chapter }) => isForAll || chapter === own?.chapter)
    .flatMap((thing) => {
      const called = thing.pendulum?.name ?? (asText(valueAt(below(thing, "name"))) || thing.number);
      return names
        .filter((name) => name.startsWith(`${thing.kind}.`) && isListed(name))
        .map((name) => name.slice(thing.kind.length + 1))
        .filter((rest) => suits(thing, rest))
        .map((rest) => `${thing.kind}.${called}.${rest}`);
    });
  return [...new Set([...ofThings, ...names.filter((name) => !isListed(name))])];
}

export function dottedKeyField(table: Target, slot: Slot): Field {
  const box = textField(slot, () => keysFor(table));
  box.element.classList.add("as-text");
  const menu = h("select", { "aria-label": slot.label });
  menu.addEventListener("change", () => slot.write(menu.value));
  let listed = "";
  const update = () => {
    box.update();
    const [value, usual] = [asText(slot.value()), keysFor(table)];
    const all = usual.includes(value) ? usual : [value, ...usual];
    if (listed !== all.join())
      fill(menu, ...all.map((key) => h("option", { value: key }, dottedInWords(key))));
    listed = all.join();
    menu.value = value;
  };
  return { element: h("div", {}, box.element, h("div", { class: "control as-field" }, menu)), update };
}
