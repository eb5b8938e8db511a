// The fields of a table, from the declarations of its keys.
import { button, fill, h, iconButton } from "../../../web/dom";
import { holdsThings, labelOf, sectionAt, sectionOf } from "../keys";
import type { Key, Target } from "../protocol";
import { below, edit, identityOf, isTable, select, tablesIn, valueAt } from "../session";
import { addTable, remove } from "../thing_actions";
import { currentScene, pendulumKindAt, thingAt } from "../things";
import { helpParts, plainHelp } from "../wording";
import { choiceField, flagField } from "./choice";
import { colorField } from "./color";
import { colormapField } from "./colormap";
import { dottedKeyField } from "./dotted_key";
import { type Field, type Slot, slotOf, valueOf } from "./field";
import { frameShapeField } from "./frame_shape";
import { sourceOf } from "./inheritance";
import { listField } from "./list";
import { nameField } from "./name";
import { namedField } from "./named";
import { numberField } from "./number";
import { textField } from "./text";
import { isFrameSize } from "./units";
import { valueField } from "./value";

/** An item that is itself a list: x and y, and for a point z too. */
function partsField(slot: Slot, axes: string[]): Field {
  const fields = axes.map((axis, index) => {
    const parts = () => [slot.value() ?? []].flat();
    const blank = slot.key.type === "points" ? 0 : "";
    return textField({
      ...slot,
      label: `${slot.label} ${axis}`,
      value: () => parts()[index],
      write: (value, gesture) => {
        slot.write(() => axes.map((_, i) => (i === index ? valueOf(value) : parts()[i]) ?? blank), gesture);
      },
    });
  });
  return together(h("div", { class: "control" }), fields);
}

const singles = {
  number: numberField,
  whole: numberField,
  flag: flagField,
  text: textField,
  expression: textField,
  value: valueField,
  choice: choiceField,
  color: colorField,
};
const lists = {
  numbers: numberField,
  wholes: numberField,
  texts: textField,
  values: valueField,
  text_pairs: (slot: Slot) => partsField(slot, ["x", "y"]),
  points: (slot: Slot) => partsField(slot, ["x", "y", "z"]),
  expressions: textField,
  choices: choiceField,
  colors: colorField,
};

function together(element: HTMLElement, fields: Field[]): Field {
  element.append(...fields.map((field) => field.element));
  return {
    element,
    update: () => {
      for (const field of fields) field.update();
    },
  };
}

/** A group whose fields are made when it is first opened. */
function folded(title: string, help: string, open: boolean, make: () => Field): Field {
  const element = h("details", { open }, h("summary", { title: help }, title));
  let inner: Field | undefined;
  const update = () => {
    if (element.open && !inner) element.append((inner = make()).element);
    inner?.update();
  };
  element.addEventListener("toggle", update);
  return { element, update };
}

/** A field that is made again whenever `shape` gives something else. */
function remade(shape: () => unknown, make: () => Field): Field {
  const element = h("div");
  let last: { shape: unknown; field: Field } | undefined;
  const update = () => {
    if (!last || last.shape !== shape()) {
      last = { shape: shape(), field: make() };
      fill(element, last.field.element);
    }
    last.field.update();
  };
  return { element, update };
}

function fixed(...children: (HTMLElement | false)[]): Field {
  return { element: h("div", { class: "actions" }, ...children), update: () => undefined };
}

function helpOf(key: Key): Field {
  return { element: h("p", { class: "faint" }, ...helpParts(key)), update: () => undefined };
}

function innerTable(target: Target, key: Key): Field {
  const section = sectionOf(key);
  const noun = key.inWords;
  // One that means something by being there must be asked for.
  const isOptional = section?.example === true || section?.keys.some(({ required }) => required) === true;
  const isThere = () => !isOptional || isTable(valueAt(target));
  return folded(labelOf(key), plainHelp(key), false, () =>
    remade(isThere, () =>
      together(
        h("div"),
        isThere()
          ? [
              helpOf(key),
              tableFields(target),
              fixed(isOptional && button(`Remove the ${noun}`, () => remove(target))),
            ]
          : [helpOf(key), fixed(button(`Add the ${noun}`, () => addTable(target, false)))],
      ),
    ),
  );
}

function innerTables(target: Target, key: Key): Field {
  const shape = () => tablesIn(target).map(identityOf).join();
  const add = async () => {
    const added = await addTable(target);
    if (added) select(added);
  };
  return folded(labelOf(key), plainHelp(key), tablesIn(target).length > 0, () =>
    remade(shape, () =>
      together(h("div"), [
        helpOf(key),
        fixed(
          ...tablesIn(target).map((table, i) => button(`${labelOf(key)} ${i + 1}`, () => select(table))),
          button(`Add ${/^[aeiou]/.test(key.inWords) ? "an" : "a"} ${key.inWords}`, add),
        ),
      ]),
    ),
  );
}

