// The moment and the choices, as the end of the page's address: #t=12.5&choices=2,1&beside=1,1
import { rounded } from "../web/dom";
import { arrive, showSides } from "./actions";
import { type Picks, page } from "./page";
import { atFrame, frameNow, moment, momentAt, playing, secondsOf, sides, waiting } from "./state";

export function linkNow(): string {
  const stop = waiting.value;
  const frame = stop && playing.value && stop.loopFrom !== null ? stop.frame : frameNow();
  const parts = [`t=${rounded(secondsOf(atFrame(moment.value.chapter, frame)), 4)}`];
  for (const [i, picks] of sides.value.entries()) {
    if (picks.length > 0)
      parts.push(`${i === 0 ? "choices" : "beside"}=${picks.map((value) => value + 1).join()}`);
  }
  return `${location.href.split("#")[0] ?? ""}#${parts.join("&")}`;
}

/** A link may be older than the page, so a value that is not there gives way to the first. */
function picksIn(text: string | null): Picks {
  const wanted = (text ?? "").split(",");
  return page.choices.map(({ values, first }, i) =>
    Number(wanted[i]) - 1 in values ? Number(wanted[i]) - 1 : first,
  );
}

export function followLink(): void {
  const parts = new URLSearchParams(location.hash.slice(1));
  // It may be typed as the clock shows it.
  const seconds = (parts.get("t") ?? "")
    .replace(",", ".")
    .split(":")
    .reduce((sum, part) => 60 * sum + Number(part), 0);
  playing.value = false;
  const hasTwo = parts.has("beside") && page.choices.length > 0;
  showSides(["choices", "beside"].slice(0, hasTwo ? 2 : 1).map((name) => picksIn(parts.get(name))));
  arrive(momentAt(Number.isFinite(seconds) ? seconds : 0));
}
