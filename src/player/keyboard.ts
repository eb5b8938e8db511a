import { advance, jumpBack, jumpOn, setPlaying, step } from "./actions";
import { playing, presenting } from "./state";

/** A clicker sends the keys for pages, or else the arrows. */
function talkAction(key: string): (() => void) | undefined {
  if (["PageDown", "ArrowRight", "ArrowDown", " ", "Enter"].includes(key)) return advance;
  if (["PageUp", "ArrowLeft", "ArrowUp", "Backspace"].includes(key)) return jumpBack;
  return key === "Escape" ? () => (presenting.value = false) : undefined;
}

function usualAction({ key, shiftKey }: KeyboardEvent): (() => void) | undefined {
  if (key === "ArrowRight") return shiftKey ? jumpOn : () => step(1);
  if (key === "ArrowLeft") return shiftKey ? jumpBack : () => step(-1);
  return key === " " ? () => setPlaying(!playing.value) : undefined;
}

/** After a mouse has worked a control, the keys still play and step. One that Tab has reached keeps those that work it. */
let hasPointed = false;

function isForControl({ key, target }: KeyboardEvent): boolean {
  const takers = key.startsWith("Arrow")
    ? "input, select, .plot"
    : [" ", "Enter"].includes(key)
      ? "button, select, [type=radio]"
      : null;
  return takers !== null && target instanceof Element && target.matches(hasPointed ? "[type=text]" : takers);
}

export function listenToKeys(player: HTMLElement): void {
  addEventListener("pointerdown", () => (hasPointed = true));
  addEventListener("keydown", (event) => {
    if (event.key === "Tab") hasPointed = false;
    const action = presenting.value ? talkAction(event.key) : usualAction(event);
    if (!action || event.altKey || event.ctrlKey || event.metaKey || isForControl(event)) return;
    // A button would still be pressed as the space bar comes up.
    if (hasPointed) player.focus({ preventScroll: true });
    event.preventDefault();
    // A button that is held down must not run through the talk.
    if (!event.repeat || (!presenting.value && event.key !== " ")) action();
  });
}
