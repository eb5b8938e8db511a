// What lies over a picture's plots, and tells their values to a pointer or to the arrow keys.
import { clamp, fill, h, percent } from "../../web/dom";
import { follow } from "../../web/signal";
import { frameOf, say } from "../page";
import type { PlotValues, Take } from "../protocol";
import { type Place, PlotReader, type Reading, barsAt } from "../readings";
import { detailsOf, hasDetails } from "../sources";
import { failed, moment, playing, sides } from "../state";

/** A place under a pointer, or a position along a trace, counted back from its end. */
type Probe = Place | { trace: number; back: number };

function dot(color: string): HTMLElement {
  const element = h("span", { class: "dot" });
  element.style.background = color;
  return element;
}

class PlotOverlay {
  private readonly marks = h("div", { class: "marks" });
  private readonly readout = h("div", { class: "readout", role: "status" });
  private readonly area = h("div", { class: "plot", tabindex: 0, role: "application" }, this.marks);
  readonly element = h("div", {}, this.area, this.readout);
  private probe: Probe | undefined;
  private shown: { plot: PlotValues; frame: number; reader?: PlotReader } | undefined;

  constructor() {
    const { area } = this;
    for (const name of ["pointerdown", "pointermove"] as const) {
      area.addEventListener(name, ({ clientX, clientY }) => {
        const box = area.getBoundingClientRect();
        this.setProbe({
          x: clamp((clientX - box.left) / box.width, 0, 1),
          y: clamp((box.bottom - clientY) / box.height, 0, 1),
        });
      });
    }
    // A finger would hide the values, so they stay once it is lifted.
    area.addEventListener(
      "pointerleave",
      ({ pointerType }) => pointerType === "mouse" && this.setProbe(undefined),
    );
    area.addEventListener("focus", () => this.setProbe(this.probe ?? { trace: 0, back: 0 }));
    area.addEventListener("blur", () => this.setProbe(undefined));
    area.addEventListener("keydown", (event) => this.takeKey(event));
    addEventListener("pointerdown", ({ target }) => target !== area && this.setProbe(undefined));
  }

  show(plot: PlotValues | undefined, frame: number): void {
    if (plot === this.shown?.plot && frame === this.shown?.frame) return;
    this.shown = plot && { plot, frame };
    this.update();
  }

  private setProbe(probe: Probe | undefined): void {
    this.probe = probe;
    this.update();
  }

  private takeKey(event: KeyboardEvent): void {
    const { trace, back } = this.probe && "trace" in this.probe ? this.probe : { trace: 0, back: 0 };
    const stride = event.shiftKey ? 10 : 1;
    const moves: Record<string, Probe> = {
      ArrowLeft: { trace, back: back + stride },
      ArrowRight: { trace, back: back - stride },
      ArrowUp: { trace: trace - 1, back },
      ArrowDown: { trace: trace + 1, back },
    };
    if (!(event.key in moves) && event.key !== "Escape") return;
    event.preventDefault();
    this.setProbe(moves[event.key]);
  }

  private read(reader: PlotReader, probe: Probe): Reading {
    if ("x" in probe) return reader.at(probe);
    const places = reader.placesAlong(probe.trace);
    probe.back = clamp(probe.back, 0, places.length - 1);
    return reader.at(places[places.length - 1 - probe.back] ?? { x: 0, y: 0 });
  }

  private update(): void {
    const { shown, probe, area, readout } = this;
    const view = shown?.plot.views.filter(({ frame }) => frame <= shown.frame).pop()?.view;
    this.element.hidden = !view;
    if (!shown || !view) return;
    const { plot, frame } = shown;
    const [left, top, width, height] = view.area;
    Object.assign(area.style, {
      left: percent(left),
      top: percent(top),
      width: percent(width),
      height: percent(height),
    });
    area.setAttribute("aria-label", [say("plot"), plot.name].filter(Boolean).join(". "));
    const { lines, dots } = !probe
      ? { lines: [], dots: [] }
      : plot.bars.length > 0
        ? barsAt(plot, view, frame)
        : this.read((shown.reader ??= new PlotReader(plot, view, frame)), probe);
    // While it plays, a screen reader would never finish a sentence.
    readout.setAttribute("aria-live", playing.value ? "off" : "polite");
    fill(readout, ...lines.map(({ text, color }) => h("div", {}, color && dot(color), text)));
    fill(
      this.marks,
      ...dots.map(({ x, y, color }) => {
        const mark = dot(color);
        Object.assign(mark.style, { left: percent(x), bottom: percent(y) });
        return mark;
      }),
    );
    // It stands beside what it tells of, on the side that has more room.
    const x = left + width * (dots[0]?.x ?? (left + width / 2 > 0.5 ? 0 : 1));
    const isLow = top > 0.5;
    Object.assign(readout.style, {
      left: x > 0.5 ? "" : percent(x),
      right: x > 0.5 ? percent(1 - x) : "",
      top: isLow ? "" : percent(top),
      bottom: isLow ? percent(1 - top - height) : "",
    });
  }
}

/** `takeNow` gives nothing while its side is not shown. */
export function plotsView(takeNow: () => Take | undefined): HTMLElement {
  const element = h("div", { class: "plots" });
  const overlays: PlotOverlay[] = [];
  let wanted: number | null = null;
  let plots: PlotValues[] = [];

  async function load(number: number): Promise<void> {
    const details = await detailsOf(number);
    if (number !== wanted) return;
    plots = details.plots;
    update();
  }

  function update(): void {
    const take = takeNow();
    const number = take?.details ?? null;
    if (number !== wanted) {
      [wanted, plots] = [number, []];
      if (number !== null && hasDetails) load(number).catch(() => (failed.value = true));
    }
    while (overlays.length < plots.length) {
      const overlay = new PlotOverlay();
      overlays.push(overlay);
      element.append(overlay.element);
    }
    for (const [i, overlay] of overlays.entries())
      overlay.show(plots[i], take ? frameOf(take, moment.value.time) : 0);
  }

  follow([moment, sides], update);
  return element;
}
