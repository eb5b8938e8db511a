import type { Value } from "../protocol";
import type { Field, Slot } from "./field";
import { textField } from "./text";

/** A number, or a list with or without its brackets. Anything else, such as a colour, is text. */
function parsed(text: string): Value {
  const items = text
    .replace(/^\s*\[|\]\s*$/g, "")
    .split(",")
    .map((item) => item.trim().replace(/^"|"$/g, ""))
    .map((item) => (item !== "" && Number.isFinite(Number(item)) ? Number(item) : item));
  if (text === "true" || text === "false") return text === "true";
  // Words may have commas of their own.
  if (!text.includes("[") && items.some((item) => typeof item === "string" && item.includes(" ")))
    return text;
  return items.length > 1 || text.includes("[") ? items : (items[0] ?? "");
}

/** For a key that takes whatever another key does. */
export function valueField(slot: Slot): Field {
  const field = textField({
    ...slot,
    write: (value, gesture) => slot.write(typeof value === "string" ? parsed(value) : value, gesture),
  });
  // What is being typed would be rewritten in its usual form at each key.
  const update = () => {
    if (!field.element.contains(document.activeElement)) field.update();
  };
  field.element.addEventListener("focusout", () => field.update());
  return { element: field.element, update };
}
