// The values of a plot at a place on it.
import { clamp } from "../web/dom";
import { itemOf, localNumber } from "./page";
import type { PlotValues, PlotView, Scale, Trace } from "./protocol";

/** As shares of the plot's area, from its bottom left. */
export interface Place {
  x: number;
  y: number;
}

export interface Reading {
  lines: { text: string; color?: string }[];
  dots: (Place & { color: string })[];
}

interface Point extends Place {
  clock: number;
}

/** A trace as far as it is drawn, in shares of the area. */
interface Drawn {
  trace: Trace;
  /** Each is a dot, or a straight piece of a line. */
  strokes: [Point, Point][];
}

function between(from: Point, to: Point, share: number): Point {
  const mix = (part: keyof Point) => from[part] + share * (to[part] - from[part]);
  return { x: mix("x"), y: mix("y"), clock: mix("clock") };
}

function line(name: string, digits: string, unit: string): string {
  const number = localNumber(Number(digits) === 0 ? digits.replace("-", "") : digits);
  return `${name} = ${number}${unit === "" || unit.startsWith("°") ? "" : " "}${unit}`;
}

function isInside({ x, y }: Place): boolean {
  return Math.abs(x - 0.5) <= 0.5001 && Math.abs(y - 0.5) <= 0.5001;
}

function nearestOf<Item>(items: Item[], distance: (item: Item) => number): Item | undefined {
  let [best, least]: [Item | undefined, number] = [undefined, Infinity];
  for (const item of items) {
    const own = distance(item);
    if (own < least) [best, least] = [item, own];
  }
  return best;
}

/** One direction of a plot. An animation may have changed its range since its traces were found. */
class Ruler {
  constructor(
    private readonly scale: Scale,
    private readonly range: [number, number],
  ) {}

  shareOf(ofTrace: number): number {
    return this.sharePlaced(this.scale.low + ofTrace * (this.scale.high - this.scale.low));
  }

  /** With only the digits that are true. A line is known to a sixth of a pixel. */
  digitsAt(share: number, isExact: boolean): string {
    const { low, high, pixels, isLog, factor } = this.scale;
    const placed = this.range[0] + share * (this.range[1] - this.range[0]);
    const error = Math.abs(high - low) * (isExact ? 2e-5 : 0.3 / pixels);
    if (isLog)
      return (factor * 10 ** placed).toPrecision(clamp(Math.floor(-Math.log10(error * Math.LN10)) + 1, 1, 8));
    return (factor * placed).toFixed(clamp(Math.floor(-Math.log10(factor * error)), 0, 20));
  }

  /** The nearest place whose value has no more digits than that. */
  rounded(share: number): number {
    const value = Number(this.digitsAt(share, false)) / this.scale.factor;
    return this.sharePlaced(this.scale.isLog ? Math.log10(value) : value);
  }

  private sharePlaced(placed: number): number {
    return (placed - this.range[0]) / (this.range[1] - this.range[0]);
  }
}

/** A plot with curves or dots, as one frame shows it. */
export class PlotReader {
  private readonly across: Ruler;
  private readonly up: Ruler;
  private readonly drawn: Drawn[];

  constructor(
    private readonly plot: PlotValues,
    view: PlotView,
    frame: number,
  ) {
    const curves = itemOf(plot.curves, view.curves);
    this.across = new Ruler(curves.x, view.x);
    this.up = new Ruler(curves.y, view.y);
    this.drawn = curves.traces
      .filter((_, i) => !view.hidden.includes(i))
      .map((trace) => ({ trace, strokes: this.strokesOf(trace, itemOf(plot.clocks, frame)) }))
      .filter(({ strokes }) => strokes.length > 0);
  }

