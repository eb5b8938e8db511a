import { clamp, h } from "../../../web/dom";
import { chapterNow } from "../player";
import type { Key } from "../protocol";
import { dragging, lesson, workspace } from "../session";
import { defaultOf } from "../wording";
import { type Field, type Slot, asText, isInUse, onInput, onTyping } from "./field";
import { isFrameSize, parsed } from "./units";

/** A key's limits say what is possible, which is often far more than a slider should span. */
function usefulRange(key: Key, value: number): [low: number, high: number] {
  const turn = { "°": 180, "°/s": 720, rad: 3.15, "rad/s": 12 }[key.unit];
  const isMoment = key.unit === "s" && /time/.test(key.help) && !/step/.test(key.name);
  const reach = isMoment
    ? (lesson()?.chapters[chapterNow()]?.duration ?? 10)
    : (turn ?? (key.high - key.low <= 100 ? Infinity : 3 * Math.abs(value) || 2));
  const high = Math.max(reach, Math.abs(value));
  return [Math.max(key.low, isMoment ? Math.min(0, value) : -high), Math.min(key.high, high)];
}

export function numberField(slot: Slot): Field {
  const { key } = slot;
  const slider = h("input", { type: "range", "aria-label": `${slot.label}, slider` });
  const box = h("input", { type: "text", class: "number", spellcheck: "false", "aria-label": slot.label });
  let decimals = 0;

  const fitSlider = (value: number) => {
    const [low, high] = usefulRange(key, value);
    decimals = key.type.startsWith("whole") ? 0 : clamp(Math.ceil(2 - Math.log10(high - low)), 0, 12);
    const step = isFrameSize(key) ? 2 : 10 ** -decimals;
    Object.assign(slider, {
      step: step.toFixed(decimals),
      min: (Math.ceil(low / step) * step).toFixed(decimals),
      max: (Math.floor(high / step + 1e-6) * step).toFixed(decimals),
    });
  };
  const update = () => {
    const [value, usual] = [slot.value(), slot.usual()];
    box.placeholder = usual === undefined ? defaultOf(key) : asText(usual);
    box.title = value === undefined ? box.placeholder : asText(value);
    const saysTheSame = document.activeElement === box && parsed(box.value, key) === value;
    if (!isInUse(box) && !saysTheSame) box.value = asText(value);
    box.style.setProperty("--letters", String((box.value || asText(usual)).length));
    const number = typeof value === "string" ? workspace.value?.expressions[value] : value;
    const shown = value === undefined ? usual : number;
    slider.classList.toggle("idle", typeof number !== "number");
    // A named time needs the room, and has no number to slide.
    slider.hidden = key.refers === "moment" && typeof value === "string" && number === undefined;
    if (isInUse(slider)) return;
    // Its range stays while it is being moved.
    if (document.activeElement !== slider) fitSlider(typeof shown === "number" ? shown : 0);
    if (typeof shown === "number") slider.valueAsNumber = shown;
    else if (document.activeElement !== slider) slider.value = key.otherwise === "the end" ? slider.max : "0";
  };

  onInput(slider, (gesture) => slot.write(slider.valueAsNumber, gesture, decimals));
  onTyping(box, (gesture) => slot.write(parsed(box.value, key), gesture));
  slider.addEventListener("pointerdown", () => (dragging.value = true));
  for (const name of ["pointerup", "pointercancel", "blur"])
    slider.addEventListener(name, () => (dragging.value = false));
  for (const control of [slider, box]) control.addEventListener("blur", update);
  return { element: h("div", { class: "control" }, slider, box), update };
}
