import { button, fill, h } from "../../../web/dom";

export interface MenuItem {
  id: string;
  title: string;
  detail?: string;
  action: () => unknown;
}

/** A button that opens a grid of others, which the arrow keys go through. */
export function menuButton(label: string, items: MenuItem[], columns: number): HTMLElement {
  const menu = h("div", { class: "menu", hidden: true });
  menu.style.gridTemplateColumns = `repeat(${columns}, 1fr)`;
  const opener = button(label, () => show(menu.hidden), { "aria-expanded": false });
  const element = h("div", { class: "opener" }, opener, menu);
  function show(open: boolean): void {
    menu.hidden = !open;
    opener.setAttribute("aria-expanded", String(open));
    // Safari gives a button no focus when it is clicked.
    opener.focus();
  }
  const choices = items.map(({ id, title, detail, action }) => {
    const choice = button(
      "",
      () => {
        show(false);
        return action();
      },
      { "data-id": id },
    );
    fill(choice, h("strong", {}, title), detail && h("span", { class: "faint" }, detail));
    return choice;
  });
  fill(menu, ...choices);
  menu.addEventListener("mousedown", (event) => event.preventDefault());
  element.addEventListener("keydown", (event) => {
    const by = { ArrowUp: -columns, ArrowDown: columns, ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || menu.hidden) return;
    event.preventDefault();
    const now = choices.findIndex((choice) => choice === event.target);
    choices[now < 0 ? 0 : now + by]?.focus();
  });
  element.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget instanceof Node && element.contains(relatedTarget)) return;
    menu.hidden = true;
    opener.setAttribute("aria-expanded", "false");
  });
  return element;
}
