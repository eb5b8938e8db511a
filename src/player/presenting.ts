import { refresh } from "./playback";
import { presenting, waiting } from "./state";

/** An iPhone has no full screen for a page, so there the player only fills the window. */
export function presentWith(player: HTMLElement): void {
  let idle = 0;
  presenting.listen(() => {
    player.classList.toggle("presenting", presenting.value);
    if (presenting.value) {
      if (document.fullscreenEnabled) player.requestFullscreen().catch(() => undefined);
      player.focus();
    } else if (document.fullscreenElement) {
      void document.exitFullscreen();
    }
    if (waiting.value && waiting.value.id < 0) waiting.value = null;
    refresh();
  });
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) presenting.value = false;
  });
  for (const name of ["pointermove", "pointerdown"]) {
    player.addEventListener(name, () => {
      player.classList.add("stirred");
      clearTimeout(idle);
      idle = setTimeout(() => player.classList.remove("stirred"), 3000);
    });
  }
}
