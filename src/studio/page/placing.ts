// The edits that take a thing to where it is dragged in the picture.
import { clamp, rounded } from "../../web/dom";
import { picture } from "./pictures";
import type { Box, Edit, Extent, Point, Thing } from "./protocol";
import { below, valueAt } from "./session";
import { isFreehand, pull } from "./snapping";
import { sceneOf, thingById } from "./things";

/** Turns each place of the pointer into edits. */
export type Follower = (to: Point, event: PointerEvent) => Edit[] | undefined;
/** The same for the way that the thing has gone. */
type Mover = (way: Point) => Edit[];

/** As they are written, unless they are left to the layout or are expressions. */
function writtenOr<List extends number[]>(thing: Thing, key: string, measured: List): List {
  const value = valueAt(below(thing, key));
  return (
    Array.isArray(value) && value.every((item) => typeof item === "number")
      ? value
      : measured.map((item) => rounded(item, 3))
  ) as List;
}

function numbers(thing: Thing, key: string, value: number[], decimals: number): Edit {
  const all = value.map((item) => rounded(item, decimals));
  return {
    do: "number",
    path: below(thing, key).path,
    value: all.length > 1 ? all : (all[0] ?? 0),
    decimals,
  };
}

function movingPoints(thing: Thing, { keys, scale }: NonNullable<Extent["points"]>): Mover {
  const { width = 0, height = 0 } = picture.value ?? {};
  const decimals = scale ? clamp(Math.ceil(Math.log10(scale)), 0, 12) : 3;
  const withinFrame = (way: number, axis: number) => {
    const all = Object.values(keys).map((point) => point[axis] ?? 0);
    return clamp(way, -Math.min(...all), 1 - Math.max(...all));
  };
  return (way) => {
    const own = scale ? [(way[0] * width) / scale, (-way[1] * height) / scale] : way.map(withinFrame);
    return Object.entries(keys).map(([key, start]) =>
      numbers(
        thing,
        key,
        start.map((value, axis) => value + (own.slice(-start.length)[axis] ?? 0)),
        decimals,
      ),
    );
  };
}

function movingBox(thing: Thing, { id, box }: Extent, resizes: boolean): Mover {
  const [left, top, width, height] = writtenOr(thing, "place", box);
  const rooms = picture.value?.rooms ?? {};
  // Otherwise the layout would hand its room to the others.
  const places = Object.fromEntries(Object.entries(rooms).map(([own, room]) => [own, shares(room)]));
  const pinning: Edit[] =
    id in rooms ? [{ do: "pin layout", path: thing.path, within: sceneOf(thing.chapter), places }] : [];
  return ([x, y]) => [
    ...pinning,
    numbers(
      thing,
      "place",
      resizes
        ? [left, top, clamp(width + x, 0.02, 1 - left), clamp(height + y, 0.02, 1 - top)]
        : [clamp(left + x, 0, 1 - width), clamp(top + y, 0, 1 - height), width, height],
      3,
    ),
  ];
}

/** Rounded, and still within the frame. */
function shares([left, top, width, height]: Box): Box {
  const [x, y] = [rounded(left, 3), rounded(top, 3)];
  return [x, y, rounded(Math.min(width, 1 - x), 3), rounded(Math.min(height, 1 - y), 3)];
}

function moverFor(thing: Thing, extent: Extent, resizes: boolean): Mover {
  if (extent.points) return movingPoints(thing, extent.points);
  if (!extent.anchor) return movingBox(thing, extent, resizes);
  const start = writtenOr(thing, "position", extent.anchor);
  return (way) => [
    numbers(
      thing,
      "position",
      start.map((share, axis) => clamp(share + (way[axis] ?? 0), 0, 1)),
      3,
    ),
  ];
}

function edgesOf(box: Box, axis: 0 | 1): number[] {
  return [0, 0.5, 1].map((share) => box[axis] + share * (box[axis + 2] ?? 0));
}

/** Its edges and middle snap to those of the other things, and to the middle of the frame. `size` is that of the picture on the screen. */
export function placing(thing: Thing, extent: Extent, resizes: boolean, from: Point, size: Point): Follower {
  const move = moverFor(thing, extent, resizes);
  const others = (picture.value?.extents ?? []).filter(
    ({ id, placeable }) => id !== extent.id && placeable && thingById(id),
  );
  return (to, event) => {
    const wayAlong = (axis: 0 | 1) => {
      const way = to[axis] - from[axis];
      if (isFreehand(event) || extent.points?.scale) return way;
      const edges = edgesOf(extent.box, axis)
        .slice(resizes ? 2 : 0)
        .map((edge) => edge + way);
      const middle = extent.anchor ? [extent.anchor[axis] + way] : edges.slice(1, 2);
      return (
        way +
        (pull(middle, [0.5], size[axis]) ??
          pull(
            edges,
            others.flatMap(({ box }) => edgesOf(box, axis)),
            size[axis],
          ) ??
          0)
      );
    };
    return move([wayAlong(0), wayAlong(1)]);
  };
}

/** The edits that write a key of a thing's place with the value that it has in the picture. Nothing moves. */
export function keepingPlace(thing: Thing, key: string): Edit[] | undefined {
  const extent = picture.value?.extents.find(({ id, placeable }) => id === thing.id && placeable);
  const edits = extent && moverFor(thing, extent, false)([0, 0]);
  return edits?.at(-1)?.path.at(-1) === key ? edits : undefined;
}
