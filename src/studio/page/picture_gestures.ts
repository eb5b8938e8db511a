// What the pointer does in the picture.
import { clamp, drag, rounded } from "../../web/dom";
import { complain } from "./notices";
import { drawingFault, picture, posing } from "./pictures";
import { rate, seek, timeInChapter } from "./player";
import type { Box, Edit, Extent, Point, Thing } from "./protocol";
import {
  below,
  dragging,
  edit,
  hasSameThings,
  isSame,
  lesson,
  newGesture,
  select,
  selection,
  things,
  valueAt,
  workspace,
} from "./session";
import { currentScene, sceneOf, thingById } from "./things";

type Hit = { thing: Thing } & (
  { kind: "bob"; bob: number } | { kind: "rod" } | { kind: "body" | "corner"; extent: Extent; cells?: Box }
);

/** Turns each place of the pointer into edits. */
type Follower = (to: Point, event: PointerEvent) => Edit | Edit[] | undefined;

function holds([left, top, width, height]: Box, [x, y]: Point, [slackX, slackY]: Point = [0, 0]): boolean {
  return x >= left - slackX && x <= left + width + slackX && y >= top - slackY && y <= top + height + slackY;
}

/** `size` is that of the picture on the screen. */
export function hitAt(point: Point, size: Point): Hit | undefined {
  const shown = picture.value;
  if (!shown || !hasSameThings(shown.revision) || workspace.value?.broken) return undefined;
  const offset = ([x, y]: Point): Point => [(x - point[0]) * size[0], (y - point[1]) * size[1]];
  const candidates: [rank: number, hit: Hit][] = [];
  for (const bobs of shown.pendulums) {
    const thing = thingById(bobs.id);
    const points = bobs.points.map(offset);
    for (const [bob, [x, y]] of points.slice(1).entries()) {
      const [upperX, upperY] = offset(bobs.hinges[bob] ?? point);
      const along = clamp(
        (x * (x - upperX) + y * (y - upperY)) / ((x - upperX) ** 2 + (y - upperY) ** 2),
        0,
        1,
      );
      // Of bobs that lie on each other, the selected one or else the first.
      const distance = Math.round(Math.hypot(x, y)) - (thing && isSame(thing, selection.value) ? 0.5 : 0);
      if (thing && distance < Math.max(bobs.radius * size[0] + 3, 10))
        candidates.push([distance - 1e4, { thing, kind: "bob", bob }]);
      if (thing && Math.hypot(x + along * (upperX - x), y + along * (upperY - y)) < 5)
        candidates.push([0, { thing, kind: "rod" }]);
    }
  }
  for (const extent of shown.extents) {
    const thing = thingById(extent.id);
    const [left, top, width, height] = extent.box;
    if (!thing) continue;
    const isResizable =
      extent.placeable && !extent.anchor && !extent.inMetres && isSame(thing, selection.value);
    if (isResizable && Math.hypot(...offset([left + width, top + height])) < 10)
      candidates.push([-2e4, { thing, kind: "corner", extent }]);
    const cells = shown.maps.find(({ id, box }) => id === extent.id && holds(box, point))?.box;
    if (holds(extent.box, point, [4 / size[0], 4 / size[1]]))
      candidates.push([width * height, { thing, kind: "body", extent, cells }]);
  }
  return candidates.sort((a, b) => a[0] - b[0])[0]?.[1];
}

export function cursorFor(hit: Hit | undefined): string {
  if (hit?.kind === "body") return hit.cells ? "crosshair" : hit.extent.placeable ? "move" : "pointer";
  return hit ? { bob: "grab", rod: "pointer", corner: "nwse-resize" }[hit.kind] : "default";
}

/** As they are written, unless they are left to the layout or are expressions. */
function writtenOr<List extends number[]>(thing: Thing, key: string, measured: List): List {
  const value = valueAt(below(thing, key));
  return (
    Array.isArray(value) && value.every((item) => typeof item === "number")
      ? value
      : measured.map((item) => rounded(item, 3))
  ) as List;
}

function movingInMetres(
  thing: Thing,
  { keys, scale }: NonNullable<Extent["inMetres"]>,
  from: Point,
): Follower {
  const { width = 0, height = 0 } = picture.value ?? {};
  const decimals = clamp(Math.ceil(Math.log10(scale)), 0, 12);
  return (to) =>
    Object.entries(keys).map(([key, start]) => {
      const way = [((to[0] - from[0]) * width) / scale, ((from[1] - to[1]) * height) / scale].slice(
        -start.length,
      );
      const value = start.map((metres, axis) => rounded(metres + (way[axis] ?? 0), decimals));
      return {
        do: "number",
        path: below(thing, key).path,
        value: value.length > 1 ? value : (value[0] ?? 0),
        decimals,
      };
    });
}

