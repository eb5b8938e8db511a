// The picture of one side. It has two video elements, so that one can find a frame while the other is on show.
import { clamp, h } from "../web/dom";
import { pause } from "../web/time";
import { frameOf, itemOf } from "./page";
import type { Take } from "./protocol";
import { videoAddress } from "./sources";

/** A frame of a take, and where it is stored. */
export interface Spot {
  video: number;
  /** In that video. It is the middle of the frame, so no rounding can give another. */
  seconds: number;
  /** What to add to a time in that video to get the time in the take. */
  offset: number;
  /** The time in the take at which its piece ends. */
  end: number;
}

/** Past the end, it is the last frame. */
export function spotOf(take: Take, time: number): Spot {
  const frame = frameOf(take, time);
  for (let i = 0, start = 0; ; i++) {
    const { video, first, frames } = itemOf(take.pieces, i);
    if (frame < start + frames)
      return {
        video,
        seconds: (first + frame - start + 0.5) / take.fps,
        offset: (start - first) / take.fps,
        end: (start + frames) / take.fps,
      };
    start += frames;
  }
}

class Deck {
  readonly element = h("video", {
    playsinline: true,
    disablepictureinpicture: true,
    preload: "auto",
    tabindex: -1,
  });
  private video: number | undefined;
  /** Counts the calls of find(), so that an earlier one gives way. */
  private turn = 0;

  has(spot: Spot): boolean {
    return this.video === spot.video && !this.element.error;
  }

  isNear(spot: Spot, seconds: number): boolean {
    const { readyState, seeking, currentTime } = this.element;
    return this.has(spot) && readyState > 0 && !seeking && Math.abs(currentTime - spot.seconds) < seconds;
  }

  standsAt(spot: Spot): boolean {
    return this.element.paused && this.isNear(spot, 1e-4);
  }

  /** Leaves it paused there, unless `givesUp` comes true first. */
  async find(spot: Spot, givesUp: () => boolean): Promise<void> {
    const { element } = this;
    const turn = ++this.turn;
    const isOver = () => turn !== this.turn || givesUp();
    element.pause();
    if (!this.has(spot)) {
      const address = await videoAddress(spot.video);
      if (isOver()) return;
      this.video = spot.video;
      element.src = address;
      element.load();
    }
    await this.until("loadedmetadata", () => element.readyState > 0 || isOver());
    if (isOver()) return;
    if (Math.abs(element.currentTime - spot.seconds) >= 1e-4) element.currentTime = spot.seconds;
    await this.until("seeked", () => !element.seeking || isOver());
  }

  private async until(event: string, isDone: () => boolean): Promise<void> {
    while (!this.element.error && !isDone())
      await Promise.race([
        pause(50),
        new Promise((resolve) => this.element.addEventListener(event, resolve, { once: true })),
      ]);
    if (this.element.error) throw new Error(this.element.error.message);
  }
}

export class Screen {
  private front = new Deck();
  private back = new Deck();
  readonly element = h("div", { class: "decks", "aria-hidden": true }, this.front.element, this.back.element);

  get video(): HTMLVideoElement {
    return this.front.element;
  }

  get videos(): HTMLVideoElement[] {
    return [this.front.element, this.back.element];
  }

  /** Whether show() can have it on screen with no wait. One that is playing close by may go on as it is. */
  isReady(spot: Spot, mayGoOn: boolean): boolean {
    return (
      this.front.standsAt(spot) ||
      this.back.standsAt(spot) ||
      (mayGoOn && !this.video.paused && this.front.isNear(spot, 0.3))
    );
  }

  /** Makes it ready, and keeps the picture that is there meanwhile. */
  async find(spot: Spot, givesUp: () => boolean): Promise<void> {
    this.video.pause();
    if (!this.isReady(spot, false)) await (this.front.has(spot) ? this.front : this.back).find(spot, givesUp);
  }

  /** The same for what comes next, while the present goes on playing. A fault is met again when its turn comes. */
  prepare(spot: Spot): void {
    this.back.find(spot, () => false).catch(() => undefined);
  }

  show(spot: Spot, mayGoOn: boolean): void {
    const goesOn = mayGoOn && !this.video.paused && this.front.isNear(spot, 0.3);
    if (!goesOn && !this.front.standsAt(spot) && this.back.standsAt(spot))
      [this.front, this.back] = [this.back, this.front];
    this.back.element.pause();
    this.front.element.className = "front";
    this.back.element.className = "";
  }

  /** One that is `ahead` of the other side by some seconds goes a little slower, until they are in step. */
  setSpeed(speed: number, ahead = 0): void {
    const rate = speed * (1 - 0.1 * clamp(Math.trunc(ahead / 0.015), -3, 3));
    if (this.video.playbackRate !== rate) this.video.playbackRate = rate;
  }
}
