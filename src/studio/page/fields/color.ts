import { h } from "../../../web/dom";
import { declarations } from "../keys";
import { type Field, type Slot, asText, isInUse, onInput } from "./field";
import { textField } from "./text";

export function colorField(slot: Slot): Field {
  const picker = h("input", { type: "color", "aria-label": `${slot.label}, picker` });
  const name = textField(slot);
  const hex = () => {
    const text = asText(slot.value() ?? slot.usual()).toLowerCase();
    const digits = (declarations.colors[text] ?? text).replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
    return /^#[\da-f]{6}/.test(digits) ? digits : "#888888";
  };
  // The picker knows nothing of opacity, so that stays.
  onInput(picker, (gesture) => slot.write(picker.value + hex().slice(7), gesture));
  name.element.prepend(picker);
  const update = () => {
    name.update();
    picker.classList.toggle("idle", (slot.value() ?? slot.usual()) === undefined);
    if (!isInUse(picker)) picker.value = hex().slice(0, 7);
  };
  return { element: name.element, update };
}
