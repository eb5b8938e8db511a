import { button, fill, h, iconButton } from "../../../web/dom";
import { keyAt, suggestionsFor } from "../keys";
import { keepingPlace } from "../placing";
import type { Edit, Key, Target, Value } from "../protocol";
import { below, edit, valueAt } from "../session";
import { thingAt } from "../things";
import { defaultOf } from "../wording";
import { anotherValue } from "./dotted_key";
import { type Field, type Slot, editFor, valueOf } from "./field";

function blankItem(key: Key): Value {
  if (key.type === "colors") return "white";
  if (key.type === "choices") return key.words[0] ?? "";
  if (key.type === "text_pairs") return ["", ""];
  if (key.type === "points") return [0, 0];
  return key.type === "texts" ? "" : key.low > 0 ? 1 : 0;
}

/** What the boxes of a pair or a place are called. */
function partNames({ name, items }: Key): string[] {
  if (items === 4) return ["left", "top", "width", "height"];
  if (items !== 2) return [];
  if (name === "size") return ["width", "height"];
  if (name === "cells" || name === "pendulums") return ["across", "up"];
  return /range$|^fill$|^frequencies$/.test(name) ? ["from", "to"] : ["x", "y"];
}

/** A control for each item. Until the text has the list, they show what holds in its place. */
export function listField(target: Target, whole: Slot, itemField: (slot: Slot) => Field): Field {
  const { key } = whole;
  const element = h("div", { class: "list" });
  const owner = { file: target.file, path: target.path.slice(0, -1) };
  const pendulum = () => (thingAt(owner) ?? thingAt({ ...owner, path: owner.path.slice(0, -1) }))?.pendulum;
  // A choice has a label for each of its values, or none.
  const isLabels = key.name === "labels" && keyAt(owner.path)?.name === "choice";
  const usualItems = (): Value[] => {
    if (isLabels) return [valueAt(below(owner, "values")) ?? []].flat().map(() => "");
    const usual = whole.usual();
    return Array.isArray(usual)
      ? usual
      : key.type === "texts" || (key.perLink && key.otherwise.startsWith("0"))
        ? firstItems()
        : [];
  };
  const firstItems = (): Value[] => {
    if (key.items > 0)
      return key.items === 4
        ? [0.1, 0.1, 0.4, 0.4]
        : key.name.endsWith("range")
          ? [0, 1]
          : key.high === 1
            ? [0.5, 0.5]
            : [blankItem(key), blankItem(key)];
    if (key.type === "expressions" || key.type === "points") return [blankItem(key), blankItem(key)];
    return Array<Value>(key.perLink ? (pendulum()?.bobs ?? 1) : 1).fill(blankItem(key));
  };
  // One text may stand for a list of one.
  const given = (): Value[] | undefined => {
    const value = whole.value();
    return value === undefined || Array.isArray(value) ? value : [value];
  };
  const change = (make: () => Edit, gesture?: string) =>
    void edit(target.file, () => [make()], { gesture, careful: false });

  const itemSlot = (index: number): Slot => ({
    key,
    label: `${whole.label} ${partNames(key)[index] ?? index + 1}`,
    value: () => given()?.[index],
    usual: () => usualItems()[index],
    write: (written, gesture, decimals) => {
      if (written === undefined && !isLabels) {
        if (key.type === "texts" && given()?.length === 1) whole.write(undefined);
        return;
      }
      change(() => {
        const value = valueOf(written) ?? "";
        if (Array.isArray(valueAt(target))) return editFor(below(target, index), value, decimals);
        return editFor(target, given() ? value : usualItems().map((item, i) => (i === index ? value : item)));
      }, gesture);
    },
  });
  const count = () => (given() ?? usualItems()).length;
  const nextItem = () =>
    key.type === "values"
      ? anotherValue(owner, given() ?? [])
      : (suggestionsFor(key).find((word) => !given()?.includes(word)) ?? given()?.at(-1) ?? blankItem(key));
  const resized = (list: Target, by: 1 | -1, item: Value): Edit =>
    by > 0
      ? { do: "append", path: list.path, value: item }
      : { do: "remove", path: count() > 1 ? below(list, count() - 1).path : list.path };
  const resize = (by: 1 | -1) => {
    const labels = below(owner, "labels");
    const keepsLabels = () => key.type === "values" && Array.isArray(valueAt(labels));
    if (key.perLink) void edit(target.file, () => [{ do: "links", path: owner.path, value: count() + by }]);
    else
      void edit(
        target.file,
        () => [resized(target, by, nextItem()), ...(keepsLabels() ? [resized(labels, by, "")] : [])],
        { careful: false },
      );
  };
  // The first list of a pendulum sets the number of links for them all.
  const noun = key.perLink ? "link" : "item";
  const resizable = key.perLink ? key.required : key.items === 0 && !isLabels;
  const buttons = h(
    "div",
    { class: "resize" },
    key.perLink && h("span", { class: "faint", "aria-hidden": true }, "links"),
    iconButton("minus", `Remove the last ${noun}`, () => resize(-1)),
    iconButton("plus", `Add a${key.perLink ? "" : "n"} ${noun}`, () => resize(1)),
  );
  const start = button(
    `Set${defaultOf(key) && ` (now ${defaultOf(key)})`}`,
    () => {
      const thing = thingAt(owner);
      const keeping = thing && keepingPlace(thing, key.name);
      if (keeping) void edit(target.file, keeping);
      else whole.write(firstItems());
    },
    { class: "set", "aria-label": `Set ${whole.label}` },
  );

  let items: Field[] | undefined;
  const update = () => {
    if (count() !== items?.length) {
      items = Array.from({ length: count() }, (_, index) => itemField(itemSlot(index)));
      for (const [index, name] of partNames(key).entries())
        items[index]?.element.prepend(h("span", { class: "part faint", "aria-hidden": true }, name));
      fill(element, ...items.map((item) => item.element), count() === 0 ? start : resizable && buttons);
    }
    for (const item of items) item.update();
  };
  return { element, update };
}
