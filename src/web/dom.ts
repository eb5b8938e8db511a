type Child = Node | string | null | undefined | false;
type Attributes = Record<string, string | number | boolean | undefined>;

export function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

/** An element. Strings among its children are always text. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  fill(element, ...children);
  return element;
}

export function svg(tag: string, attributes: Attributes, ...children: Element[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

const icons = {
  play: "M5 3l8 5-8 5z",
  pause: "M5 3v10M11 3v10",
  start: "M3 3v10M13 3L6 8l7 5z",
  end: "M13 3v10M3 3l7 5-7 5z",
  back: "M10 3L5 8l5 5",
  forward: "M6 3l5 5-5 5",
  loop: "M2 8V7a3 3 0 013-3h8l-2-2M14 8v1a3 3 0 01-3 3H3l2 2",
  sound: "M2 6v4h3l3 3V3L5 6zM11 5a4 4 0 010 6",
  undo: "M6 3L3 6l3 3M3 6h6a3.5 3.5 0 010 7H7",
  redo: "M10 3l3 3-3 3M13 6H7a3.5 3.5 0 000 7h2",
  close: "M4 4l8 8M12 4l-8 8",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  subtitles: "M2 3.5h12v9H2zM4.5 8h2M8.5 8h3M4.5 10.2h4M10.5 10.2h1",
  screen: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
  fit: "M2 4v8M14 4v8M5 8h6M6.5 6L4.5 8l2 2M9.5 6l2 2-2 2",
};

export function icon(name: keyof typeof icons): SVGElement {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 16 16", "aria-hidden": true },
    svg("path", { d: icons[name] }),
  );
}

export function button(label: Child, action: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => void action());
  return element;
}

export function iconButton(
  name: keyof typeof icons,
  label: string,
  action: () => unknown,
  attributes: Attributes = {},
): HTMLButtonElement {
  return button(icon(name), action, { class: "quiet", "aria-label": label, title: label, ...attributes });
}

export function select(options: [value: string, label: string][]): HTMLSelectElement {
  return h("select", {}, ...options.map(([value, label]) => h("option", { value }, label)));
}

export function dialog(title: string, ...children: Child[]): HTMLDialogElement {
  return h("dialog", { "aria-label": title }, h("h2", {}, title), ...children);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}

export function rounded(value: number, decimals: number): number {
  return Number(value.toFixed(decimals));
}

export function percent(share: number): string {
  return `${100 * share}%`;
}

/** A click may slip by this many pixels. */
const slip = 6;

/** Follows a pointer that has gone down. `move` is called only once it has left the spot. Escape cancels it. */
export function drag(
  holder: HTMLElement,
  down: PointerEvent,
  move: (event: PointerEvent) => void,
  end: (how: "click" | "drop" | "cancel") => void,
): void {
  const over = new AbortController();
  const { signal } = over;
  let moved = false;
  const finish = (how: Parameters<typeof end>[0]) => {
    over.abort();
    end(how);
  };
  holder.setPointerCapture(down.pointerId);
  holder.addEventListener(
    "pointermove",
    (event) => {
      moved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > slip;
      if (moved) move(event);
    },
    { signal },
  );
  holder.addEventListener("pointerup", () => finish(moved ? "drop" : "click"), { signal });
  holder.addEventListener("pointercancel", () => finish("cancel"), { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && finish("cancel"), { signal, capture: true });
}

/** Gives the focus back, after `rebuild`, to the element for the same table, or else with the same `data-id`. */
export function keepingFocus(holder: HTMLElement, rebuild: () => void): void {
  const active = document.activeElement;
  const { id, table } = active instanceof HTMLElement && holder.contains(active) ? active.dataset : {};
  rebuild();
  if (id === undefined) return;
  const heirs = [...holder.querySelectorAll<HTMLElement>("[data-id]")].filter(({ dataset }) =>
    table === undefined ? dataset.id === id : dataset.table === table,
  );
  (heirs.find(({ dataset }) => dataset.id === id) ?? heirs[0])?.focus({ preventScroll: true });
}

/** Has the browser save it, as a download. */
export function download(blob: Blob, name: string): void {
  const link = h("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
