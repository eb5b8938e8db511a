// A frame of a video with marks on it, beside a close-up. Either can be clicked.
import { clamp, h } from "../../../web/dom";
import type { Mark, OpenVideo } from "../protocol";
import { post } from "../server";

const colors = ["#3df5ff", "#ffe14d", "#ff7af0", "#7dff6b"];
const closeUpSide = 240;

export interface FrameView {
  element: HTMLElement;
  /** Resolves once that frame, or one that was asked for later, is on screen. */
  show: (video: OpenVideo, frame: number) => Promise<void>;
  /** The close-up is of `focus`. */
  mark: (marks: (Mark | null)[], focus: Mark | undefined) => void;
}

function drawMark(context: CanvasRenderingContext2D, [x, y]: Mark, size: number, color: string): void {
  context.beginPath();
  context.arc(x, y, size, 0, 2 * Math.PI);
  context.moveTo(x - size / 2, y);
  context.lineTo(x + size / 2, y);
  context.moveTo(x, y - size / 2);
  context.lineTo(x, y + size / 2);
  for (const [style, width] of [
    ["#000a", size / 3],
    [color, size / 7],
  ] as const) {
    context.strokeStyle = style;
    context.lineWidth = width;
    context.stroke();
  }
}

export function frameView(onClick: (at: Mark) => void): FrameView {
  const whole = h("canvas", { class: "whole", role: "img", "aria-label": "The frame" });
  const closeUp = h("canvas", {
    class: "close-up",
    role: "img",
    "aria-label": "Close-up",
    width: 2 * closeUpSide,
    height: 2 * closeUpSide,
  });
  let video: OpenVideo = { id: 0, width: 1, height: 1 };
  let picture: ImageBitmap | undefined;
  let marks: (Mark | null)[] = [];
  let focus: Mark | undefined;
  let wanted = 0;
  let loading: Promise<void> | undefined;

  /** The part of the video that a canvas shows. */
  function partOf(canvas: HTMLCanvasElement): DOMRect {
    if (canvas === whole) return new DOMRect(0, 0, video.width, video.height);
    const side = Math.min(video.width, video.height) / 6;
    const [x, y] = focus ?? [video.width / 2, video.height / 2];
    return new DOMRect(x - side / 2, y - side / 2, side, side);
  }

  function draw(): void {
    for (const canvas of [whole, closeUp]) {
      const context = canvas.getContext("2d");
      if (!context) continue;
      const part = partOf(canvas);
      const scale = canvas.width / part.width;
      context.resetTransform();
      context.clearRect(0, 0, canvas.width, canvas.height);
      context.setTransform(scale, 0, 0, scale, -scale * part.x, -scale * part.y);
      if (picture) context.drawImage(picture, 0, 0, video.width, video.height);
      const size = ((canvas === whole ? 9 : 16) * part.width) / Math.max(canvas.clientWidth, 1);
      for (const [bob, mark] of marks.entries()) {
        if (mark) drawMark(context, mark, size, colors[bob % colors.length] ?? "");
      }
    }
  }

  async function load(): Promise<void> {
    for (let asked = ""; asked !== `${video.id} ${wanted}`;) {
      const frame = wanted;
      asked = `${video.id} ${frame}`;
      const response = await post("lab/picture", { video: video.id, frame });
      if (!response) return;
      const next = await createImageBitmap(await response.blob());
      picture?.close();
      picture = next;
      [whole.width, whole.height] = [next.width, next.height];
      whole.dataset.frame = String(frame);
      draw();
    }
  }

  for (const canvas of [whole, closeUp]) {
    canvas.addEventListener("click", ({ clientX, clientY }) => {
      // A click on the frame before would put the mark in the wrong place.
      if (loading) return;
      const [box, part] = [canvas.getBoundingClientRect(), partOf(canvas)];
      onClick([
        clamp(part.x + ((clientX - box.left) / box.width) * part.width, 0, video.width),
        clamp(part.y + ((clientY - box.top) / box.height) * part.height, 0, video.height),
      ]);
    });
  }

  return {
    element: h("div", { class: "frame-view" }, h("div", {}, whole), closeUp),
    show(next, frame) {
      if (next.id !== video.id) {
        picture = undefined;
        // So that nothing round it moves when the picture arrives.
        [whole.width, whole.height] = [next.width, next.height];
      }
      [video, wanted] = [next, frame];
      return (loading ??= load().finally(() => (loading = undefined)));
    },
    mark(all, center) {
      [marks, focus] = [all, center];
      draw();
    },
  };
}
