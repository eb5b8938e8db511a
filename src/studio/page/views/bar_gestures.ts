// Dragging the bars of the timeline, and nudging them by key.
import { drag, rounded } from "../../../web/dom";
import { type Grip, type Span, retimed, spansOf } from "../bars";
import { fps, frame } from "../player";
import type { Edit, Target } from "../protocol";
import {
  below,
  checkpoint,
  dragging,
  edit,
  isSame,
  lesson,
  newGesture,
  select,
  selection,
  valueAt,
} from "../session";
import { isFreehand, pull } from "../snapping";
import { moveChapter, positionOfChapter } from "../thing_actions";
import { choose, sceneOf } from "../things";

/** The timeline, as it is when a drag starts. */
export interface Track {
  element: HTMLElement;
  /** Pixels for each second. */
  scale: number;
  spans: Span[];
  /** Shows where something would land, or hides that. */
  mark: (time: number | undefined) => void;
}

function chapterAt({ spans }: Track, time: number): Span | undefined {
  const chapters = spans.filter(({ thing }) => thing.kind === "chapter");
  return chapters.find(({ end }) => time < end) ?? chapters.at(-1);
}

/** To the playhead or another bar, else to a whole second, and else to a tenth or a hundredth of one. */
function snapped({ scale, spans }: Track, span: Span, grip: Grip, time: number): number {
  const held = grip === "end" ? span.end : span.start;
  // What follows a name stays a round number.
  const isNamed =
    typeof valueAt(below(span.thing, grip === "end" ? span.bar.toKey : span.bar.fromKey)) === "string";
  const base = isNamed || span.bar.steps.length > 0 ? held : span.origin;
  const lines = [
    frame.value / fps(),
    ...spans.filter((other) => other !== span).flatMap(({ start, end }) => [start, end]),
  ];
  const edges = grip === "body" && span.end < span.limit ? [time, time + span.end - span.start] : [time];
  const nearest = (notch: number) => base + Math.round((time - base) / notch) * notch;
  const way = pull(edges, lines, scale) ?? (scale > 24 ? pull([time], [nearest(1)], scale) : undefined);
  return way === undefined ? nearest(scale > 150 ? 0.01 : 0.1) : time + way;
}

function dragChapter(track: Track, down: PointerEvent, span: Span): void {
  let other: Span | undefined;
  const left = track.element.getBoundingClientRect().left;
  drag(
    track.element,
    down,
    ({ clientX }) => {
      other = chapterAt(track, (clientX - left) / track.scale);
      if (other === span || other?.thing.file !== span.thing.file) other = undefined;
      track.mark(other && (other.start < span.start ? other.start : other.end));
    },
    (how) => {
      track.mark(undefined);
      const target = other?.thing;
      if (how === "click") choose(span.thing);
      if (how === "drop" && target) void moveChapter(span.thing, () => positionOfChapter(target));
    },
  );
}

/** It keeps its length, as far as there is room. */
function intoChapter(span: Span, chapter: Span, time: number): Edit {
  const duration = chapter.bar.to ?? 0;
  const from = rounded(Math.max(0, Math.min(time - chapter.start, duration - 0.5)), 2);
  const to = rounded(from + span.end - span.start, 2);
  return {
    do: "move to chapter",
    path: span.thing.path,
    within: sceneOf(chapter.thing.chapter),
    entries: { from: from || null, to: to < duration ? to : null },
  };
}

export function dragBar(track: Track, down: PointerEvent, span: Span): void {
  const grip = ((down.target as HTMLElement).dataset.grip ?? "body") as Grip;
  const { thing } = span;
  if (thing.kind === "chapter" && grip === "body") {
    dragChapter(track, down, span);
    return;
  }
  const gesture = newGesture();
  let takeBack: (() => Promise<void>) | undefined;
  let sent: Promise<unknown> = Promise.resolve();
  let departure: Edit | undefined;
  const move = (event: PointerEvent) => {
    dragging.value = true;
    takeBack ??= checkpoint();
    select(thing);
    const free = (grip === "end" ? span.end : span.start) + (event.clientX - down.clientX) / track.scale;
    const time = isFreehand(event) ? rounded(free, 3) : snapped(track, span, grip, free);
    // Backwards it must have left wholly, so that it can still be pushed up to its chapter's start.
    const hasLeft = time >= span.chapterStart || time + span.end - span.start <= span.chapterStart;
    const chapter =
      thing.kind === "caption" && grip === "body" && hasLeft ? chapterAt(track, time) : undefined;
    departure =
      chapter && chapter.thing.chapter !== thing.chapter ? intoChapter(span, chapter, time) : undefined;
    track.mark(departure && Math.max(time, 0));
    sent = Promise.all([sent, edit(thing.file, retimed(span, grip, time), { gesture })]);
  };
  drag(track.element, down, move, (how) => {
    track.mark(undefined);
    if (how === "click") choose(thing);
    if (how === "cancel" && takeBack) sent = takeBack();
    if (how === "drop" && departure)
      sent = edit(thing.file, [departure], { step: gesture }).then(
        (outcome) => outcome?.added && choose(outcome.added),
      );
    void sent.then(() => (dragging.value = false));
  });
}

/** Nudges are one step of the history until there is a rest of this many milliseconds. */
const rest = 2000;
let run: { target: Target; step: string; at: number } | undefined;

/** Moves the thing of the bar that has the focus, or else the selected one. Returns whether the key was for that. */
export function nudgeByKey(event: KeyboardEvent, focused: Span | undefined): boolean {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const target = focused?.thing ?? selection.value;
  const spanNow = () => {
    const own = lesson();
    const same = (own ? spansOf(own) : []).filter(({ thing }) => isSame(thing, target));
    return same.find(({ thing }) => thing.chapter === focused?.thing.chapter) ?? same[0];
  };
  if (!by || !event.altKey || !spanNow()) return false;
  if (spanNow()?.thing.kind === "chapter" && !event.shiftKey) {
    void moveChapter(target, (now) => now + by);
    return true;
  }
  const step = run && isSame(run.target, target) && event.timeStamp - run.at < rest ? run.step : newGesture();
  run = { target, step, at: event.timeStamp };
  // Each starts from where the one before has left it.
  const edits = () => {
    const now = spanNow();
    if (!now) return [];
    return event.shiftKey
      ? retimed(now, "end", Math.min(now.end, now.limit) + by / 10)
      : retimed(now, "body", now.start + by / 10);
  };
  void edit(target.file, edits, { step });
  return true;
}
