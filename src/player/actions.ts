// What the reader can do, by any means.
import { type Picks, chapterCount, itemOf, page } from "./page";
import { passed, refresh, unlockSound, waitAt } from "./playback";
import type { Stop } from "./protocol";
import {
  type Moment,
  atFrame,
  frameNow,
  isAtEnd,
  lastFrameOf,
  leadingTake,
  moment,
  momentAt,
  playing,
  presenting,
  secondsOf,
  sides,
  waiting,
} from "./state";

export function seek(to: Moment): void {
  const stop = waiting.value;
  const isElsewhere = to.chapter !== moment.value.chapter;
  moment.value = to;
  // A question stays open for a closer look at the picture.
  if (stop && (isElsewhere || stop.question === "")) waiting.value = null;
  else if (stop && frameNow() > stop.frame) playing.value = false;
  passed.clear();
  refresh();
}

/** As seek(), and if a stop is there, it waits. */
export function arrive(to: Moment): void {
  waiting.value = null;
  seek(to);
  const stop = leadingTake().stops.find(({ frame }) => frame === frameNow());
  if (stop) waitAt(to.chapter, stop);
}

export function setPlaying(wanted: boolean): void {
  const stop = waiting.value;
  if (wanted && stop && frameNow() >= stop.frame + (stop.loopFrom === null ? 0 : 1)) {
    goOn();
    return;
  }
  if (wanted) unlockSound();
  if (wanted && !stop && isAtEnd()) seek(atFrame(0, 0));
  playing.value = wanted;
  moment.value = atFrame(moment.value.chapter, frameNow());
  refresh();
}

/** From a stop. */
export function goOn(): void {
  const stop = waiting.value;
  if (!stop) return;
  unlockSound();
  if (stop.loopFrom !== null && frameNow() < stop.frame)
    moment.value = atFrame(moment.value.chapter, stop.frame);
  for (const { id, frame } of leadingTake().stops) {
    if (frame < stop.frame || (frame === stop.frame && id < stop.id)) passed.add(id);
  }
  passed.add(stop.id);
  waiting.value = null;
  playing.value = true;
  refresh();
}

export function step(frames: number): void {
  playing.value = false;
  seek(momentAt(secondsOf(atFrame(moment.value.chapter, frameNow())) + frames / leadingTake().fps));
}

/** The stops, and the starts of the chapters, in order. */
export function marks(): { at: Moment; stop?: Stop }[] {
  return Array.from({ length: chapterCount }, (_, chapter) => [
    { at: atFrame(chapter, 0) },
    ...leadingTake(chapter).stops.map((stop) => ({ at: atFrame(chapter, stop.frame), stop })),
  ]).flat();
}

/** While a stretch loops, the reader is at its stop. */
function secondsNow(): number {
  const stop = waiting.value;
  return secondsOf(
    atFrame(moment.value.chapter, stop && playing.value && stop.loopFrom !== null ? stop.frame : frameNow()),
  );
}

export function jumpOn(): void {
  const now = secondsNow();
  const next = marks().find(({ at }) => secondsOf(at) > now + 1e-6);
  arrive(next?.at ?? atFrame(chapterCount - 1, lastFrameOf(chapterCount - 1)));
}

export function jumpBack(): void {
  // Just after a mark, the one before it is meant.
  const now = secondsNow() - (playing.value && !waiting.value ? 1 : 1e-6);
  if (presenting.value || waiting.value) playing.value = false;
  arrive(
    marks()
      .filter(({ at }) => secondsOf(at) < now)
      .pop()?.at ?? atFrame(0, 0),
  );
}

/** What a clicker's one button does: it plays to the next stop, or if it is playing, skips there. */
export function advance(): void {
  if (waiting.value) goOn();
  else if (playing.value) jumpOn();
  else if (!isAtEnd()) setPlaying(true);
}

/** The moment stays, as far as the chapter still has it. */
export function showSides(picks: readonly Picks[]): void {
  const { chapter, time } = moment.value;
  const ahead = leadingTake().stops.filter(({ id, frame }) => frame > frameNow() && !passed.has(id));
  sides.value = picks;
  moment.value = { chapter, time: Math.min(time, atFrame(chapter, Infinity).time) };
  // A stop that was still to come may be behind in this version, and must not be missed.
  const isDue = ({ id, frame }: Stop) =>
    waiting.value ? id === waiting.value.id : frame < frameNow() && ahead.some((one) => one.id === id);
  const own = leadingTake().stops.find(isDue);
  if (own) waiting.value = own;
  if (own && playing.value && frameNow() > own.frame) {
    if (own.loopFrom === null) playing.value = false;
    else waitAt(chapter, own);
  }
  refresh();
}

let lastPicked = -1;

export function pick(side: number, choice: number, value: number): void {
  lastPicked = choice;
  showSides(sides.value.map((picks, i) => picks.map((old, j) => (i === side && j === choice ? value : old))));
}

/** The second side starts with another value of a choice that shows here: the last that was changed, or else the first. */
export function compare(wanted: boolean): void {
  const first = itemOf(sides.value, 0);
  const here = page.choices.flatMap(({ chapters }, i) => (chapters.includes(moment.value.chapter) ? i : []));
  const choice = here.includes(lastPicked) ? lastPicked : (here[0] ?? 0);
  const other = first.map((value, i) =>
    i === choice ? (value + 1) % itemOf(page.choices, i).values.length : value,
  );
  showSides(wanted ? [first, other] : [first]);
}
