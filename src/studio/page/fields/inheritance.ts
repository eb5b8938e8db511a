// Where a field's value comes from, when its own table does not give one.
import { keyAt } from "../keys";
import type { Target, Value } from "../protocol";
import { below, things, valueAt, workspace } from "../session";
import { thingAt } from "../things";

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

/** The places that stand in for a value's own, the nearest first. */
function standIns({ file, path }: Target): [name: string, place: Target][] {
  const at = path.indexOf("pendulum");
  if (at >= 0) {
    const [host, table, rest] = [
      path.slice(0, at),
      { file, path: path.slice(0, at + 2) },
      path.slice(at + 2),
    ];
    if (rest[0] === "style" || rest[0] === "trail")
      return [[host.length > 0 ? "the chapter" : "the scene", { file, path: [...host, ...rest] }]];
    const model = things().find(
      ({ chapter, pendulum }) =>
        pendulum && chapter === thingAt(table)?.chapter && pendulum.name === valueAt(below(table, "like")),
    );
    const key = keyAt(path.slice(0, at + 3));
    const isShared =
      key && (key.kind !== null ? !key.name.startsWith("nudge") : ["gravity", "pivot"].includes(key.name));
    return model && isShared ? [[`pendulum “${model.pendulum?.name ?? ""}”`, below(model, ...rest)]] : [];
  }
  const rest = path.slice(2);
  if (path[0] !== "chapter" || rest.some((step) => step.startsWith("#"))) return [];
  const included = includedFile({ file, path: path.slice(0, 2) });
  const places: [string, Target][] = [];
  if (included >= 0)
    places.push([workspace.value?.files[included]?.name ?? "", { file: included, path: rest }]);
  if (keyAt(rest.slice(0, 1))?.ofLesson) places.push(["the lesson", { file, path: rest }]);
  return places;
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
