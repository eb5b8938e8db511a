// What can be done with the things of a scene, from any view.
import { rounded } from "../../web/dom";
import { capitalised, keyAt, sectionOf } from "./keys";
import { chapterNow, frame, seek, timeInChapter } from "./player";
import type { Key, Table, Target, Thing } from "./protocol";
import {
  below,
  edit,
  isSame,
  isTable,
  lesson,
  select,
  selection,
  things,
  valueAt,
  workspace,
} from "./session";

export function thingById(id: string): Thing | undefined {
  return things().find((thing) => thing.id === id);
}

/** A pendulum that is carried on is a thing in each of its chapters. */
export function thingAt(target: Target): Thing | undefined {
  const all = things().filter((thing) => isSame(thing, target));
  return all.find(({ chapter }) => chapter === chapterNow()) ?? all[0];
}

/** The table of a chapter, or else the top level. */
export function sceneOf(number: number): Target {
  const own = things().find(({ kind, chapter }) => kind === "chapter" && chapter === number);
  return { file: own?.file ?? 0, path: own?.path ?? [] };
}

/** That of the playhead. */
export function currentScene(): Target {
  return sceneOf(chapterNow());
}

export function kindName(kind: string): string {
  return (
    { move: "Camera move", lqr: "LQR", say: "Line", animate: "Animation" }[kind] ??
    capitalised(kind.replaceAll("_", " "))
  );
}

/** What tells a thing from the others of its kind. */
export function detailOf(thing: Thing): string {
  if (thing.kind === "chapter") return lesson()?.chapters[thing.chapter]?.name ?? "";
  if (thing.pendulum) return thing.pendulum.name;
  const table = valueAt(thing);
  if (!isTable(table)) return "";
  if (thing.kind === "say" && typeof table.text === "string") return table.text;
  if (thing.kind === "choice" && typeof table.label === "string") return table.label;
  for (const name of [
    "name",
    "question",
    "key",
    "steps",
    "text",
    "label",
    "markup",
    "tex",
    "file",
    "kind",
    "quantity",
    "speed",
    "zoom",
  ]) {
    const value = [table[name]].flat()[0];
    if (typeof value === "number") return `×${value}`;
    if (typeof value === "string") return name === "markup" ? value.replace(/<[^>]*>/g, "") : value;
  }
  return "";
}

/** New things go to the file that already has the chapter's others of their kind, which they would otherwise hide. */
function hostFor(key: Key): Target {
  const sibling = things().find(({ kind, chapter }) => kind === key.section && chapter === chapterNow());
  const own = currentScene();
  return sibling && sibling.file !== own.file
    ? { file: sibling.file, path: sibling.path.slice(0, sibling.path.lastIndexOf(key.name)) }
    : own;
}

/** Adds a table, and gives its place. What is said or done at a moment starts at the playhead. */
export async function addTable(target: Target, careful = true): Promise<Target | undefined> {
  const key = keyAt(target.path);
  const isTimed = key && sectionOf(key)?.keys.some(({ name, type }) => name === "at" && type === "number");
  const duration = lesson()?.chapters[chapterNow()]?.duration ?? 0;
  const now = rounded(Math.max(0, Math.min(timeInChapter(), duration - 1)), 1);
  const entries: Table = {};
  // A line follows the one before, and a mark comes with its step.
  if (isTimed && !["say", "mark"].includes(key.name)) entries.at = now;
  if (now > 0 && ["caption", "bullets", "annotation", "shape"].includes(key?.name ?? "")) entries.from = now;
  if (key?.name === "caption" && now + 4 < duration) entries.to = rounded(now + 4, 1);
  const path = await edit(target.file, [{ do: "add", path: target.path, within: currentScene(), entries }], {
    careful,
  });
  return path && { file: target.file, path };
}

export async function addThing(key: Key): Promise<void> {
  const added = await addTable(below(hostFor(key), key.name));
  if (added) choose(added);
}

export async function addChapter(): Promise<void> {
  const own = currentScene();
  const path = await edit(own.file, [{ do: "add chapter", path: own.path }]);
  if (path) choose({ file: own.file, path });
}

/** Selects a table, and moves the playhead to where it can be seen. */
export function choose(target: Target): void {
  const thing = thingAt(target);
  const own = lesson();
  const chapter = thing && own?.chapters[thing.chapter];
  if (thing && own && chapter) {
    const bar = thing.bar?.isLength === false ? thing.bar : null;
    const origin = bar?.origin ?? 0;
    const from = Math.max(origin + (bar?.from ?? 0), 0);
    const to = Math.min(origin + (bar?.to ?? Infinity), (chapter.end - chapter.first) / own.fps);
    // Past any fade.
    const whole = Math.min(Math.max(from > 0 ? from + 0.6 : 0, chapter.crossfade), (from + to) / 2);
    const now = (frame.value - chapter.first) / own.fps;
    if (now < whole || now >= to) seek(chapter.first + Math.ceil(whole * own.fps));
  }
  select(target);
}

export function canRemove(target: Target): boolean {
  const isLastChapter =
    keyAt(target.path)?.name === "chapter" && [valueAt({ ...target, path: ["chapter"] })].flat().length === 1;
  const isThere = isTable(valueAt(target)) && Boolean(workspace.value?.files[target.file]?.values);
  return target.path.length > 0 && isThere && !isLastChapter;
}

export async function remove(target: Target): Promise<void> {
  await edit(target.file, () => (canRemove(target) ? [{ do: "remove", path: target.path }] : []));
}

/** What has the focus, or else what is selected. A click on nothing selects the chapter, so that must have the focus. */
export async function removeByKey(): Promise<void> {
  const focused =
    document.activeElement instanceof HTMLElement
      ? thingById(document.activeElement.dataset.id ?? "")
      : undefined;
  if (focused || keyAt(selection.value.path)?.name !== "chapter") await remove(focused ?? selection.value);
}

/** The kind of the pendulum that a table is, or is a part of. */
export function pendulumKindAt({ file, path }: Target): number | undefined {
  return (thingAt({ file, path }) ?? thingAt({ file, path: path.slice(0, -1) }))?.pendulum?.kind;
}
