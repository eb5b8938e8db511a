import { h, select } from "../../../web/dom";
import { defaultOf } from "../wording";
import { type Field, type Slot, asText } from "./field";

export function choiceField(slot: Slot): Field {
  const { key } = slot;
  const menu = select([["", ""], ...key.words.map((word): [string, string] => [word, word])]);
  menu.setAttribute("aria-label", slot.label);
  menu.addEventListener("change", () => slot.write(menu.value || undefined));
  return {
    element: h("div", { class: "control" }, menu),
    update: () => {
      const usual = slot.usual() === (key.fallback ?? undefined) ? defaultOf(key) : asText(slot.usual());
      if (!key.required) menu.options[0]?.replaceChildren(`(${usual || "none"})`);
      menu.value = asText(slot.value()).toLowerCase();
    },
  };
}

export function flagField(slot: Slot): Field {
  const box = h("input", { type: "checkbox", "aria-label": slot.label });
  box.addEventListener("change", () => slot.write(box.checked));
  const update = () => {
    const value = slot.value() ?? slot.usual();
    box.indeterminate = value === undefined;
    box.checked = value === true;
  };
  return { element: h("div", { class: "control" }, box), update };
}
