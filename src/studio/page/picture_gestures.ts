// What the pointer does in the picture.
import { clamp, drag } from "../../web/dom";
import { complain } from "./notices";
import { drawingFault, picture, posing } from "./pictures";
import { type Follower, placing } from "./placing";
import { frame, rate, seek, timeInChapter } from "./player";
import type { Box, Extent, Point, Thing } from "./protocol";
import {
  checkpoint,
  dragging,
  edit,
  hasSameThings,
  isSame,
  lesson,
  newGesture,
  select,
  selection,
  things,
  workspace,
} from "./session";
import { currentScene, sceneOf, thingById } from "./things";

type Hit = { thing: Thing } & (
  { kind: "bob"; bob: number } | { kind: "rod" } | { kind: "body" | "corner"; extent: Extent; cells?: Box }
);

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
      extent.placeable && !extent.anchor && !extent.points && isSame(thing, selection.value);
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
    return [
      {
        do: "drag",
        path: origin.path,
        bob,
        x: ((x - bobs.origin[0]) * shown.width) / bobs.scale,
        y: ((bobs.origin[1] - y) * shown.height) / bobs.scale,
        stance: bobs.stance,
        snap: shiftKey,
      },
    ];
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
    complain("The scene has an error; mend that first, or undo");
    return;
  }
  select(hit?.thing ?? currentScene());
  if (!hit) return;
  const { thing } = hit;
  const from = pointOf(down);
  const gesture = newGesture();
  let follower: Follower | undefined;
  let takeBack: (() => Promise<void>) | undefined;
  const frameBefore = frame.value;
  let released = false;
  let sent: Promise<unknown> = Promise.resolve();

  const finish = () => void sent.then(() => (posing.value = dragging.value = false));
  const move = (event: PointerEvent) => {
    if (hit.kind === "rod" || (hit.kind !== "bob" && !hit.extent.placeable)) return;
    rate.value = 0;
    dragging.value = true;
    takeBack ??= checkpoint();
    follower ??=
      hit.kind === "bob"
        ? posingBob(thing, hit.bob)
        : placing(thing, hit.extent, hit.kind === "corner", from, [holder.offsetWidth, holder.offsetHeight]);
    const change = follower(pointOf(event), event);
    retry = change || picture.value?.posing || drawingFault.value ? undefined : () => move(event);
    if (change) sent = Promise.all([sent, edit(thing.file, change, { gesture })]);
    if (released && !retry) finish();
  };
  drag(holder, down, move, (how) => {
    released = true;
    if (how === "cancel" && takeBack) {
      retry = undefined;
      sent = takeBack().then(() => seek(frameBefore));
    }
    if (!retry) finish();
    if (how !== "click" || hit.kind !== "body" || !hit.cells) return;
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
