import { type Span, spansOf } from "../bars";
import { clamp, drag, fill, h, iconButton, keepingFocus, setAttributes } from "../../../web/dom";
import { findings } from "../findings";
import { chapterNow, fps, frame, lastFrame, marks, rate, seek } from "../player";
import { dragging, lesson, scene, selection, workspace } from "../session";
import { Signal, follow } from "../../../web/signal";
import { clockTime } from "../../../web/time";
import { choose } from "../things";
import { dragBar, nudgeByKey } from "./bar_gestures";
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
  const landing = h("div", { class: "playhead landing", hidden: true });
  const content = h(
    "div",
    { class: "content", "data-repeats": true },
    h("div", { class: "heads" }, ruler, chapters, motion),
    lanes,
    playhead,
    landing,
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
  const mark = (time: number | undefined) => {
    landing.hidden = time === undefined;
    landing.style.transform = `translateX(${(time ?? 0) * scale}px)`;
  };
  content.addEventListener("pointerdown", (down) => {
    if (down.button !== 0) return;
    const span = spanFor(down);
    if (span) dragBar({ element: content, scale, spans, mark }, down, span);
    else scrub(down);
  });
  content.addEventListener("click", (event) => {
    const span = spanFor(event);
    // One that came from the keyboard.
    if (span && event.detail === 0) choose(span.thing);
  });
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input[type=text], textarea");
    if (
      isTyping ||
      workspace.value?.broken ||
      !scroller.offsetParent ||
      document.querySelector("dialog[open]")
    )
      return;
    if (nudgeByKey(event, spanFor(event))) event.preventDefault();
  });
  const reveal = (selector: string) =>
    content.querySelector(selector)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  content.addEventListener("keyup", () => reveal(".bar:focus"));
  selection.listen(() => dragging.value || reveal(".bar[aria-current=true]"));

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
