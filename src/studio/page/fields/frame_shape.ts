import { h, select } from "../../../web/dom";
import { lesson } from "../session";
import type { Field, Slot } from "./field";

/** Each side as a multiple of the shorter one. */
const shapes: Record<string, number[]> = { Wide: [16 / 9, 1], Portrait: [1, 16 / 9], Square: [1, 1] };

/** A menu above the boxes for the video's width and height. Another shape keeps the shorter side. */
export function frameShapeField(slot: Slot, sides: Field): Field {
  const size = () => {
    const given = [slot.value()].flat().filter((side) => typeof side === "number");
    return given.length === 2 ? given : [lesson()?.width ?? 1920, lesson()?.height ?? 1080];
  };
  const sizeOf = (shape: string) =>
    shapes[shape]?.map((share) => 2 * Math.round((share * Math.min(...size())) / 2));
  const menu = select([
    ["", "Another shape"],
    ...Object.keys(shapes).map((name): [string, string] => [name, name]),
  ]);
  menu.options[0]?.setAttribute("disabled", "");
  menu.setAttribute("aria-label", "Shape of the frame");
  menu.addEventListener("change", () => slot.write(sizeOf(menu.value)));
  const update = () => {
    menu.value = Object.keys(shapes).find((shape) => sizeOf(shape)?.join() === size().join()) ?? "";
    sides.update();
  };
  return {
    element: h("div", { class: "list" }, h("div", { class: "control" }, menu), sides.element),
    update,
  };
}