function controlFor(target: Target, slot: Slot): Field {
  const { name, type } = slot.key;
  if (name === "name") return nameField(target, slot);
  if (slot.key.refers === "key") return dottedKeyField({ ...target, path: target.path.slice(0, -1) }, slot);
  if (type === "colormap") return colormapField(target, slot);
  if (isFrameSize(slot.key)) return frameShapeField(slot, listField(target, slot, numberField));
  if (type.startsWith("named_")) return namedField(target, slot);
  return type in singles
    ? singles[type as keyof typeof singles](slot)
    : listField(target, slot, lists[type as keyof typeof lists]);
}

/** Says where a value comes from, or what it stands in for. */
function originNote(target: Target): Field {
  const inherit = (own: Target) =>
    button("Inherit", () => edit(own.file, [{ do: "remove", path: own.path }]), { class: "quiet" });
  const overriding = () => {
    const own = below(currentScene(), ...target.path);
    const isOutside = currentScene().path.length > 0 && !target.path.some((step) => step.startsWith("#"));
    return isOutside && valueAt(own) !== undefined && sourceOf(own) ? own : undefined;
  };
  const words = () => {
    const source = sourceOf(target);
    if (overriding()) return "This chapter has its own, which wins.";
    return source && `${valueAt(target) === undefined ? "From" : "In place of that of"} ${source.name}.`;
  };
  const note = remade(
    () => [words(), identityOf(currentScene())].join(),
    () => {
      const own = overriding() ?? (valueAt(target) === undefined ? undefined : target);
      const element = h("p", { class: "faint", hidden: !words() }, words(), words() && own && inherit(own));
      return { element, update: () => undefined };
    },
  );
  note.element.className = "origin";
  return note;
}

let helps = 0;

function keyField(table: Target, key: Key): Field {
  const target = below(table, key.name);
  if (key.type === "table") return innerTable(target, key);
  if (key.type === "tables") return innerTables(target, key);
  const label = labelOf(key);
  const slot = slotOf(
    target,
    key,
    key.unit ? `${label} (${key.unit})` : label,
    () =>
      thingAt(table)?.pendulum?.resolved[key.name] ?? sourceOf(target)?.value ?? key.fallback ?? undefined,
  );
  const field = controlFor(target, slot);
  const reset = iconButton("close", `Reset ${label}`, () => slot.write(undefined));
  const help = h(
    "p",
    { class: "help faint", id: `help-${++helps}` },
    h("code", { class: "as-text" }, key.name),
    " ",
    ...helpParts(key),
  );
  const origin = originNote(target);
  const element = h(
    "div",
    { class: "field", role: "group", "aria-label": label, "aria-describedby": help.id, "data-key": key.name },
    h(
      "span",
      { class: "label", title: plainHelp(key) },
      label,
      key.unit && h("span", { class: "faint" }, ` (${key.unit})`),
    ),
    field.element,
    reset,
    origin.element,
    help,
  );
  const update = () => {
    origin.update();
    element.classList.toggle("given", slot.value() !== undefined);
    reset.disabled = slot.value() === undefined || key.required;
    field.update();
  };
  return { element, update };
}

/** It is hidden while the table's other keys leave it no meaning. */
function whereSuited(table: Target, key: Key): Field {
  const { element, update } = keyField(table, key);
  return {
    element,
    update: () => {
      const isUnsuited = thingAt(table)?.unsuited?.includes(key.name) === true;
      element.hidden = isUnsuited && valueAt(below(table, key.name)) === undefined;
      update();
    },
  };
}

/** What the text gives comes first. Other ways to say the same thing are folded away. */
export function tableFields(target: Target): Field {
  const isScene = target.path.length === 0 || (target.path.length === 2 && target.path[0] === "chapter");
  const isLesson = target.path.length === 0 && valueAt(below(target, "chapter")) !== undefined;
  const belongs = (key: Key) =>
    !isScene ||
    (!holdsThings(key) &&
      (isLesson ? key.ofLesson : target.path.length === 0 || !["format", "golden"].includes(key.name)));
  const rank = (key: Key) => {
    if (key.section !== null) return 2;
    if (key.required || valueAt(below(target, key.name)) !== undefined) return 0;
    return key.hasRival || key.name === "format" ? 3 : 1;
  };
  const kind = pendulumKindAt(target);
  const suits = (key: Key) => key.kind === null || kind === undefined || key.kind === kind;
  const keys = (sectionAt(target.path)?.keys ?? [])
    .filter((key) => belongs(key) && suits(key))
    .sort((a, b) => rank(a) - rank(b));
  const fieldsOf = (some: Key[]) => some.map((key) => whereSuited(target, key));
  const others = keys.filter((key) => rank(key) === 3);
  const fields = fieldsOf(keys.filter((key) => rank(key) < 3));
  if (others.length > 0)
    fields.push(folded("Other units and forms", "", false, () => together(h("div"), fieldsOf(others))));
  const all = together(h("div"), fields);
  all.update();
  return all;
}
