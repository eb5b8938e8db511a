import { clamp, drag, h, setAttributes } from "../../../web/dom";

/** The edge of the pane that lies to its right or below it, and whose size is a CSS variable. */
export function splitter(
  label: string,
  variable: string,
  orientation: "vertical" | "horizontal",
): HTMLElement {
  const element = h("div", {
    class: `splitter ${orientation}`,
    role: "separator",
    tabindex: 0,
    "aria-label": label,
    "aria-orientation": orientation,
    "aria-valuenow": 30,
  });
  const upright = orientation === "vertical";
  const room = () => (upright ? innerWidth : innerHeight);
  const moveTo = (edge: number) => {
    const share = clamp(100 - (100 * edge) / room(), 12, 55);
    document.documentElement.style.setProperty(variable, `${share}${upright ? "vw" : "vh"}`);
    setAttributes(element, { "aria-valuenow": Math.round(share) });
  };
  element.addEventListener("pointerdown", (down) => {
    down.preventDefault();
    drag(
      element,
      down,
      (event) => moveTo(upright ? event.clientX : event.clientY),
      () => undefined,
    );
  });
  element.addEventListener("keydown", (event) => {
    const direction = (upright ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"]).indexOf(event.key);
    if (direction < 0) return;
    event.preventDefault();
    moveTo(element.getBoundingClientRect()[upright ? "right" : "bottom"] + (direction === 0 ? -24 : 24));
  });
  return element;
}
