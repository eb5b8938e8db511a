// The open scene. The server has the last word on it, and all changes go there one at a time.
import { buffers, dropBuffers, steps, takeTexts, travel, typed } from "./buffers";
import { complain, notice, tell } from "./notices";
import type { Edit, EditedState, Lesson, State, Table, Target, Thing, Value, Workspace } from "./protocol";
import { ask, connected } from "./server";
import { Signal } from "../../web/signal";
import { pause } from "../../web/time";

export const workspace = new Signal<Workspace | null>(null);
/** It changes when another scene is opened. */
export const scene = new Signal(0);
export const selection = new Signal<Target>({ file: 0, path: [] });
/** Whether something is being dragged, so that slow work should wait. */
export const dragging = new Signal(false);
/** Whether the server has a change in hand. */
export const reading = new Signal(false);

let serial = 0;
let queue: Promise<unknown> = Promise.resolve();
let waiting = 0;
let lastThings: Thing[] = [];
let lastValues: (Table | undefined)[] = [];
let thingsSince = 0;
let gestures = 0;
/** The id of the thing that was selected until it went, and that an undo or a redo may bring back. */
let lost: string | undefined;
/** The last work in the queue, if it is an edit that has not been sent. */
let unsent: { gesture: string; edits: Edits } | undefined;

export function lesson(): Lesson | null {
  return workspace.value?.lesson ?? null;
}

/** While the text has an error, those that it last had. */
export function things(): Thing[] {
  return lastThings;
}

/** Whether the things of a picture of this revision have the same ids now. */
export function hasSameThings(revision: number): boolean {
  return revision >= thingsSince;
}

export function isBusy(): boolean {
  return waiting > 0;
}

export function isTable(value: Value | null | undefined): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function itemOf(list: Value[], step: string): Value | undefined {
  return step.startsWith("#") ? list.find((item) => isTable(item) && item["#"] === step) : list[Number(step)];
}

/** While a text is not TOML, what it last had. */
export function valueAt({ file, path }: Target): Value | undefined {
  let value: Value | undefined = lastValues[file];
  for (const step of path)
    value = Array.isArray(value) ? itemOf(value, step) : isTable(value) ? value[step] : undefined;
  return value;
}

export function below({ file, path }: Target, ...names: (string | number)[]): Target {
  return { file, path: [...path, ...names.map(String)] };
}

export function tablesIn(list: Target): Target[] {
  return [valueAt(list) ?? []]
    .flat()
    .flatMap((item) => (isTable(item) && typeof item["#"] === "string" ? [below(list, item["#"])] : []));
}

export function identityOf({ file, path }: Target): string {
  return [file, ...path].join(" ");
}

export function isSame(a: Target, b: Target): boolean {
  return identityOf(a) === identityOf(b);
}

export function select({ file, path }: Target): void {
  lost = undefined;
  if (!isSame(selection.value, { file, path })) selection.value = { file, path };
}

/** `before` are the things that there were. */
function keepSelection(before: Thing[]): void {
  if (workspace.value?.files[selection.value.file]?.values !== null && !isTable(valueAt(selection.value))) {
    const gone = before.find((thing) => isSame(thing, selection.value));
    select({ file: 0, path: [] });
    lost = gone?.id;
  }
  const heir = lastThings.find((thing) => thing.id === lost && !before.some((old) => isSame(old, thing)));
  if (heir) select(heir);
}

function accept(state: State, step: string, isOwn = false): State {
  const earlier = lastThings;
  serial = state.serial;
  const isAnother = state.scene !== scene.value;
  if (isAnother) dropBuffers();
  const latest = state.workspace?.lesson?.things ?? (isAnother ? [] : lastThings);
  const before = new Map(lastThings.map((thing) => [thing.id, identityOf(thing)]));
  if (latest.some((thing) => (before.get(thing.id) ?? identityOf(thing)) !== identityOf(thing)))
    thingsSince = state.workspace?.revision ?? 0;
  lastThings = latest;
  lastValues =
    state.workspace?.files.map(({ values }, file) => values ?? (isAnother ? undefined : lastValues[file])) ??
    [];
  takeTexts(state.workspace?.files ?? [], step, isOwn);
  workspace.value = state.workspace;
  scene.value = state.scene;
  if (isAnother) select({ file: 0, path: [] });
  else keepSelection(earlier);
  return state;
}