function placing(thing: Thing, { anchor, box, inMetres }: Extent, resizes: boolean, from: Point): Follower {
  if (inMetres) return movingInMetres(thing, inMetres, from);
  const numbers = (key: string, value: number[]): Edit => ({
    do: "number",
    path: below(thing, key).path,
    value: value.map((item) => rounded(item, 4)),
    decimals: 4,
  });
  const moved = (start: number, axis: 0 | 1, to: Point) => rounded(start + to[axis] - from[axis], 3);
  if (anchor) {
    const [x, y] = writtenOr(thing, "position", anchor);
    const snapped = (share: number) => (Math.abs(share - 0.5) < 0.008 ? 0.5 : clamp(share, 0, 1));
    return (to) => numbers("position", [snapped(moved(x, 0, to)), snapped(moved(y, 1, to))]);
  }
  const [left, top, width, height] = writtenOr(thing, "place", box);
  return (to) =>
    numbers(
      "place",
      resizes
        ? [left, top, clamp(moved(width, 0, to), 0.02, 1 - left), clamp(moved(height, 1, to), 0.02, 1 - top)]
        : [clamp(moved(left, 0, to), 0, 1 - width), clamp(moved(top, 1, to), 0, 1 - height), width, height],
    );
}

/** Goes to the pendulum's start, and takes a bob to the pointer. */
function posingBob(thing: Thing, bob: number): Follower {
  const origin =
    things().find(
      ({ chapter, pendulum }) => chapter === thing.pendulum?.origin && pendulum?.name === thing.pendulum.name,
    ) ?? thing;
  const chapter = lesson()?.chapters[origin.chapter];
  posing.value = true;
  seek(chapter?.first ?? 0);
  return ([x, y], { shiftKey }) => {
    const shown = picture.value;
    const bobs = shown?.posing ? shown.pendulums.find(({ id }) => id === origin.id) : undefined;
    if (!shown || !bobs) return undefined;
    return {
      do: "drag",
      path: origin.path,
      bob,
      x: ((x - bobs.origin[0]) * shown.width) / bobs.scale,
      y: ((bobs.origin[1] - y) * shown.height) / bobs.scale,
      stance: bobs.stance,
      snap: shiftKey,
    };
  };
}

/** The gesture that is waiting for a picture to aim by. */
let retry: (() => void) | undefined;
for (const signal of [picture, drawingFault]) signal.listen(() => retry?.());

export function grab(
  holder: HTMLElement,
  down: PointerEvent,
  hit: Hit | undefined,
  pointOf: (event: PointerEvent) => Point,
): void {
  if (workspace.value?.broken) {
    complain("The text has an error; mend that first, or undo");
    return;
  }
  select(hit?.thing ?? currentScene());
  if (!hit) return;
  const { thing } = hit;
  const from = pointOf(down);
  const gesture = newGesture();
  let follower: Follower | undefined;
  let released = false;
  let sent: Promise<unknown> = Promise.resolve();

  const finish = () => void sent.then(() => (posing.value = dragging.value = false));
  const move = (event: PointerEvent) => {
    if (hit.kind === "rod" || (hit.kind !== "bob" && !hit.extent.placeable)) return;
    rate.value = 0;
    dragging.value = true;
    follower ??=
      hit.kind === "bob"
        ? posingBob(thing, hit.bob)
        : placing(thing, hit.extent, hit.kind === "corner", from);
    const change = follower(pointOf(event), event);
    retry = change || picture.value?.posing || drawingFault.value ? undefined : () => move(event);
    if (change) sent = Promise.all([sent, edit(thing.file, [change].flat(), { gesture })]);
    if (released && !retry) finish();
  };
  drag(holder, down, move, (moved) => {
    released = true;
    if (!retry) finish();
    if (moved || hit.kind !== "body" || !hit.cells) return;
    const [left, top, width, height] = hit.cells;
    void edit(thing.file, [
      {
        do: "start on map",
        path: thing.path,
        within: sceneOf(thing.chapter),
        x: (from[0] - left) / width,
        y: 1 - (from[1] - top) / height,
        time: timeInChapter(),
        another: down.shiftKey,
      },
    ]);
  });
}
