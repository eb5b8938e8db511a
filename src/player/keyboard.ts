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

/** A control that has the focus keeps the keys that work it. */
function isForControl({ key, target }: KeyboardEvent): boolean {
  const takers = key.startsWith("Arrow")
    ? "input, select, .plot"
    : [" ", "Enter"].includes(key)
      ? "button, select, [type=radio], [type=text]"
      : null;
  return takers !== null && target instanceof Element && target.matches(takers);
}

export function listenToKeys(): void {
  addEventListener("keydown", (event) => {
    const action = presenting.value ? talkAction(event.key) : usualAction(event);
    if (!action || event.altKey || event.ctrlKey || event.metaKey || isForControl(event)) return;
    event.preventDefault();
    // A button that is held down must not run through the talk.
    if (!event.repeat || (!presenting.value && event.key !== " ")) action();
  });
}
