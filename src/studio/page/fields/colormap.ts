import { h, select } from "../../../web/dom";
import type { Target } from "../protocol";
import { defaultOf } from "../wording";
import { colorField } from "./color";
import { type Field, type Slot, asText } from "./field";
import { listField } from "./list";

const own = "your own colours";

/** A menu of the named maps, and under it any list of colours. */
export function colormapField(target: Target, slot: Slot): Field {
  const { key } = slot;
  const menu = select([
    ["", `(${defaultOf(key)})`],
    ...[...key.words, own].map((word): [string, string] => [word, word]),
  ]);
  menu.setAttribute("aria-label", slot.label);
  menu.addEventListener("change", () =>
    slot.write(menu.value === own ? ["blue", "white", "red"] : menu.value || undefined),
  );
  const colors = listField(target, { ...slot, key: { ...key, type: "colors", words: [] } }, colorField);
  const holder = h("div", {}, colors.element);
  const update = () => {
    const isList = Array.isArray(slot.value());
    menu.value = isList ? own : asText(slot.value()).toLowerCase();
    holder.hidden = !isList;
    if (isList) colors.update();
  };
  return { element: h("div", {}, h("div", { class: "control" }, menu), holder), update };
}
