import { type Grip, type Span, retimed, spansOf } from "../bars";
import { clamp, drag, fill, h, iconButton, keepingFocus, setAttributes } from "../../../web/dom";
import { findings } from "../findings";
import { chapterNow, fps, frame, lastFrame, marks, rate, seek } from "../player";
import {
  below,
  dragging,
  edit,
  isSame,
  lesson,
  newGesture,
  scene,
  select,
  selection,
  valueAt,
  workspace,
} from "../session";
import { Signal, follow } from "../../../web/signal";
import { clockTime } from "../../../web/time";
import { choose } from "../things";
import { barOf, lanesHeight, loopMark, motionMarks, ticks } from "./timeline_rows";

/** Pixels kept free on the right, so that the last chapter can be lengthened. */
const slack = 40;

export function timelineView(): HTMLElement {
  const ruler = h("div", {
    class: "ruler",
    role: "slider",
    tabindex: 0,
    "aria-label": "Playhead",
    "aria-valuemin": 0,
  });
  const chapters = h("div", { class: "chapters" });
  const motion = h("div", { class: "motion" });
  const lanes = h("div", { class: "lanes" });
  const playhead = h("div", { class: "playhead" });
  const content = h(
    "div",
    { class: "content", "data-repeats": true },
    h("div", { class: "heads" }, ruler, chapters, motion),
    lanes,
    playhead,
  );
  const scroller = h("div", { class: "scroller" }, content);
  const zoom = new Signal(1);
  let scale = 1;
  let spans: Span[] = [];

  const seconds = () => (lastFrame() + 1) / fps();
  const timeAt = (event: MouseEvent) => (event.clientX - content.getBoundingClientRect().left) / scale;
  const drawRuler = () => {
    const own = lesson();
    const from = scroller.scrollLeft / scale;
    fill(
      ruler,
      own && loopMark(own, scale),
      ...ticks(from, Math.min(seconds(), from + innerWidth / scale), scale),
    );
  };
  const drawPlayhead = () => {
    playhead.style.transform = `translateX(${(frame.value / fps()) * scale}px)`;
    if (rate.value === 0)
      setAttributes(ruler, {
        "aria-valuemax": lastFrame(),
        "aria-valuenow": frame.value,
        "aria-valuetext": clockTime(frame.value / fps()),
      });
  };
  let room = 0;
  const draw = () => {
    const own = lesson();
    // The scale holds still under a drag.
    if (!dragging.value) scale = (Math.max(room - slack, 100) * zoom.value) / seconds();
    content.style.width = `${Math.floor(seconds() * scale + slack)}px`;
    content.classList.toggle("stale", workspace.value?.broken === true);
    spans = own ? spansOf(own) : [];
    const bars = (wanted: (kind: string) => boolean) =>
      spans.filter(({ thing }) => wanted(thing.kind)).map((span) => barOf(span, scale));
    keepingFocus(content, () => {
      fill(chapters, ...bars((kind) => kind === "chapter"));
      fill(motion, ...(own ? motionMarks(own, scale) : []), ...bars((kind) => kind === "playback"));
      fill(lanes, ...bars((kind) => kind !== "chapter" && kind !== "playback"));
    });
    lanes.style.height = lanesHeight(spans);
    drawRuler();
    drawPlayhead();
  };
  new ResizeObserver(() => {
    room = scroller.clientWidth - content.offsetLeft;
    draw();
  }).observe(scroller);
  scene.listen(() => (zoom.value = 1));
  follow([workspace, findings, selection, zoom, dragging, marks], draw);
  follow([frame, rate], drawPlayhead);
  frame.listen(() => {
    const x = (frame.value / fps()) * scale;
    if (zoom.value > 1 && !dragging.value && (x < scroller.scrollLeft || x > scroller.scrollLeft + room))
      scroller.scrollLeft = x - slack;
  });
  scroller.addEventListener("scroll", drawRuler);

  /** That time stays where it is. */
  const zoomBy = (factor: number, time = frame.value / fps()) => {
    const x = time * scale - scroller.scrollLeft;
    zoom.value = clamp(zoom.value * factor, 1, Math.max(1, seconds()));
    scroller.scrollLeft = time * scale - x;
  };
  const fit = () => {
    const chapter = lesson()?.chapters[chapterNow()];
    zoom.value = chapter && zoom.value === 1 ? (lastFrame() + 1) / (chapter.end - chapter.first) : 1;
    scroller.scrollLeft = ((chapter?.first ?? 0) / fps()) * scale;
  };
  scroller.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      zoomBy(Math.exp(-event.deltaY / 400), timeAt(event));
    },
    { passive: false },
  );

  const spanFor = ({ target }: Event) => {
    const id = target instanceof Element ? target.closest<HTMLElement>(".bar")?.dataset.id : undefined;
    return workspace.value?.broken ? undefined : spans.find(({ thing }) => thing.id === id);
  };
  const scrub = (down: PointerEvent) => {
    down.preventDefault();
    ruler.focus({ preventScroll: true });
    rate.value = 0;
    seek(timeAt(down) * fps());
    drag(
      content,
      down,
      (event) => seek(timeAt(event) * fps()),
      () => undefined,
    );
  };
  const retime = (down: PointerEvent, span: Span) => {
    const grip = ((down.target as HTMLElement).dataset.grip ?? "body") as Grip;
    const held = grip === "end" ? span.end : span.start;
    // What follows a name stays a round number.
    const isNamed =
      typeof valueAt(below(span.thing, grip === "end" ? span.bar.toKey : span.bar.fromKey)) === "string";
    const base = isNamed || span.bar.steps.length > 0 ? held : span.origin;
    const gesture = newGesture();
    let sent: Promise<unknown> = Promise.resolve();
    drag(
      content,
      down,
      (event) => {
        dragging.value = true;
        select(span.thing);
        const time = held + (event.clientX - down.clientX) / scale;
        const notch = scale > 150 ? 0.01 : 0.1;
        const isAtPlayhead = Math.abs(time - frame.value / fps()) * scale < 5;
        const snapped = isAtPlayhead ? frame.value / fps() : base + Math.round((time - base) / notch) * notch;
        sent = Promise.all([sent, edit(span.thing.file, retimed(span, grip, snapped), { gesture })]);
      },
      (moved) => {
        if (!moved) choose(span.thing);
        void sent.then(() => (dragging.value = false));
      },
    );
  };
  content.addEventListener("pointerdown", (down) => {
    if (down.button !== 0) return;
    const span = spanFor(down);
    if (span) retime(down, span);
    else scrub(down);
  });
  content.addEventListener("click", (event) => {
    const span = spanFor(event);
    // One that came from the keyboard.
    if (span && event.detail === 0) choose(span.thing);
  });
  content.addEventListener("keydown", (event) => {
    const span = spanFor(event);
    const by = { ArrowLeft: -0.1, ArrowRight: 0.1 }[event.key];
    if (!span || !by || !event.altKey) return;
    event.preventDefault();
    // Each starts from where the one before has left it.
    void edit(span.thing.file, () => {
      const same = spans.filter(({ thing }) => isSame(thing, span.thing));
      const now = same.find(({ thing }) => thing.chapter === span.thing.chapter) ?? same[0];
      if (!now) return [];
      return event.shiftKey
        ? retimed(now, "end", Math.min(now.end, now.limit) + by)
        : retimed(now, "body", now.start + by);
    });
  });

  return h(
    "section",
    { class: "timeline", "aria-label": "Timeline" },
    h(
      "div",
      { class: "zoom", "data-repeats": true },
      iconButton("plus", "Zoom in", () => zoomBy(1.6)),
      iconButton("minus", "Zoom out", () => zoomBy(1 / 1.6)),
      iconButton("fit", "Fit the chapter, or the whole", fit),
    ),
    scroller,
  );
}
