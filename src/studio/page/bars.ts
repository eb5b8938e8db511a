// The bars of the timeline, and the edits that retime them.
import { rounded } from "../../web/dom";
import { findings } from "./findings";
import type { Bar, Edit, Lesson, Thing } from "./protocol";
import { below, things, valueAt } from "./session";

export type Grip = "start" | "body" | "end";

/** A thing's bar, in seconds of the whole video. */
export interface Span {
  thing: Thing;
  bar: Bar;
  /** What its keys count from. */
  origin: number;
  /** From there on, it lasts to the end. */
  limit: number;
  chapterStart: number;
  start: number;
  end: number;
  lane: number;
}

function spanOf(thing: Thing, lesson: Lesson): Span | undefined {
  const chapter = lesson.chapters[thing.chapter];
  if (!chapter) return undefined;
  const [first, last] = [
    chapter.first / lesson.fps,
    (lesson.chapters[thing.bar?.lastChapter ?? thing.chapter] ?? chapter).end / lesson.fps,
  ];
  if (thing.kind === "chapter") {
    const bar = {
      fromKey: "",
      toKey: "duration",
      isLength: true,
      from: 0,
      to: chapter.duration,
      origin: 0,
      least: 0,
      steps: [],
    };
    return {
      thing,
      bar,
      origin: first,
      limit: Infinity,
      chapterStart: first,
      start: first,
      end: last,
      lane: 0,
    };
  }
  const found = findings.value[thing.chapter];
  const { bar } = thing;
  if (!bar) return undefined;
  const origin = first + bar.origin;
  const start = Math.min(Math.max(origin + bar.from, first), last);
  const end = Math.max(
    start,
    Math.min(origin + (bar.to ?? Infinity), origin + (found?.soundEnds[thing.id] ?? Infinity), last),
  );
  return {
    thing,
    bar,
    origin,
    limit: bar.isLength || !bar.toKey ? Infinity : thing.kind === "audio" ? last : first + chapter.duration,
    chapterStart: first,
    start,
    end,
    lane: 0,
  };
}

/** Chapters and changes of speed have rows of their own. The others share lanes with their kind where there is room. */
export function spansOf(lesson: Lesson): Span[] {
  const spans = things().flatMap((thing) => spanOf(thing, lesson) ?? []);
  const lanes: Span[][] = [];
  const rank = ({ thing }: Span) => ["pendulum", "audio", "title", "caption", "say"].indexOf(thing.kind);
  for (const span of spans
    .filter(({ thing }) => !["chapter", "playback"].includes(thing.kind))
    .sort((a, b) => rank(b) - rank(a))) {
    const fits = (other: Span) =>
      (other.thing.chapter !== span.thing.chapter || other.thing.kind === span.thing.kind) &&
      (other.end <= span.start || span.end <= other.start);
    const free = lanes.findIndex((lane) => lane.every(fits));
    span.lane = free >= 0 ? free : lanes.push([]) - 1;
    lanes[span.lane]?.push(span);
  }
  return spans;
}

/** The edits that take a grip of a bar to a time of the video. For the body, that is where its start goes. */
export function retimed(
  { thing, bar, origin, limit, chapterStart, start, end }: Span,
  grip: Grip,
  time: number,
): Edit[] {
  const set = (key: string, value: number): Edit[] => {
    const { path } = below(thing, key);
    const isIdle = value === 0 && valueAt({ file: thing.file, path }) === undefined && key === "from";
    return isIdle ? [] : [{ do: "number", path, value: rounded(value, 6), decimals: 3 }];
  };
  const shortest = bar.isLength && thing.kind !== "chapter" ? 0 : 0.1;
  if (grip === "end") {
    if (!bar.toKey) return [];
    // A time that has a name keeps it.
    if (time >= limit && bar.toKey === "to" && typeof valueAt(below(thing, bar.toKey)) !== "string")
      return [{ do: "remove", path: below(thing, bar.toKey).path }];
    // A chapter's bar takes in its hold.
    const to = Math.max(bar.isLength ? (bar.to ?? 0) + time - end : time - origin, bar.from + shortest);
    return set(bar.toKey, bar.isLength ? to - bar.from : to);
  }
  if (!bar.fromKey) return [];
  const latest = grip === "start" ? end - origin - shortest : limit - origin - 0.1;
  const earliest = Math.max(Math.min(chapterStart - origin, bar.from), bar.least);
  const from = Math.max(earliest, Math.min(bar.from + time - start, latest));
  const hasSteps = bar.steps.length > 0;
  const edits = hasSteps && valueAt(below(thing, bar.fromKey)) === undefined ? [] : set(bar.fromKey, from);
  if (hasSteps && (grip === "body" || edits.length === 0)) {
    const shifted = bar.steps.map((step, i) =>
      Math.max(0, grip === "body" || i === 0 ? step + from - bar.from : step),
    );
    edits.push({ do: "number", path: below(thing, "at").path, value: shifted, decimals: 3 });
  }
  if (!bar.toKey || bar.to === null || bar.isLength === (grip === "body")) return edits;
  return [...edits, ...set(bar.toKey, bar.isLength ? bar.to - from : bar.to + from - bar.from)];
}
