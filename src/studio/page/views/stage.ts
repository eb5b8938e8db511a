// The picture, with marks on what is selected and on what the pointer is over.
import { fill, h, percent, setAttributes } from "../../../web/dom";
import { capitalised } from "../keys";
import { cursorFor, grab, hitAt } from "../picture_gestures";
import { drawing, picture, shownSide } from "../pictures";
import { rate } from "../player";
import type { Box, Point, Work } from "../protocol";
import { ask } from "../server";
import { dragging, lesson, reading, selection, workspace } from "../session";
import { Signal, follow } from "../../../web/signal";
import { thingAt } from "../things";

export const fullSize = new Signal(false);

function outline([left, top, width, height]: Box, kind: string): HTMLElement {
  const element = h("div", { class: `outline ${kind}` });
  Object.assign(element.style, {
    left: percent(left),
    top: percent(top),
    width: percent(width),
    height: percent(height),
  });
  return element;
}

function marksFor(id: string | undefined, kind: string): HTMLElement[] {
  const shown = picture.value;
  if (!shown) return [];
  const rings = shown.pendulums
    .filter((bobs) => bobs.id === id)
    .flatMap(({ points, radius }) => {
      const across = Math.max(radius, 0.008);
      const down = (across * shown.width) / shown.height;
      return points
        .slice(1)
        .map(([x, y]) => outline([x - across, y - down, 2 * across, 2 * down], `${kind} ring`));
    });
  const boxes = shown.extents
    .filter((extent) => extent.id === id)
    .map(({ box, anchor, placeable, points }) =>
      outline(box, placeable && !anchor && !points ? `${kind} resizable` : kind),
    );
  return [...rings, ...boxes];
}

function statusLine(): HTMLElement {
  const element = h("div", { class: "fidelity faint" });
  let task = "";
  const update = () => {
    const shown = picture.value;
    const size = shown ? `${shown.width}×${shown.height}` : "";
    const isExact = shown?.fidelity === "exact" && shown.width === lesson()?.width;
    const kind = workspace.value?.broken
      ? "The last picture with no error"
      : isExact
        ? "Exact"
        : shown?.simplified
          ? "Simplified preview"
          : "Preview";
    element.textContent = [shown && `${kind}, ${size}`, task].filter(Boolean).join(" · ");
  };
  follow([picture, workspace], update);
  let timer = 0;
  const isWaiting = () => reading.value || drawing.value;
  const look = async () => {
    const work = await ask<Work>("progress");
    if (!isWaiting()) return;
    const [name, share] = reading.value ? work.reading : work.picture;
    task = name ? `${capitalised(name)} ${(100 * share).toFixed(0)}%` : "Working…";
    update();
  };
  for (const signal of [reading, drawing, picture]) {
    signal.listen(() => {
      clearInterval(timer);
      task = "";
      update();
      if (isWaiting()) timer = setInterval(() => void look().catch(() => undefined), 400);
    });
  }
  return element;
}

export function stageView(): HTMLElement {
  const canvas = h("canvas");
  const marks = h("div", { class: "marks" });
  const frame = h(
    "div",
    { class: "frame", tabindex: 0, role: "img", "aria-label": "The picture at the playhead" },
    canvas,
    marks,
  );
  const room = h("div", { class: "room" }, frame);
  const hovered = new Signal<string | undefined>(undefined);
  let [width, height] = [0, 0];

  const paint = () => {
    const shown = picture.value;
    const video = lesson() ?? { width: 16, height: 9 };
    const fitting = Math.min(width / video.width, height / video.height) * devicePixelRatio;
    const scale = fullSize.value ? 1 : fitting;
    const [across, down] = [
      Math.max(1, Math.round(video.width * scale)),
      Math.max(1, Math.round(video.height * scale)),
    ];
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    Object.assign(frame.style, {
      width: `${across / devicePixelRatio}px`,
      height: `${down / devicePixelRatio}px`,
    });
    if (width > 0) shownSide.value = Math.min(across, down);
    const context = canvas.getContext("2d");
    if (!context) return;
    context.globalCompositeOperation = "copy";
    context.imageSmoothingQuality = "high";
    if (shown) context.drawImage(shown.canvas, 0, 0, across, down);
    else context.clearRect(0, 0, across, down);
    setAttributes(canvas, {
      "data-frame": shown?.frame,
      "data-revision": shown?.revision,
      "data-fidelity": shown?.fidelity,
    });
  };
  new ResizeObserver(() => {
    [width, height] = [room.offsetWidth, room.offsetHeight];
    paint();
  }).observe(room);
  follow([picture, fullSize], paint);

  follow([picture, selection, hovered, rate, workspace], () => {
    const selected = thingAt(selection.value)?.id;
    const still = rate.value === 0 && !workspace.value?.broken;
    fill(
      marks,
      ...(still
        ? [
            ...(hovered.value === selected ? [] : marksFor(hovered.value, "hovered")),
            ...marksFor(selected, "selected"),
          ]
        : []),
    );
  });

  const pointOf = (event: PointerEvent): Point => {
    const box = frame.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  };
  const hitFor = (event: PointerEvent) => hitAt(pointOf(event), [frame.offsetWidth, frame.offsetHeight]);
  frame.addEventListener("pointermove", (event) => {
    if (dragging.value) return;
    const hit = hitFor(event);
    hovered.value = hit?.thing.id;
    frame.style.cursor = cursorFor(hit);
  });
  frame.addEventListener("pointerleave", () => (hovered.value = undefined));
  frame.addEventListener("pointerdown", (event) => {
    if (event.button === 0) grab(frame, event, hitFor(event), pointOf);
  });
  return h("div", { class: "stage" }, room, statusLine());
}
