import { button, fill, h, iconButton } from "../dom";
import { defaultOf, suggestionsFor } from "../keys";
import type { Key, Target, Value } from "../protocol";
import { below, edit, valueAt } from "../session";
import { thingAt } from "../things";
import { type Field, type Slot, editFor } from "./field";

function blankItem(key: Key): Value {
  if (key.type === "colors") return "white";
  if (key.type === "choices") return key.words[0] ?? "";
  if (key.type === "text_pairs") return ["", ""];
  return key.type === "texts" ? "" : key.low > 0 ? 1 : 0;
}

/** A control for each item. Until the text has the list, they show what holds in its place. */
export function listField(target: Target, whole: Slot, itemField: (slot: Slot) => Field): Field {
  const { key } = whole;
  const element = h("div", { class: "list" });
  const owner = { file: target.file, path: target.path.slice(0, -1) };
  const pendulum = () => (thingAt(owner) ?? thingAt({ ...owner, path: owner.path.slice(0, -1) }))?.pendulum;
  const usualItems = (): Value[] => {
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
    return Array<Value>(key.perLink ? (pendulum()?.links ?? 1) : 1).fill(blankItem(key));
  };
  // One text may stand for a list of one.
  const given = (): Value[] | undefined => {
    const value = whole.value();
    return value === undefined || Array.isArray(value) ? value : [value];
  };
  const change = (edits: Parameters<typeof edit>[1], gesture?: string) =>
    void edit(target.file, edits, { gesture, careful: false });

  const itemSlot = (index: number): Slot => ({
    key,
    label: `${whole.label} ${index + 1}`,
    value: () => given()?.[index],
    usual: () => usualItems()[index],
    write: (value, gesture, decimals) => {
      if (value === undefined) {
        if (key.type === "texts" && given()?.length === 1) whole.write(undefined);
        return;
      }
      const items = given() ?? usualItems();
      if (Array.isArray(valueAt(target))) change([editFor(below(target, index), value, decimals)], gesture);
      else whole.write(given() ? value : items.map((item, i) => (i === index ? value : item)), gesture);
    },
  });
  const resize = (by: 1 | -1) => {
    const count = (given() ?? usualItems()).length;
    if (key.perLink) void edit(target.file, [{ do: "links", path: owner.path, value: count + by }]);
    else if (by > 0)
      change([
        {
          do: "append",
          path: target.path,
          value:
            suggestionsFor(key).find((word) => !given()?.includes(word)) ?? given()?.at(-1) ?? blankItem(key),
        },
      ]);
    else change([{ do: "remove", path: count > 1 ? below(target, count - 1).path : target.path }]);
  };
  // The first list of a pendulum sets the number of links for them all.
  const noun = key.perLink ? "link" : "item";
  const resizable = key.perLink ? key.required : key.items === 0;
  const buttons = h(
    "div",
    { class: "resize" },
    iconButton("minus", `Remove the last ${noun}`, () => resize(-1)),
    iconButton("plus", `Add a${key.perLink ? "" : "n"} ${noun}`, () => resize(1)),
  );
  const start = button(
    `Set${defaultOf(key) && ` (now ${defaultOf(key)})`}`,
    () => whole.write(firstItems()),
    { class: "set", "aria-label": `Set ${whole.label}` },
  );

  let items: Field[] | undefined;
  const update = () => {
    const count = (given() ?? usualItems()).length;
    if (count !== items?.length) {
      items = Array.from({ length: count }, (_, index) => itemField(itemSlot(index)));
      fill(element, ...items.map((item) => item.element), count === 0 ? start : resizable && buttons);
    }
    for (const item of items) item.update();
  };
  return { element, update };
}
