// For a key that names another key. While the text is hidden, that is chosen from a menu of fields.
import { clamp, fill, h } from "../../../web/dom";
import { declarations, keyAt, labelOf, sectionAt } from "../keys";
import type { Edit, Key, Path, Table, Target, Thing, Value } from "../protocol";
import { below, edit, things, valueAt, workspace } from "../session";
import { pendulumKindAt, sceneAround, thingAt } from "../things";
import { dottedInWords } from "../wording";
import { type Field, type Slot, asText, editFor } from "./field";
import { sourceOf } from "./inheritance";
import { textField } from "./text";

/** For each dotted key, where its value is. */
type Places = Map<string, Target>;

function suits(thing: Thing, name: string): boolean {
  const kind = sectionAt([thing.kind])?.keys.find((key) => key.name === name)?.kind ?? null;
  return (
    name !== "name" && !thing.unsuited?.includes(name) && (kind === null || kind === pendulumKindAt(thing))
  );
}

/** Those of the things in the table's chapter, and then those of the scene's own tables. */
function keysFor(table: Target): Places {
  const own = thingAt(table);
  const paths = declarations.dotted
    .filter(
      ({ name, canBeAnimated }) =>
        (canBeAnimated || own?.kind !== "animate") &&
        !/^(format$|(golden|words|chapter|choice)\.)/.test(name),
    )
    .map(({ name }) => name.split("."));
  const isListed = (path: Path) => keyAt(path.slice(0, 1))?.type === "tables";
  const isForAll = own?.kind === "choice" && table.path[0] !== "chapter";
  const places: Places = new Map();
  for (const thing of things().filter(({ chapter }) => isForAll || chapter === own?.chapter)) {
    const called = thing.pendulum?.name ?? (asText(valueAt(below(thing, "name"))) || thing.number);
    for (const path of paths.filter(([kind]) => kind === thing.kind).filter(isListed)) {
      const rest = path.slice(1);
      if (suits(thing, rest[0] ?? ""))
        places.set([thing.kind, called, ...rest].join("."), below(thing, ...rest));
    }
  }
  for (const path of paths.filter((one) => !isListed(one)))
    places.set(path.join("."), below(sceneAround(table), ...path));
  return places;
}

/** A value that follows on from these, and is none of them if the key has another. */
function otherThan(values: Value[], key: Key | undefined): Value {
  const isFree = (value: Value) => values.every((taken) => asText(taken) !== asText(value));
  const isColor = key?.type.startsWith("color") && key.words.length === 0;
  const words = isColor ? ["red", "blue", "green", "orange", "purple", "white"] : (key?.words ?? []);
  const high = key?.high ?? Infinity;
  const beyond = (value: Value, mayRise: boolean): Value => {
    if (Array.isArray(value)) return value.map((item) => beyond(item, mayRise));
    if (typeof value === "boolean") return !value;
    if (key ? !/^(number|whole)/.test(key.type) : typeof value !== "number")
      return words.find((word) => word !== value && isFree(word)) ?? `${asText(value)} 2`;
    const number = typeof value === "string" ? (workspace.value?.expressions[value] ?? 0) : Number(value);
    const next = number === 0 ? Math.min(high, 1) : mayRise && 2 * number <= high ? 2 * number : number / 2;
    return key?.type.startsWith("whole") ? Math.floor(next) : Number(next.toPrecision(3));
  };
  // Angles go down, and so does whatever has come to its limit.
  let next = beyond(values.at(-1) ?? 1, !["°", "rad"].includes(key?.unit ?? ""));
  for (let i = 0; i < values.length && !isFree(next); i++) next = beyond(next, false);
  return next;
}

/** The values of a choice must all differ. */
export function anotherValue(choice: Target, values: Value[]): Value {
  const dotted = asText(valueAt(below(choice, "key")));
  return otherThan(values, keyAt(keysFor(choice).get(dotted)?.path ?? dotted.split(".")));
}

/** Two values that a key can take: the present one if that is known, and another. */
function twoValues(place: Target, key: Key): [Value, Value] {
  const pendulum = thingAt({ ...place, path: place.path.slice(0, -1) })?.pendulum;
  const now =
    valueAt(place) ?? sourceOf(place)?.value ?? pendulum?.resolved[key.name] ?? key.fallback ?? undefined;
  const item =
    key.type === "flag"
      ? false
      : key.type.startsWith("color")
        ? "white"
        : /^(number|whole)/.test(key.type)
          ? clamp(0.5, key.low, key.high)
          : (key.words[0] ?? "1");
  const count = key.perLink ? (pendulum?.bobs ?? 1) : key.items;
  const first = now ?? (count > 0 ? Array<Value>(count).fill(item) : item);
  return [first, otherThan([first], key)];
}

/** What belonged to the old key would not suit the new one. */
function changeOfKey(table: Target, dotted: string): Edit[] {
  const place = keysFor(table).get(dotted);
  const key = place && keyAt(place.path);
  const entries: Table = { key: dotted };
  if (place && key) {
    const values = twoValues(place, key);
    Object.assign(
      entries,
      keyAt(table.path)?.name === "animate"
        ? { to: values[1] }
        : { values, label: labelOf(key), labels: undefined, unit: undefined, first: undefined },
    );
  }
  return Object.entries(entries).map(([name, value]) => editFor(below(table, name), value));
}

export function dottedKeyField(table: Target, slot: Slot): Field {
  const box = textField(slot, () => [...keysFor(table).keys()]);
  box.element.classList.add("as-text");
  const menu = h("select", { "aria-label": slot.label });
  menu.addEventListener("change", () => {
    const chosen = menu.value;
    void edit(table.file, () => changeOfKey(table, chosen), { careful: false });
  });
  let listed = "";
  const update = () => {
    box.update();
    const [value, usual] = [asText(slot.value()), [...keysFor(table).keys()]];
    const all = usual.includes(value) ? usual : [value, ...usual];
    if (listed !== all.join())
      fill(menu, ...all.map((key) => h("option", { value: key }, dottedInWords(key))));
    listed = all.join();
    menu.value = value;
  };
  return { element: h("div", {}, box.element, h("div", { class: "control as-field" }, menu)), update };
}
