// Where the reader is in the lesson, and what they have chosen.
import { Signal } from "../web/signal";
import { type Picks, chapterCount, frameOf, itemOf, page, takeOf } from "./page";
import type { Stop, Take } from "./protocol";

export interface Moment {
  chapter: number;
  /** In seconds from the chapter's start. */
  time: number;
}

/** Of the one version that is shown, or of the two that are side by side. */
export const sides = new Signal<readonly Picks[]>([page.choices.map(({ first }) => first)]);
export const moment = new Signal<Moment>({ chapter: 0, time: 0 });
export const chapterNow = new Signal(0);
moment.listen(() => (chapterNow.value = moment.value.chapter));

export const playing = new Signal(false);
export const speed = new Signal(1);
export const audible = new Signal(true);
/** On a phone, those in the picture are too small to read. */
export const subtitled = new Signal(!page.drawsSubtitles || innerWidth < 600);
export const presenting = new Signal(false);
/** A stop of the present chapter. It stays while the reader looks round, until they go on. */
export const waiting = new Signal<Stop | null>(null);
export const failed = new Signal(false);

/** Stops, subtitles and sound are those of the first side. */
export function leadingTake(chapter = moment.value.chapter): Take {
  return takeOf(itemOf(sides.value, 0), chapter);
}

/** Side by side, a version that is shorter holds its last frame until the other ends. */
export function lengthOf(chapter: number): number {
  return Math.max(
    ...sides.value.map((picks) => takeOf(picks, chapter)).map(({ frames, fps }) => frames / fps),
  );
}

export function startOf(chapter: number): number {
  let seconds = 0;
  for (let i = 0; i < chapter; i++) seconds += lengthOf(i);
  return seconds;
}

export function secondsOf({ chapter, time }: Moment): number {
  return startOf(chapter) + time;
}

export function lastFrameOf(chapter: number): number {
  return Math.ceil(lengthOf(chapter) * leadingTake(chapter).fps - 1e-6) - 1;
}

export function atFrame(chapter: number, frame: number): Moment {
  return { chapter, time: Math.min(frame, lastFrameOf(chapter)) / leadingTake(chapter).fps };
}

/** At the leading side's rate, and counting on while that side holds its last frame. */
export function frameNow(): number {
  return frameOf({ ...leadingTake(), frames: lastFrameOf(moment.value.chapter) + 1 }, moment.value.time);
}

/** The frame nearest a time of the whole lesson. */
export function momentAt(seconds: number): Moment {
  for (let chapter = 0, left = Math.max(seconds, 0); ; left -= lengthOf(chapter++)) {
    const frame = Math.round(left * leadingTake(chapter).fps);
    if (frame <= lastFrameOf(chapter) || chapter === chapterCount - 1) return atFrame(chapter, frame);
  }
}

export function isAtEnd(): boolean {
  return moment.value.chapter === chapterCount - 1 && frameNow() === lastFrameOf(chapterCount - 1);
}
