import { h } from "../../../web/dom";
import type { Edit, Key, Target, Value } from "../protocol";
import { edit, isBusy, newGesture, valueAt } from "../session";
import { sceneAround } from "../things";

/** A part of the inspector. */
export interface Field {
  element: HTMLElement;
  /** Shows the values that the text has now. */
  update: () => void;
}

export type Written = Value | undefined | (() => Value);

/** One value that a control edits: a key's, or an item of a list. */
export interface Slot {
  key: Key;
  label: string;
  /** What the text has. */
  value: () => Value | undefined;
  /** What holds if it has nothing. */
  usual: () => Value | undefined;
  /**
   * With `decimals`, an expression that is there stays. With no value, the key is taken away. A value that is made
   * from the present one is given as a function.
   */
  write: (value: Written, gesture?: string, decimals?: number) => void;
}

export function valueOf(written: Written): Value | undefined {
  return typeof written === "function" ? written() : written;
}

export function editFor(target: Target, value: Value | undefined, decimals?: number): Edit {
  const { path } = target;
  if (value === undefined) return { do: "remove", path };
  // Another kind may need other things in its chapter.
  if (path.at(-1) === "kind") return { do: "set", path, value, within: sceneAround(target) };
  return decimals !== undefined && typeof value === "number"
    ? { do: "number", path, value, decimals }
    : { do: "set", path, value };
}

export function slotOf(target: Target, key: Key, label: string, usual: () => Value | undefined): Slot {
  return {
    key,
    label,
    usual,
    value: () => valueAt(target),
    write: (value, gesture, decimals) =>
      void edit(target.file, () => [editFor(target, valueOf(value), decimals)], {
        gesture,
        careful: value === undefined,
      }),
  };
}

/** Calls `take` as a control changes. All the changes of one visit or drag are one step of the history. */
export function onInput(control: HTMLElement, take: (gesture: string) => void): void {
  let gesture = newGesture();
  control.addEventListener("input", () => take(gesture));
  control.addEventListener("change", () => (gesture = newGesture()));
}

/** The same for a text box. It is often blank on the way to another value, so that counts only once it is left. */
export function onTyping(
  box: HTMLInputElement | HTMLTextAreaElement,
  take: (gesture?: string) => void,
): void {
  onInput(box, (gesture) => {
    if (box.value.trim() !== "") take(gesture);
  });
  box.addEventListener("change", () => {
    if (box.value.trim() === "") take();
  });
}

/** Whether the user is ahead of the text, so that the control must be left alone. */
export function isInUse(control: HTMLElement): boolean {
  return (
    document.activeElement === control &&
    (isBusy() || (control instanceof HTMLInputElement && control.value === ""))
  );
}

export function asText(value: Value | undefined): string {
  return value === undefined ? "" : typeof value === "string" ? value : JSON.stringify(value);
}

let lists = 0;

/** Offers words to a text box when it gets the focus. */
export function withSuggestions(
  box: HTMLInputElement,
  words: () => Promise<string[]> | string[],
): HTMLElement {
  const list = h("datalist", { id: `words-${++lists}` });
  const refresh = async () => {
    const all = await words();
    list.replaceChildren(...all.map((value) => h("option", { value })));
    if (all.length > 0) box.setAttribute("list", list.id);
  };
  box.addEventListener("focus", () => void refresh().catch(() => undefined));
  return list;
}
