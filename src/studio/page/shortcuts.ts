// The keys of the page, most of which are those of video editors.
import { commitName, hasUncommittedName } from "./fields/name";
import {
  fps,
  frame,
  jumpChapter,
  lastFrame,
  looping,
  marks,
  rate,
  seek,
  shuttle,
  step,
  togglePlay,
} from "./player";
import { selection, stepHistory } from "./session";
import { muted } from "./sound";
import { copy, removeByKey } from "./thing_actions";

export type Actions = Record<"render" | "save" | "help", () => void>;

export const shortcutHelp: [keys: string, meaning: string][] = [
  ["Space", "Play or pause"],
  ["J, K, L", "Play backwards, pause, play forwards; again for faster"],
  ["←, →", "A frame back or on; with Shift, a second"],
  ["↑, ↓", "To the chapter before or after"],
  ["Home, End", "To the start or end"],
  ["I, O, X", "Start or end the loop here; clear those marks"],
  ["M", "Sound off or on"],
  ["Delete", "Remove what is selected"],
  ["Alt+←, Alt+→", "Move what is selected in time, or a chapter among the others; with Shift, its end"],
  ["Ctrl+D", "Duplicate what is selected"],
  ["Ctrl+Z, Ctrl+Shift+Z", "Undo, redo"],
  ["Ctrl+S", "Save"],
  ["Ctrl+Enter", "Render"],
  ["Ctrl+Space, Ctrl+/, Ctrl+F", "In the text: complete, comment out, find"],
  ["Escape", "Cancel a drag, or leave the text or a field"],
];

function mark(change: { first?: number; last?: number }): void {
  marks.value = { ...marks.value, ...change };
  looping.value = true;
}

/** Whether what is typed in a box is not in the scene, so that the scene's history has no part in it. */
function hasOwnHistory(target: Element): boolean {
  return hasUncommittedName() || (target.matches("input") && !target.closest(".inspector"));
}

/** On a keyboard for another alphabet, a letter goes by its place. */
function latinKeyOf({ key, code }: KeyboardEvent): string {
  return (/^[ -~]+$/.test(key) ? key : (/^Key(.)$/.exec(code)?.[1] ?? key)).toLowerCase();
}

export function startShortcuts(actions: Actions, isActive: () => boolean): void {
  const withControl: Record<string, (event: KeyboardEvent) => void> = {
    s: actions.save,
    enter: actions.render,
    z: (event) => stepHistory(event.shiftKey ? "redo" : "undo"),
    y: () => stepHistory("redo"),
    d: (event) => void (event.repeat || copy(selection.value, "duplicate")),
  };
  const plain: Record<string, (event: KeyboardEvent) => unknown> = {
    " ": togglePlay,
    j: () => shuttle(-1),
    k: () => (rate.value = 0),
    l: () => shuttle(1),
    arrowleft: (event) => step(event.shiftKey ? -fps() : -1),
    arrowright: (event) => step(event.shiftKey ? fps() : 1),
    arrowup: () => jumpChapter(-1),
    arrowdown: () => jumpChapter(1),
    home: () => seek(0),
    end: () => seek(lastFrame()),
    i: () => mark({ first: frame.value }),
    o: () => mark({ last: frame.value }),
    x: () => (marks.value = {}),
    m: () => (muted.value = !muted.value),
    delete: (event) => event.repeat || removeByKey(),
    "?": actions.help,
  };

  // Space presses a button that was reached by Tab, but plays after one that was clicked.
  let tabbed = false;
  addEventListener("pointerdown", () => (tabbed = false), true);
  addEventListener("keydown", (event) => {
    tabbed ||= event.key === "Tab";
    const target = event.target instanceof Element ? event.target : document.body;
    if (event.defaultPrevented || event.altKey || !isActive() || document.querySelector("dialog[open]"))
      return;
    const key = latinKeyOf(event);
    const isTyping = target.closest("input, textarea, select, .CodeMirror") !== null;
    if (key === "escape") document.querySelector<HTMLElement>(".frame")?.focus();
    const isPress = key === " " && tabbed && target.closest("button, summary, a") !== null;
    const action =
      event.ctrlKey || event.metaKey ? withControl[key] : isTyping || isPress ? undefined : plain[key];
    if (!action || ("zy".includes(key) && hasOwnHistory(target))) return;
    event.preventDefault();
    commitName();
    action(event);
  });
  // The browser has one history for all the page's boxes. Past those steps that are of the box with the focus, it
  // would change a field, and with it the scene.
  addEventListener("beforeinput", (event) => {
    if (event.inputType.startsWith("history") && event.target !== document.activeElement)
      event.preventDefault();
  });
}
