// Finding, naming and selecting the things of a scene.
import { capitalised, declarations } from "./keys";
import { chapterNow, frame, seek } from "./player";
import type { Target, Thing } from "./protocol";
import { isSame, isTable, lesson, select, things, valueAt } from "./session";
import { dottedInWords } from "./wording";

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
  const noun = declarations.sections[kind]?.noun ?? "";
  return capitalised(noun || kind.replaceAll("_", " "));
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
    if (typeof value === "string" && name === "key") return dottedInWords(value);
    if (typeof value === "string") return name === "markup" ? value.replace(/<[^>]*>/g, "") : value;
  }
  return "";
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
    const whole = Math.min(
      Math.max(from > 0 || thing.kind === "bullets" ? from + 0.6 : 0, chapter.crossfade),
      (from + to) / 2,
    );
    const now = (frame.value - chapter.first) / own.fps;
    if (now < whole || now >= to) seek(chapter.first + Math.ceil(whole * own.fps));
  }
  select(target);
}

/** The table of the chapter that a table is in, or else the top level. */
export function sceneAround({ file, path }: Target): Target {
  const owner = path.map((_, cut) => thingAt({ file, path: path.slice(0, path.length - cut) })).find(Boolean);
  return owner ? sceneOf(owner.chapter) : currentScene();
}

/** The kind of the pendulum that a table is, or is a part of. */
export function pendulumKindAt({ file, path }: Target): number | undefined {
  return (thingAt({ file, path }) ?? thingAt({ file, path: path.slice(0, -1) }))?.pendulum?.kind;
}
