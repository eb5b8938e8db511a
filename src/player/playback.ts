// Keeps the screens showing what the state says, and moves the state on as they play.
import { Signal } from "../web/signal";
import { pause } from "../web/time";
import { chapterCount, itemOf, page, takeOf } from "./page";
import type { Stop } from "./protocol";
import { Screen, type Spot, spotOf } from "./screen";
import {
  type Moment,
  atFrame,
  audible,
  failed,
  frameNow,
  lastFrameOf,
  leadingTake,
  lengthOf,
  moment,
  playing,
  presenting,
  secondsOf,
  sides,
  speed,
  waiting,
} from "./state";

export const screens = [new Screen(), new Screen()];
/** Whether the picture has yet to catch up with the state. */
export const busy = new Signal(true);
/** The stops at which it does not wait again, since the reader has gone on from them. */
export const passed = new Set<number>();

let isStale = false;
let isDirecting = false;
/** What is shown in place of the first frame, until the reader does anything. */
let cover: Moment | undefined;

interface Placed {
  screen: Screen;
  spot: Spot;
  /** False for a version whose chapter has ended, beside a longer one. */
  moves: boolean;
}

function placesOf({ chapter, time }: Moment): Placed[] {
  return sides.value.map((picks, i) => {
    const spot = spotOf(takeOf(picks, chapter), time);
    return { screen: itemOf(screens, i), spot, moves: time < spot.end - 1e-6 };
  });
}

/** Both sides change at once. */
async function show(places: Placed[], mayGoOn: boolean): Promise<void> {
  for (const screen of screens.slice(places.length)) screen.video.pause();
  const goesOn = places.every(({ screen, spot, moves }) => screen.isReady(spot, mayGoOn && moves));
  if (!goesOn) {
    // During a drag, each frame that was asked for may still arrive, unless it is slow.
    const deadline = performance.now() + 400;
    await Promise.all(
      places.map(({ screen, spot }) => screen.find(spot, () => isStale && performance.now() > deadline)),
    );
  }
  for (const { screen, spot, moves } of places) screen.show(spot, goesOn && mayGoOn && moves);
  failed.value = false;
  busy.value = isStale;
}

/** A talk also waits for its speaker at the end of each chapter. */
function stopsOf(chapter: number): Stop[] {
  const { stops } = leadingTake(chapter);
  const frame = lastFrameOf(chapter);
  if (!presenting.value || chapter === chapterCount - 1 || stops.at(-1)?.frame === frame) return stops;
  return [...stops, { id: -1 - chapter, frame, loopFrom: null, question: "", answers: [] }];
}

export function isLooping(): boolean {
  const stop = waiting.value;
  return stop !== null && stop.loopFrom !== null && frameNow() >= stop.loopFrom && frameNow() <= stop.frame;
}

function comingStop(): Stop | null | undefined {
  return isLooping()
    ? waiting.value
    : stopsOf(moment.value.chapter).find(({ id, frame }) => frame >= frameNow() && !passed.has(id));
}

function afterStop(chapter: number, stop: Stop): Moment {
  return atFrame(chapter, stop.loopFrom ?? stop.frame);
}

export function waitAt(chapter: number, stop: Stop): void {
  moment.value = afterStop(chapter, stop);
  waiting.value = stop;
  playing.value = stop.loopFrom !== null;
  refresh();
}

/** Nothing at the end of the lesson. */
function following(chapter: number, time: number): Moment | undefined {
  if (time < lengthOf(chapter) - 1e-6) return { chapter, time };
  if (chapter + 1 < chapterCount) return { chapter: chapter + 1, time: 0 };
  return page.loops ? { chapter: 0, time: 0 } : undefined;
}

/** A page that is out of sight draws nothing, and must still keep time. */
function nextPaint(): Promise<unknown> {
  return Promise.race([new Promise(requestAnimationFrame), pause(50)]);
}

/** Follows the screens that play up to a time of this chapter. Returns whether they got there. */
async function followUntil(end: number, moving: Placed[]): Promise<boolean> {
  const { chapter, time: start } = moment.value;
  const timeOf = ({ screen, spot }: Placed) => screen.video.currentTime + spot.offset;
  const lead = itemOf(moving, 0);
  for (let isFirst = true; !isStale; isFirst = false) {
    const time = timeOf(lead);
    // The next paint would already show the frame that lies beyond.
    if (time >= end - speed.value / 100 || lead.screen.video.ended) return true;
    for (const place of moving) {
      const { video } = place.screen;
      if (video.error) throw new Error(video.error.message);
      video.muted = place.screen !== screens[0] || !page.hasSound || !audible.value || isLooping();
      place.screen.setSpeed(speed.value, timeOf(place) - time);
      if (isFirst) video.play().catch(() => undefined);
      // A phone call, a headset's button or a browser's rule about sound can pause it.
      else if (video.paused && !video.ended) playing.value = false;
    }
    if (!playing.value || moving.some((place) => Math.abs(timeOf(place) - time) > 0.5)) refresh();
    else if (!isFirst) moment.value = { chapter, time: Math.max(time, start) };
    await nextPaint();
  }
  return false;
}

/** Plays up to the next stop, or until a side has to go on in another piece. */
async function playLeg(): Promise<void> {
  const { chapter, time } = moment.value;
  const places = placesOf(moment.value);
  const moving = places.filter(({ moves }) => moves);
  const coming = comingStop();
  const stopTime = coming ? coming.frame / leadingTake().fps : Infinity;
  const end = Math.min(stopTime, ...moving.map(({ spot }) => spot.end));
  const stop = end === stopTime ? coming : undefined;
  const next = stop ? afterStop(chapter, stop) : following(chapter, end);
  if (end > time) {
    await show(places, !isLooping());
    if (isStale) return;
    for (const [i, { screen, spot }] of (next ? placesOf(next) : []).entries()) {
      const now = itemOf(places, i).spot;
      const runsOn = !stop && spot.video === now.video && Math.abs(spot.seconds + now.offset - end) < 0.3;
      if (!runsOn) screen.prepare(spot);
    }
    if (!(await followUntil(end, moving))) return;
  }
  if (stop) {
    waitAt(chapter, stop);
    return;
  }
  if (next?.time === 0) {
    waiting.value = null;
    passed.clear();
  }
  moment.value = next ?? atFrame(chapter, Infinity);
  playing.value = next !== undefined;
  isStale = true;
}

async function direct(): Promise<void> {
  isDirecting = true;
  // The rest of the event that changed the state may change more of it.
  await Promise.resolve();
  while (isStale) {
    isStale = false;
    try {
      await (playing.value ? playLeg() : show(placesOf(cover ?? moment.value), false));
    } catch {
      for (const screen of screens) screen.video.pause();
      playing.value = busy.value = false;
      failed.value = true;
    }
  }
  isDirecting = false;
}

/** Call it after any change of the moment, the sides or whether it plays. */
export function refresh(): void {
  isStale = busy.value = true;
  cover = undefined;
  if (!isDirecting) void direct();
}

/** A title card starts empty, so a page that opens on one shows its end. */
export function showCover(): void {
  const { details, stops } = leadingTake();
  if (secondsOf(moment.value) === 0 && details === null && stops.length === 0) cover = atFrame(0, Infinity);
}

let isUnlocked = false;

/** An iPhone lets a video element make sound only once it has been played from a tap. */
export function unlockSound(): void {
  if (isUnlocked || !page.hasSound) return;
  isUnlocked = true;
  for (const video of itemOf(screens, 0).videos.filter(({ paused }) => paused)) {
    video.play().catch(() => undefined);
    video.pause();
  }
}
