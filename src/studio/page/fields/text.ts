import { h } from "../../../web/dom";
import { isProse, suggestionsFor } from "../keys";
import { ask } from "../server";
import { selection } from "../session";
import { defaultOf } from "../wording";
import { type Field, type Slot, asText, isInUse, onInput, onTyping, withSuggestions } from "./field";

async function nearbyFiles(suffixes: string[]): Promise<string[]> {
  const names = await ask<string[]>("nearby", { file: selection.value.file });
  return names.filter((name) => suffixes.some((suffix) => name.toLowerCase().endsWith(suffix)));
}

export function textField(slot: Slot, suggest = () => suggestionsFor(slot.key)): Field {
  const { key } = slot;
  const attributes = { "aria-label": slot.label, placeholder: defaultOf(key), title: defaultOf(key) };
  const box = isProse(key)
    ? h("textarea", { ...attributes, rows: 1 })
    : h("input", { ...attributes, type: "text", spellcheck: "false" });
  const words =
    box instanceof HTMLInputElement &&
    withSuggestions(box, () => (key.suffixes.length > 0 ? nearbyFiles(key.suffixes) : suggest()));
  // A thing's own words may be blank.
  const blank = key.name === "text" ? "" : undefined;
  (blank === "" ? onInput : onTyping)(box, (gesture) =>
    slot.write(box.value === "" ? blank : box.value, gesture),
  );
  const update = () => {
    if (!isInUse(box) && box.value !== asText(slot.value())) box.value = asText(slot.value());
    // For browsers that cannot fit a box to its text.
    if (box instanceof HTMLTextAreaElement)
      box.rows = Math.min(box.value.split("\n").length + Math.floor(box.value.length / 24), 8);
  };
  return { element: h("div", { class: "control" }, box, words), update };
}