async function sendTyping(): Promise<void> {
  for (const [file, buffer] of buffers.entries()) {
    const text = buffer.doc.getValue();
    if (text === buffer.synced) continue;
    const state = await ask<State>("text", { scene: scene.value, file, version: buffer.version, text });
    buffer.synced = text;
    buffer.version = state.workspace?.files[file]?.version ?? buffer.version;
    accept(state, newGesture());
  }
}

function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  unsent = undefined;
  const result = queue
    .then(() => {
      reading.value = true;
      return work();
    })
    .finally(() => (reading.value = false));
  queue = result.catch(() => undefined);
  return result;
}

export function request(name: string, body: () => object = () => ({})): Promise<State> {
  return inTurn(async () => {
    await sendTyping();
    return accept(await ask<State>(name, { scene: scene.value, ...body() }), newGesture(), name === "revert");
  });
}

/** Names the edits that are to be one step of the history. */
export function newGesture(): string {
  return String(++gestures);
}

export interface EditOptions {
  gesture?: string;
  /** For edits that are undone together, though none replaces another. */
  step?: string;
  /** Whether to leave them undone if they have consequences. Without it, the user is told of those. */
  asks?: boolean;
  /** Whether to refuse them if they would leave the scene with an error. */
  careful?: boolean;
}

/** Edits that depend on what the text has are given as a function, which is called when their turn comes. */
export type Edits = Edit[] | (() => Edit[]);

/**
 * Gives nothing if they were refused. A gesture's newer edits replace those that still wait, unless they would
 * overtake something.
 */
export async function edit(
  file: number,
  edits: Edits,
  { gesture = newGesture(), step = gesture, careful = true, asks }: EditOptions = {},
): Promise<EditedState | undefined> {
  if (unsent?.gesture === gesture) {
    unsent.edits = edits;
    return undefined;
  }
  const own = { gesture, edits };
  const meantFor = scene.value;
  const send = async () => {
    if (unsent === own) unsent = undefined;
    await sendTyping();
    const latest = Array.isArray(own.edits) ? own.edits : own.edits();
    if (latest.length === 0) return undefined;
    return ask<EditedState>("edit", {
      scene: meantFor,
      file,
      version: buffers[file]?.version,
      edits: latest,
      careful,
      asks,
    });
  };
  waiting++;
  const outcome = inTurn(async () => {
    const state = await send().finally(() => waiting--);
    if (!state) return undefined;
    accept(state, step, true);
    if (asks === undefined && state.consequences.length > 0) tell(`${state.consequences.join(". ")}.`);
    return state;
  });
  unsent = own;
  // Now and not when it is done, so that the refusal of an edit that is still ahead of it will be seen.
  if (notice.value?.isError) notice.value = null;
  return outcome.catch((error: unknown) => {
    complain(error);
    return undefined;
  });
}

export function stepHistory(direction: "undo" | "redo"): void {
  if (!connected.value) return;
  notice.value = null;
  inTurn(() => {
    travel(direction);
    return sendTyping();
  }).catch(complain);
}

/** Gives a way to take back all that is done from now on, as if it had never been. */
export function checkpoint(): () => Promise<void> {
  const count = inTurn(() => Promise.resolve(steps.value.done.length));
  return () =>
    inTurn(async () => {
      const kept = await count;
      if (steps.value.done.length <= kept) return;
      while (steps.value.done.length > kept) travel("undo");
      steps.value = { done: steps.value.done, undone: [] };
      await sendTyping();
    }).catch(complain);
}

/** Whether all that is on the page would come back after a restart. */
export function isAllKept(): boolean {
  return (
    buffers.every(({ doc, synced }) => doc.getValue() === synced) &&
    !workspace.value?.files.some(({ atRisk }) => atRisk)
  );
}

/** Loads the state, and from then on follows what changes it elsewhere. */
export async function startSession(): Promise<void> {
  typed.listen(() => void inTurn(sendTyping).catch(complain));
  addEventListener("beforeunload", (event) => {
    if (waiting > 0 || !isAllKept()) event.preventDefault();
  });
  await request("state");
  void (async () => {
    for (;;) {
      try {
        const latest = await ask<number>("wait", { serial });
        await queue;
        if (latest > serial) await request("state");
      } catch {
        await pause(1000);
      }
    }
  })();
}
