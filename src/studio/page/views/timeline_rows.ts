// What the timeline shows, at a scale in pixels for each second.
import type { Span } from "../bars";
import { h, svg } from "../../../web/dom";
import { clockTime } from "../../../web/time";
import { findings } from "../findings";
import { marks } from "../player";
import type { Lesson, Thing } from "../protocol";
import { identityOf, isSame, selection } from "../session";
import { detailOf, kindName } from "../things";

const laneHeight = 21;

function spanning(element: HTMLElement, start: number, end: number | undefined, scale: number): HTMLElement {
  element.style.left = `${start * scale}px`;
  if (end !== undefined) element.style.width = `${(end - start) * scale}px`;
  return element;
}

/** Only those between two times, since there could be thousands. */
export function ticks(from: number, to: number, scale: number): HTMLElement[] {
  const gap =
    [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600].find(
      (seconds) => seconds * scale >= 64,
    ) ?? 7200;
  const all = [];
  for (let i = Math.floor(from / gap); i * gap < to; i++)
    all.push(
      spanning(h("span", { class: "tick" }, clockTime(i * gap, gap < 1 ? 1 : 0)), i * gap, undefined, scale),
    );
  return all;
}

export function loopMark(lesson: Lesson, scale: number): HTMLElement | false {
  const { first, last } = marks.value;
  return (
    (first ?? last) !== undefined &&
    spanning(
      h("span", { class: "loop" }),
      (first ?? 0) / lesson.fps,
      ((last ?? lesson.frames - 1) + 1) / lesson.fps,
      scale,
    )
  );
}

function waveformOf(thing: Thing): Element | false {
  const levels = findings.value[thing.chapter]?.waveforms[thing.id];
  if (!levels) return false;
  const edge = (side: number) => levels.map((level, i) => `${i},${100 + side * Math.max(level, 3)}`);
  return svg(
    "svg",
    {
      class: "waveform",
      viewBox: `0 0 ${levels.length - 1} 200`,
      preserveAspectRatio: "none",
      "aria-hidden": true,
    },
    svg("polygon", { points: [...edge(1), ...edge(-1).reverse()].join(" ") }),
  );
}

export function barOf({ thing, bar, chapterStart, start, end, lane }: Span, scale: number): HTMLElement {
  const [kind, detail] = [kindName(thing.kind), detailOf(thing)];
  const label = `${kind}${detail && ` ${detail}`}, ${clockTime(start)} to ${clockTime(end)}${thing.isDraft ? ", a draft" : ""}`;
  const isBare = ["caption", "chapter", "say"].includes(thing.kind);
  const element = h(
    "button",
    {
      type: "button",
      class: `bar ${thing.kind}${thing.isDraft ? " draft" : ""}`,
      "data-id": thing.id,
      "data-table": identityOf(thing),
      title: label,
      "aria-label": label,
      "aria-current": isSame(thing, selection.value),
    },
    waveformOf(thing),
    ...bar.steps
      .slice(1)
      .map((step) => spanning(h("span", { class: "step" }), chapterStart + step - start, undefined, scale)),
    h(
      "span",
      { class: "name" },
      thing.kind !== "playback" &&
        (isBare ? detail : `${kind}${detail && (thing.pendulum ? " " : ": ")}${detail}`),
    ),
    bar.fromKey && bar.toKey && end > start && h("span", { class: "grip", "data-grip": "start" }),
    bar.toKey && end > start && h("span", { class: "grip", "data-grip": "end" }),
  );
  element.style.top = `${lane * laneHeight}px`;
  return spanning(element, start, end, scale);
}

export function lanesHeight(spans: Span[]): string {
  return `${String((1 + Math.max(0, ...spans.map(({ lane }) => lane))) * laneHeight + 6)}px`;
}

/** The speed as a curve, with the partings and the time from which the motion is no longer true. */
export function motionMarks(lesson: Lesson, scale: number): Element[] {
  const speeds = lesson.chapters.flatMap((chapter) => chapter.speeds.map(([, speed]) => speed));
  const [low, high] = [Math.min(0, ...speeds), Math.max(1, ...speeds)];
  const level = (speed: number) => 22 - (17 * (speed - low)) / (high - low);
  const curves: Element[] = [];
  const notes: HTMLElement[] = [];
  for (const [index, chapter] of lesson.chapters.entries()) {
    const first = chapter.first / lesson.fps;
    const points = [[0, 0], ...chapter.speeds, [chapter.duration, 0]].map(
      ([time = 0, speed = 0]) => `${(first + time) * scale},${level(speed)}`,
    );
    if (chapter.speeds.length > 0) curves.push(svg("polygon", { points: points.join(" ") }));
    for (const [i, [time, speed]] of chapter.speeds.entries()) {
      const next = chapter.speeds[i + 1];
      if (next?.[1] === speed && (next[0] - time) * scale > 56)
        notes.push(
          spanning(
            h("span", { class: "speed" }, speed === 0 ? "paused" : `speed ×${Number(speed.toPrecision(3))}`),
            first + time,
            undefined,
            scale,
          ),
        );
    }
    const found = findings.value[index];
    const horizon = found?.horizons.slice().sort((a, b) => a.time - b.time)[0];
    if (horizon) {
      const title = `The motion of ${horizon.of} is true for ${horizon.time.toFixed(1)} s. After that it is typical, but not the one that this start would give.`;
      notes.push(
        spanning(
          h("span", { class: "horizon", title, role: "img", "aria-label": title }, "no longer true"),
          first + horizon.time,
          chapter.end / lesson.fps,
          scale,
        ),
      );
    }
    for (const { of, time } of found?.partings ?? []) {
      const title = `${of} part at ${time.toFixed(1)} s`;
      notes.push(
        spanning(
          h("span", { class: "parting", title, role: "img", "aria-label": title }, "they part"),
          first + time,
          undefined,
          scale,
        ),
      );
    }
  }
  return [svg("svg", { class: "speeds", "aria-hidden": true }, ...curves), ...notes];
}
