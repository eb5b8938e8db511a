// What the server finds by running each chapter's motion. It is asked for while the user rests.
import { chapterNow, frame, rate } from "./player";
import { drawingFault, picture } from "./pictures";
import type { Findings, Problem } from "./protocol";
import { Refusal, connected, post } from "./server";
import { dragging, lesson, scene, workspace } from "./session";
import { Signal } from "../../web/signal";

/** By chapter. Each stays until a newer one comes. */
export const findings = new Signal<((Findings & { revision: number }) | undefined)[]>([]);

let timer = 0;
let asking = false;

export function problems(): Problem[] {
  const found = workspace.value?.broken
    ? []
    : [
        ...(drawingFault.value ? [drawingFault.value] : []),
        ...findings.value.flatMap((own) => own?.problems ?? []),
      ];
  const all = new Map(
    [...(workspace.value?.problems ?? []), ...found].map((problem) => [JSON.stringify(problem), problem]),
  );
  return [...all.values()].sort((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
}

async function askForNext(): Promise<void> {
  const revision = workspace.value?.revision ?? 0;
  const chapters = lesson()?.chapters ?? [];
  const chapter = [chapterNow(), ...(rate.value === 0 ? chapters.keys() : [])].find(
    (i) => findings.value[i]?.revision !== revision,
  );
  if (chapter === undefined || chapters.length === 0 || asking || dragging.value || !connected.value) return;
  asking = true;
  let found: Findings | undefined;
  try {
    found = (await (await post("findings", { revision, chapter }))?.json()) as Findings | undefined;
  } catch (error) {
    if (error instanceof Refusal)
      found = { problems: [error.problem], partings: [], horizons: [], waveforms: {}, soundEnds: {} };
  }
  asking = false;
  if (found && revision === workspace.value?.revision) {
    const own = { ...found, revision };
    findings.value = chapters.map((_, i) => (i === chapter ? own : findings.value[i]));
  }
  askAfter(found ? 0 : 300);
}

function askAfter(milliseconds: number): void {
  clearTimeout(timer);
  timer = setTimeout(() => void askForNext(), milliseconds);
}

export function startFindings(): void {
  scene.listen(() => (findings.value = []));
  for (const signal of [workspace, dragging, rate, connected]) {
    signal.listen(() => askAfter(300));
  }
  for (const signal of [frame, picture]) {
    signal.listen(() => {
      if (rate.value === 0) askAfter(300);
    });
  }
  askAfter(300);
}
