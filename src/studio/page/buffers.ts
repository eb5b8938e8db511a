// The texts of the open files, as the editor holds them, and their one history.
import CodeMirror from "codemirror";

import type { OpenFile } from "./protocol";
import { Signal } from "../../web/signal";

export interface Buffer {
  doc: CodeMirror.Doc;
  /** The last text that the server is known to have, and its version there. */
  synced: string;
  version: number;
}

export const buffers: Buffer[] = [];
/** It counts the changes that were made here, which the server has yet to hear of. */
export const typed = new Signal(0);
/** The files that each step of the history has changed. */
export const steps = new Signal<{ done: number[][]; undone: number[][] }>({ done: [], undone: [] });

/** The file that the last undo or redo changed. */
export const travelled = new Signal({ file: 0 });

/** While the server's texts are taken in, the files that they have changed. */
let together: number[] | undefined;

export function dropBuffers(): void {
  buffers.length = 0;
  steps.value = { done: [], undone: [] };
}

function addBuffer(file: OpenFile): void {
  const number = buffers.length;
  const doc = new CodeMirror.Doc(file.text, "toml");
  buffers.push({ doc, synced: file.text, version: file.version });
  CodeMirror.on(doc, "historyAdded", () => {
    // Typing in another file must not join a step that is now further back.
    for (const other of buffers) if (other.doc !== doc) other.doc.changeGeneration(true);
    const step = together ?? [];
    if (step.push(number) === 1) steps.value = { done: [...steps.value.done, step], undone: [] };
  });
  CodeMirror.on(doc, "change", (_: unknown, change: CodeMirror.EditorChange) => {
    if (!change.origin?.startsWith("*server")) typed.value++;
  });
}

/** How much two texts have in common at their starts, and then at their ends. */
function commonEnds(a: string, b: string): [start: number, end: number] {
  const most = Math.min(a.length, b.length);
  let start = 0;
  while (start < most && a[start] === b[start]) start++;
  let end = 0;
  while (start + end < most && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return [start, end];
}

/**
 * Takes the server's texts. Changes with the same `step` are undone together. If they are the page's own, they are
 * merged with what has been typed meanwhile, and the typing wins where both change one place.
 */
export function takeTexts(files: OpenFile[], step: string, areOwn: boolean): void {
  together = [];
  files.forEach((file, number) => {
    const buffer = buffers[number];
    if (!buffer) {
      addBuffer(file);
      return;
    }
    const { doc, synced } = buffer;
    const now = doc.getValue();
    // What was typed meanwhile is sent next, and the server then keeps both.
    if (buffer.version === file.version || (now !== synced && !areOwn)) return;
    const [start, end] = commonEnds(synced, file.text);
    const [untypedStart, untypedEnd] = commonEnds(synced, now);
    const isBefore = synced.length - end <= untypedStart;
    if (synced !== file.text && (isBefore || start >= synced.length - untypedEnd)) {
      const shift = isBefore ? 0 : now.length - synced.length;
      doc.replaceRange(
        file.text.slice(start, file.text.length - end),
        doc.posFromIndex(start + shift),
        doc.posFromIndex(synced.length - end + shift),
        `*server ${step}`,
      );
    }
    buffer.synced = file.text;
    buffer.version = file.version;
  });
  together = undefined;
}

export function travel(direction: "undo" | "redo"): void {
  const done = [...steps.value.done];
  const undone = [...steps.value.undone];
  const [from, to] = direction === "undo" ? [done, undone] : [undone, done];
  const files = from.pop();
  if (!files) return;
  to.push(files);
  travelled.value = { file: files[0] ?? 0 };
  for (const file of files) buffers[file]?.doc[direction]();
  steps.value = { done, undone };
}
