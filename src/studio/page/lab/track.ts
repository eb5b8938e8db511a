// From a video to a scene: the user clicks the bob, and gives its length.
import { button, dialog, fill, h } from "../../../web/dom";
import { pause } from "../../../web/time";
import { oneAtATime } from "../double_clicks";
import { capitalised } from "../keys";
import { complain } from "../notices";
import type { Mark, OpenVideo, Problem, Tracking } from "../protocol";
import { ask, sentence } from "../server";
import { request } from "../session";
import { frameView } from "./frame_view";

function numberBox(value: string, placeholder = ""): HTMLInputElement {
  return h("input", { type: "text", inputmode: "decimal", value, placeholder });
}

function numberIn(box: HTMLInputElement, name: string): number {
  const value = box.value.trim() ? Number(box.value.replace(",", ".")) : NaN;
  if (Number.isFinite(value)) return value;
  box.focus();
  throw new Error(`${name} must be a number`);
}

export function trackDialog(onTracked: (problems: Problem[]) => void): {
  element: HTMLElement;
  open: (name: string) => void;
} {
  let video: OpenVideo | undefined;
  let bobs: Mark[] = [];
  const lengths = [numberBox("", "such as 0.8")];
  const lengthError = numberBox("0.001");
  const rate = numberBox("", "only for slow motion");
  const view = frameView(place);
  const another = button("Add a bob below it", () => setCount(lengths.length + 1), { class: "quiet" });
  const options = h("fieldset", { class: "options" });
  const hint = h("p");
  const bar = h("progress", { "aria-label": "Progress", hidden: true });
  const outcome = h("div", { role: "status" });
  const start = button(
    "Track",
    oneAtATime(() => track().catch(fail)),
    { class: "primary" },
  );
  const element = dialog(
    "Track a video",
    hint,
    view.element,
    options,
    bar,
    outcome,
    h(
      "footer",
      {},
      another,
      h("span", { class: "spacer" }),
      button("Cancel", () => element.close()),
      start,
    ),
  );
  element.classList.add("wide");

  function fail(error: unknown): void {
    fill(outcome, h("p", { class: "error" }, (error as Error).message));
  }

  function showBobs(): void {
    hint.textContent =
      lengths.length > 1
        ? `Click bob ${lengths.length}, counted from the pivot.`
        : "Click the bob, or leave Pendula to find the one thing that swings. Give the length from the pivot to the middle of the bob.";
    another.disabled = bobs.length < lengths.length;
    view.mark(bobs, bobs.at(-1));
  }

  function place(at: Mark): void {
    if (options.disabled) return;
    bobs[lengths.length - 1] = at;
    showBobs();
  }

  function setCount(count: number): void {
    while (lengths.length < count) lengths.push(numberBox(""));
    lengths.length = count;
    const row = (label: string, box: HTMLElement) => h("label", { class: "row" }, label, box);
    fill(
      options,
      ...lengths.map((box, bob) => row(count > 1 ? `Length ${bob + 1} (m)` : "Length (m)", box)),
      row("Error of a length (m)", lengthError),
      row("Frames filmed per second", rate),
    );
    showBobs();
  }

  async function track(): Promise<void> {
    if (lengths.length > Math.max(bobs.length, 1)) throw new Error(`Click bob ${lengths.length} first`);
    let job = await ask<Tracking>("lab/track", {
      video: video?.id,
      bobs,
      lengths: lengths.map((box) => numberIn(box, "The length")),
      lengthError: numberIn(lengthError, "The error of a length"),
      rate: rate.value.trim() ? numberIn(rate, "The frames filmed per second") : undefined,
    });
    options.disabled = start.disabled = true;
    bar.hidden = false;
    try {
      for (; !job.finished; job = await ask<Tracking>("lab/progress")) {
        bar.value = job.progress[1];
        const task = `${capitalised(job.progress[0] || "starting")}…`;
        if (outcome.textContent !== task) fill(outcome, h("p", { class: "faint" }, task));
        await pause(150);
      }
    } finally {
      options.disabled = start.disabled = false;
      bar.hidden = true;
    }
    const { scene: name, problems } = job;
    fill(outcome, ...problems.map((problem) => h("p", { class: problem.severity }, sentence(problem))));
    if (name === null || !element.open) return;
    await request("resume", () => ({ name }));
    element.close();
    onTracked(problems);
  }

  async function open(name: string): Promise<void> {
    video = await ask<OpenVideo>("lab/video", { name });
    bobs = [];
    fill(outcome);
    element.showModal();
    setCount(1);
    await view.show(video, 0);
  }

  element.addEventListener("close", () => options.disabled && void ask("lab/cancel").catch(complain));
  return { element, open: oneAtATime((name: string) => open(name).catch(complain)) };
}