  /** Of all the traces at that x, if there are few. Otherwise, of the nearest point. */
  at(place: Place): Reading {
    const inColumn = this.plot.goesAcross ? this.columnAt(place) : [];
    const hits =
      inColumn.length > 0 && inColumn.length <= 6
        ? inColumn
        : [
            nearestOf(this.plot.goesAcross ? inColumn : this.nearest(place), ({ point }) =>
              Math.hypot(point.x - place.x, point.y - place.y),
            ) ?? [],
          ].flat();
    const [first] = hits;
    if (!first) return { lines: [], dots: [] };
    const { xName, xUnit, timeUnit } = this.plot;
    const isExact = hits.some(({ trace }) => trace.isExact);
    const x = this.across.digitsAt(first.point.x, isExact);
    return {
      lines: [
        ...(timeUnit === null ? [] : [{ text: line("𝑡", first.point.clock.toFixed(2), timeUnit) }]),
        { text: line(xName, isExact ? String(Number(x)) : x, xUnit) },
        ...hits.map(({ trace, point }) => ({
          text: line(trace.name, this.up.digitsAt(point.y, trace.isExact), trace.unit),
          color: trace.color,
        })),
      ],
      dots: hits.map(({ trace, point }) => ({ ...point, color: trace.color })),
    };
  }

  /** For the keyboard: up to a hundred places along one trace. The number of the trace goes round. */
  placesAlong(number: number): Place[] {
    const count = this.drawn.length;
    const points =
      this.drawn[((number % count) + count) % count]?.strokes.map(([, end]) => end).filter(isInside) ?? [];
    const stride = Math.ceil(points.length / 100);
    return points.filter((_, i) => (points.length - 1 - i) % stride === 0);
  }

  private strokesOf(trace: Trace, now: number): [Point, Point][] {
    const breaks = new Set(trace.breaks);
    const strokes: [Point, Point][] = [];
    let last: Point | undefined;
    for (const [i, clock] of trace.clock.entries()) {
      const point = {
        x: this.across.shareOf(itemOf(trace.x, i)),
        y: this.up.shareOf(itemOf(trace.y, i)),
        clock,
      };
      const from = trace.isJoined && !breaks.has(i) ? (last ?? point) : point;
      if (clock <= now) strokes.push([from, point]);
      else if (from.clock <= now)
        strokes.push([from, between(from, point, (now - from.clock) / (clock - from.clock))]);
      last = point;
    }
    return strokes;
  }

  private nearest(place: Place): { trace: Trace; point: Point }[] {
    return this.drawn.flatMap(({ trace, strokes }) =>
      strokes.flatMap(([from, to]) => {
        const [dx, dy] = [to.x - from.x, to.y - from.y];
        const point = between(
          from,
          to,
          clamp(((place.x - from.x) * dx + (place.y - from.y) * dy) / (dx * dx + dy * dy) || 0, 0, 1),
        );
        return isInside(point) ? { trace, point } : [];
      }),
    );
  }

  /** Where there are dots, the column is that of the nearest. Past the end of what is drawn, it is the last. */
  private columnAt(place: Place): { trace: Trace; point: Point }[] {
    const ends = (isJoined: boolean) =>
      this.drawn.flatMap(({ trace, strokes }) =>
        trace.isJoined === isJoined ? strokes.map(([, end]) => end) : [],
      );
    const nearestX = (points: Point[]) => nearestOf(points, (point) => Math.abs(point.x - place.x))?.x;
    const column = (x: number) =>
      this.drawn.flatMap(({ trace, strokes }) => {
        const stroke = strokes.find(
          ([from, to]) => Math.min(from.x, to.x) - 1e-5 <= x && x <= Math.max(from.x, to.x) + 1e-5,
        );
        const point =
          stroke && between(...stroke, clamp((x - stroke[0].x) / (stroke[1].x - stroke[0].x) || 0, 0, 1));
        return point && isInside(point) ? { trace, point } : [];
      });
    const hits = column(nearestX(ends(false).filter(isInside)) ?? this.across.rounded(place.x));
    return hits.length > 0 ? hits : column(nearestX(ends(true).filter(isInside)) ?? 0);
  }
}

/** Energy bars have one value each, wherever the pointer is. All get the decimals that suit the largest. */
export function barsAt(plot: PlotValues, view: PlotView, frame: number): Reading {
  const decimals = clamp(3 - Math.floor(Math.log10(Math.max(...view.y.map(Math.abs)))), 0, 20);
  return {
    lines: plot.bars.map(({ name, unit, values }) => ({
      text: line(name, itemOf(values, frame).toFixed(decimals), unit),
    })),
    dots: [],
  };
}
