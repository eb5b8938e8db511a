// Where a field's value comes from, when its own table does not give one.
import { keyAt } from "../keys";
import type { Path, Target, Value } from "../protocol";
import { below, isSame, lesson, things, valueAt, workspace } from "../session";
import { sceneOf, thingAt } from "../things";

export interface Source {
  /** Such as "the lesson". */
  name: string;
  value: Value;
}

function includedFile(chapter: Target): number {
  const [scene, files] = [valueAt(below(chapter, "scene")), workspace.value?.files ?? []];
  const whole = (name: string, base = "") => new URL(encodeURI(name), `file:///${encodeURI(base)}`).pathname;
  return typeof scene === "string"
    ? files.findIndex(({ name }) => whole(name) === whole(scene, files[chapter.file]?.name))
    : -1;
}

type StandIn = [name: string, place: Target];

/** The chapter that this one carries on from. */
function chapterBefore(chapter: number | undefined): number | undefined {
  return lesson()?.chapters[chapter ?? -1]?.carriesOn ?? undefined;
}

/** The first to have this table. */
function homeOf(table: Target): number | undefined {
  return things().find((thing) => isSame(thing, table))?.chapter;
}

function chapterInWords(chapter: number | undefined): string {
  return `chapter “${lesson()?.chapters[chapter ?? -1]?.name ?? ""}”`;
}

/** `rest` is the path below the pendulum's table. */
function pendulumStandIns(table: Target, rest: Path): StandIn[] {
  const own = thingAt(table);
  const key = keyAt([...table.path, ...rest.slice(0, 1)]);
  const called = (name: Value | undefined, chapter: number | undefined) =>
    things().find((thing) => thing.pendulum && thing.chapter === chapter && thing.pendulum.name === name);
  const places: StandIn[] = [];
  const earlier = called(own?.pendulum?.name, chapterBefore(homeOf(table)));
  if (earlier && key?.isCarriedOn) places.push([chapterInWords(homeOf(earlier)), below(earlier, ...rest)]);
  const host = table.path.slice(0, -2);
  if (key?.name === "style" || key?.name === "trail")
    places.push([host.length > 0 ? "the chapter" : "the scene", { ...table, path: [...host, ...rest] }]);
  const model = called(valueAt(below(table, "like")), own?.chapter);
  if (model && key?.followsLike)
    places.push([`pendulum “${model.pendulum?.name ?? ""}”`, below(model, ...rest)]);
  return places;
}

/** The places that stand in for a value's own, the nearest first. */
function standIns({ file, path }: Target): StandIn[] {
  const at = path.indexOf("pendulum");
  if (at >= 0) return pendulumStandIns({ file, path: path.slice(0, at + 2) }, path.slice(at + 2));
  const [chapter, rest] = [{ file, path: path.slice(0, 2) }, path.slice(2)];
  if (path[0] !== "chapter" || rest.some((step) => step.startsWith("#"))) return [];
  const [included, key] = [includedFile(chapter), keyAt(rest.slice(0, 1))];
  const places: StandIn[] = [];
  if (included >= 0)
    places.push([workspace.value?.files[included]?.name ?? "", { file: included, path: rest }]);
  const before = chapterBefore(thingAt(chapter)?.chapter);
  if (before !== undefined && key?.isCarriedOn)
    places.push([chapterInWords(before), below(sceneOf(before), ...rest)]);
  if (key?.ofLesson) places.push(["the lesson", { file, path: rest }]);
  return places;
}

/** If the playhead is in a chapter that only carries a thing on, the chapter that has its table. */
export function carriedFrom(target: Target): string | undefined {
  const now = thingAt(target)?.chapter;
  return now !== homeOf(target) && chapterBefore(now) !== undefined
    ? chapterInWords(homeOf(target))
    : undefined;
}

/** `depth` ends a ring of pendulums that are like each other, which a text with an error can have. */
export function sourceOf(target: Target, depth = 8): Source | undefined {
  for (const [name, place] of depth > 0 ? standIns(target) : []) {
    const value = valueAt(place);
    const source = value === undefined ? sourceOf(place, depth - 1) : { name, value };
    if (source) return source;
  }
  return undefined;
}
