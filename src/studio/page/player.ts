// The playhead. While it runs it keeps to the clock, whatever the pictures do.
import { clamp } from "../../web/dom";
import { lesson, scene, workspace } from "./session";
import { Signal } from "../../web/signal";

export const frame = new Signal(0);
/** 0 while it is paused, and below 0 backwards. */
export const rate = new Signal(0);
export const looping = new Signal(false);
/** The frames that a loop is marked to start at and to end with. */
export const marks = new Signal<{ first?: number; last?: number }>({});
/** A frame, and the time on the page's clock at which it was due. It changes when playing starts or jumps. */
export const cue = new Signal({ frame: 0, at: 0 });

export function lastFrame(): number {
  return (lesson()?.frames ?? 1) - 1;
}

export function fps(): number {
  return lesson()?.fps ?? 60;
}

export function chapterNow(): number {
  return Math.max(0, lesson()?.chapters.findIndex(({ end }) => frame.value < end) ?? 0);
}

export function timeInChapter(): number {
  return (frame.value - (lesson()?.chapters[chapterNow()]?.first ?? 0)) / fps();
}

export function seek(to: number): void {
  frame.value = clamp(Math.round(to), 0, lastFrame());
  cue.value = { frame: frame.value, at: performance.now() };
}

export function step(frames: number): void {
  rate.value = 0;
  seek(frame.value + frames);
}

function range(): [first: number, last: number] {
  const { first = 0, last = Infinity } = looping.value ? marks.value : {};
  return first < Math.min(last, lastFrame()) ? [first, Math.min(last, lastFrame())] : [0, lastFrame()];
}

export function play(speed: number): void {
  const [first, last] = range();
  const isOver =
    speed > 0 ? frame.value >= last || frame.value < first : frame.value <= first || frame.value > last;
  seek(isOver ? (speed > 0 ? first : last) : frame.value);
  rate.value = speed;
}

export function togglePlay(): void {
  if (rate.value === 0) play(1);
  else rate.value = 0;
}

/** Each call in the same direction doubles the speed. */
export function shuttle(direction: 1 | -1): void {
  play(rate.value * direction > 0 ? clamp(2 * rate.value, -8, 8) : direction);
}

export function jumpChapter(direction: 1 | -1): void {
  const starts = lesson()?.chapters.map(({ first }) => first) ?? [];
  seek(
    direction > 0
      ? (starts.find((first) => first > frame.value) ?? lastFrame())
      : (starts.reverse().find((first) => first < frame.value) ?? 0),
  );
}

let ticking = 0;

function tick(): void {
  cancelAnimationFrame(ticking);
  if (rate.value === 0) return;
  const [first, last] = range();
  const due = cue.value.frame + Math.trunc(((performance.now() - cue.value.at) / 1000) * fps() * rate.value);
  if (rate.value > 0 ? due <= last : due >= first) {
    frame.value = due;
  } else if (looping.value) {
    seek(rate.value > 0 ? first : last);
  } else {
    frame.value = clamp(due, first, last);
    rate.value = 0;
  }
  ticking = requestAnimationFrame(tick);
}

rate.listen(tick);
workspace.listen(() => {
  if (frame.value > lastFrame()) seek(lastFrame());
});
scene.listen(() => {
  rate.value = 0;
  marks.value = {};
  seek(0);
});
