// Adding, copying, moving and removing the things of a scene, from any view.
import { h, rounded } from "../../web/dom";
import { keyAt, sectionOf } from "./keys";
import { chapterNow, timeInChapter } from "./player";
import type { Edit, Key, Table, Target } from "./protocol";
import {
  below,
  edit,
  isSame,
  isTable,
  lesson,
  selection,
  tablesIn,
  things,
  valueAt,
  workspace,
} from "./session";
import { choose, detailOf, sceneAround, sceneOf, thingAt, thingById } from "./things";
import { question } from "./views/question";

/** The one that is selected, or else that of the playhead. */
export function chapterToAddTo(): number {
  const thing = thingAt(selection.value);
  return thing?.kind === "chapter" ? thing.chapter : chapterNow();
}

/** New things go to the file that already has the chapter's others of their kind, which they would otherwise hide. */
export function hostFor(key: Key): Target {
  const sibling = things().find(({ kind, chapter }) => kind === key.section && chapter === chapterToAddTo());
  const own = sceneOf(chapterToAddTo());
  return sibling && sibling.file !== own.file
    ? { file: sibling.file, path: sibling.path.slice(0, sibling.path.lastIndexOf(key.name)) }
    : own;
}

/** What is said or done at a moment starts at the playhead. */
function timesFor(key: Key, chapter: number): Table {
  const duration = lesson()?.chapters[chapter]?.duration ?? 0;
  const now = chapter === chapterNow() ? rounded(Math.max(0, Math.min(timeInChapter(), duration - 1)), 1) : 0;
  const isTimed = sectionOf(key)?.keys.some(({ name, type }) => name === "at" && type === "number");
  const entries: Table = {};
  // A line follows the one before, and a mark comes with its step.
  if (isTimed && !["say", "mark"].includes(key.name)) entries.at = now;
  if (now > 0 && ["caption", "bullets", "annotation", "shape"].includes(key.name)) entries.from = now;
  if (key.name === "caption" && now + 4 < duration) entries.to = rounded(now + 4, 1);
  return entries;
}

function addition(target: Target, given: Table): Edit {
  const key = keyAt(target.path);
  const entries = { ...(key && timesFor(key, chapterToAddTo())), ...given };
  return { do: "add", path: target.path, within: sceneOf(chapterToAddTo()), entries };
}

/** Adds a table inside a thing or a scene, and gives its place. */
export async function addTable(target: Target, careful = true): Promise<Target | undefined> {
  return (await edit(target.file, [addition(target, {})], { careful }))?.added;
}

async function addAndShow(file: number, change: Edit): Promise<void> {
  const added = (await edit(file, [change]))?.added;
  if (added) choose(added);
}

export async function addThing(key: Key, entries: Table = {}): Promise<void> {
  const target = key.name === "chapter" ? sceneOf(chapterToAddTo()) : below(hostFor(key), key.name);
  await addAndShow(
    target.file,
    key.name === "chapter" ? { do: "add chapter", path: target.path } : addition(target, entries),
  );
}

export function canDuplicate(target: Target): boolean {
  return thingAt(target) !== undefined && keyAt(target.path)?.type === "tables";
}

export async function copy(target: Target, how: "duplicate" | "twin"): Promise<void> {
  if (canDuplicate(target))
    await addAndShow(target.file, { do: how, path: target.path, within: sceneAround(target) });
}

/** Among those of its file. */
export function positionOfChapter(chapter: Target): number {
  return tablesIn({ file: chapter.file, path: ["chapter"] }).findIndex((other) => isSame(other, chapter));
}

/** `to` gives its new position from its present one. */
export async function moveChapter(chapter: Target, to: (position: number) => number): Promise<void> {
  const moved = await edit(chapter.file, () => [
    { do: "move chapter", path: chapter.path, value: Math.max(0, to(positionOfChapter(chapter))) },
  ]);
  if (moved) choose(chapter);
}

export function canRemove(target: Target): boolean {
  const isLastChapter =
    keyAt(target.path)?.name === "chapter" && [valueAt({ ...target, path: ["chapter"] })].flat().length === 1;
  const isThere = isTable(valueAt(target)) && Boolean(workspace.value?.files[target.file]?.values);
  return target.path.length > 0 && isThere && !isLastChapter;
}

/** It asks first, if anything else would change. */
export async function remove(target: Target): Promise<void> {
  const edits = (): Edit[] => (canRemove(target) ? [{ do: "remove", path: target.path }] : []);
  const outcome = await edit(target.file, edits, { asks: true });
  if (!outcome || outcome.isDone) return;
  const thing = thingAt(target);
  const name = [keyAt(target.path)?.inWords, thing && detailOf(thing) && `“${detailOf(thing)}”`];
  const list = h("ul", {}, ...[...new Set(outcome.consequences)].map((line) => h("li", {}, `${line}.`)));
  if (await question(`Remove the ${name.filter(Boolean).join(" ")}?`, list, ["Remove it"]))
    await edit(target.file, edits, { asks: false });
}

/** What has the focus, or else what is selected. A click on nothing selects the chapter, so that must have the focus. */
export async function removeByKey(): Promise<void> {
  const focused =
    document.activeElement instanceof HTMLElement
      ? thingById(document.activeElement.dataset.id ?? "")
      : undefined;
  if (focused || keyAt(selection.value.path)?.name !== "chapter") await remove(focused ?? selection.value);
}
