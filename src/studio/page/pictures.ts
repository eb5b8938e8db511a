// Fetches the picture for the playhead: the quickest first, and while nothing changes ever finer ones.
import { frame, rate } from "./player";
import type { Fidelity, Frame, Problem } from "./protocol";
import { Refusal, connected, post } from "./server";
import { dragging, lesson, scene, workspace } from "./session";
import { Signal } from "../../web/signal";

export interface Picture extends Frame {
  canvas: HTMLCanvasElement;
  posing: boolean;
}

interface Wish {
  revision: number;
  frame: number;
  posing: boolean;
  fidelity: Fidelity;
}

export const picture = new Signal<Picture | null>(null);
/** Why the scene, though it loads, cannot be drawn. */
export const drawingFault = new Signal<Problem | null>(null);
/** Whether a picture has been asked for and has not come. */
export const drawing = new Signal(false);
/** The shorter side, in pixels, at which the picture is shown. */
export const shownSide = new Signal(540);
export const posing = new Signal(false);

/** The server sends only what differs from the last picture, of which there is one that is exact and one that is not. */
const known = {
  exact: { canvas: document.createElement("canvas"), serial: 0 },
  preview: { canvas: document.createElement("canvas"), serial: 0 },
};
const sizeShares = [1, 0.7, 0.5];
const patience = 250;
const restBeforeExact = 150;

let flight: { wish: Wish; since: number; refines: boolean } | null = null;
let failed: Wish | null = null;
let changedAt = 0;
let timer = 0;
/** Playing that falls behind goes through the smaller sizes, and then to a coarse picture. */
let economy = 0;
let slowFrames = 0;

function isCurrent(shown: Omit<Wish, "fidelity"> | null): boolean {
  return (
    shown !== null &&
    shown.revision >= (workspace.value?.revision ?? 0) &&
    shown.frame === frame.value &&
    shown.posing === posing.value
  );
}

function nextFidelity(): Fidelity | null {
  const shown = picture.value;
  if (!shown || !isCurrent(shown))
    return rate.value !== 0 && economy < sizeShares.length ? "moving" : "coarse";
  if (rate.value !== 0 || shown.fidelity === "exact") return null;
  return shown.fidelity === "coarse" ? "moving" : dragging.value ? null : "exact";
}

function show(bytes: ArrayBuffer, wish: Wish): void {
  const end = new Uint8Array(bytes).indexOf(10);
  const drawn = JSON.parse(new TextDecoder().decode(bytes.slice(0, end))) as Frame;
  const own = known[drawn.fidelity === "exact" ? "exact" : "preview"];
  if (drawn.serial < own.serial) return;
  own.serial = drawn.serial;
  const { canvas } = own;
  if (canvas.width !== drawn.width || canvas.height !== drawn.height)
    [canvas.width, canvas.height] = [drawn.width, drawn.height];
  let offset = end + 1;
  for (const [left, top, width, height] of drawn.parts) {
    canvas
      .getContext("2d")
      ?.putImageData(
        new ImageData(new Uint8ClampedArray(bytes, offset, 4 * width * height), width),
        left,
        top,
      );
    offset += 4 * width * height;
  }
  drawingFault.value = null;
  if (drawn.serial > (picture.value?.serial ?? 0)) picture.value = { ...drawn, canvas, posing: wish.posing };
}

async function fetchPicture(wish: Wish): Promise<void> {
  const own = (flight = { wish, since: performance.now(), refines: isCurrent(picture.value) });
  const playing = rate.value !== 0;
  const side = Math.round(shownSide.value * (playing ? (sizeShares[economy] ?? 0.5) : 1));
  try {
    const response = await post("frame", {
      ...wish,
      side,
      playing,
      known: known[wish.fidelity === "exact" ? "exact" : "preview"].serial,
    });
    if (response) show(await response.arrayBuffer(), wish);
    slowFrames = playing && performance.now() - own.since > 60 ? slowFrames + 1 : 0;
    if (slowFrames >= 4 && economy < sizeShares.length) [economy, slowFrames] = [economy + 1, 0];
  } catch (error) {
    failed = wish;
    rate.value = 0;
    if (error instanceof Refusal) drawingFault.value = error.problem;
  }
  if (flight === own) flight = null;
  update();
}

/** How long to hold back a request. One that is sent cancels the one that is under way. */
function delayFor(fidelity: Fidelity): number {
  if (!flight) return fidelity === "exact" ? changedAt + restBeforeExact - performance.now() : 0;
  const isOutdated = flight.wish.revision !== workspace.value?.revision;
  if (isCurrent(flight.wish) || (rate.value !== 0 && !flight.refines && !isOutdated)) return Infinity;
  return flight.refines ? 0 : flight.since + patience - performance.now();
}

function update(): void {
  clearTimeout(timer);
  const fidelity = lesson() && connected.value && !isCurrent(failed) ? nextFidelity() : null;
  const delay = fidelity ? delayFor(fidelity) : Infinity;
  if (fidelity && delay <= 0)
    void fetchPicture({
      revision: workspace.value?.revision ?? 0,
      frame: frame.value,
      posing: posing.value,
      fidelity,
    });
  else if (delay < Infinity) timer = setTimeout(update, delay);
  drawing.value = flight !== null;
}

export function startPictures(): void {
  rate.listen(() => (economy = slowFrames = 0));
  scene.listen(() => (picture.value = drawingFault.value = null));
  connected.listen(() => (failed = null));
  for (const signal of [frame, rate, workspace, scene, posing, dragging, connected]) {
    signal.listen(() => {
      changedAt = performance.now();
      // After all that one event changes.
      queueMicrotask(update);
    });
  }
  update();
}
