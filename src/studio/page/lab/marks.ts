// Goes through the frames of a tracked video, and mends their marks.
import { button, clamp, dialog, fill, h, iconButton, select } from "../../../web/dom";
import { oneAtATime } from "../double_clicks";
import { complain, tell } from "../notices";
import { rate } from "../player";
import type { Mark, OpenMarks, Problem } from "../protocol";
import { ask, sentence } from "../server";
import { request } from "../session";
import { frameView } from "./frame_view";

interface Change {
  row: number;
  bob: number;
  mark: Mark | null;
}

export function marksDialog(): { element: HTMLElement; open: (problems?: Problem[]) => void } {
  let marks: OpenMarks = { id: 0, width: 1, height: 1, file: "", rows: [] };
  /** What each change has replaced, the last at the end. */
  let replaced: Change[] = [];
  let row = 0;
  const view = frameView(change);
  const slider = h("input", { type: "range", min: 0, "aria-label": "Frame", autofocus: true });
  const bobs = select([]);
  bobs.setAttribute("aria-label", "Bob");
  const status = h("span", { role: "status" });
  const outcome = h("div", { role: "alert" });
  const repeats = { "data-repeats": true };
  const nextGap = button("Next gap", () => go(gapAfter(row)), repeats);
  const remove = button("Remove the mark", () => change(null));
  const undo = button("Undo", undoChange, repeats);
  const close = button("Close", () => element.close());
  const element = dialog(
    "Check the marks",
    h(
      "p",
      {},
      "To mend a frame, click the middle of the bob. Shift and the arrow keys move a mark by half a pixel. Each change is saved at once.",
    ),
    view.element,
    h(
      "div",
      { class: "frames" },
      iconButton("back", "The frame before", () => go(row - 1), repeats),
      slider,
      iconButton("forward", "The next frame", () => go(row + 1), repeats),
    ),
    outcome,
    h("footer", {}, bobs, status, h("span", { class: "spacer" }), nextGap, remove, undo, close),
  );
  element.classList.add("wide");

  const bob = () => Number(bobs.value);
  const markAt = (index: number) => marks.rows[index]?.marks[bob()] ?? null;
  let saving: Promise<unknown> = Promise.resolve();

  function fail(error: unknown): void {
    if (element.open) fill(outcome, h("p", { class: "error" }, (error as Error).message));
    else complain(error);
  }

  /** It goes round to the start. -1 if there is none. */
  function gapAfter(index: number): number {
    const count = marks.rows.length;
    const steps = marks.rows.findIndex((_, step) => !markAt((index + 1 + step) % count));
    return steps < 0 ? -1 : (index + 1 + steps) % count;
  }

  function nearestMark(): Mark | undefined {
    for (let step = 0; step < marks.rows.length; step++) {
      const mark = markAt(row - step) ?? markAt(row + step);
      if (mark) return mark;
    }
    return undefined;
  }

  function go(index: number): void {
    row = clamp(index, 0, marks.rows.length - 1);
    const own = marks.rows[row];
    if (!own) return;
    slider.value = String(row);
    const gaps = marks.rows.filter((_, other) => !markAt(other)).length;
    status.textContent = `${own.time.toFixed(2)} s: ${markAt(row) ? "marked" : "no mark"}. ${gaps === 1 ? "1 frame has" : `${gaps} frames have`} no mark.`;
    nextGap.disabled = gaps === 0;
    remove.disabled = !markAt(row);
    undo.disabled = replaced.length === 0;
    const show = () => view.mark(marks.rows[row]?.marks ?? [], nearestMark());
    view.show(marks, own.frame).then(show, fail);
  }

  /** A change that the file does not take is taken back. */
  function apply(wanted: Change): Change {
    const own = marks.rows[wanted.row]?.marks ?? [];
    const before = { ...wanted, mark: own[wanted.bob] ?? null };
    const video = marks.id;
    own[wanted.bob] = wanted.mark;
    saving = saving
      .then(() => ask("lab/save", { video, changes: [wanted] }))
      .catch((error: unknown) => {
        own[wanted.bob] = before.mark;
        replaced = replaced.filter((one) => one !== before);
        go(row);
        fail(error);
      });
    return before;
  }

  function change(mark: Mark | null): void {
    replaced.push(apply({ row, bob: bob(), mark }));
    go(row);
  }

  function undoChange(): void {
    const last = replaced.pop();
    if (!last) return;
    apply(last);
    bobs.value = String(last.bob);
    go(last.row);
  }

  async function open(problems: Problem[]): Promise<void> {
    rate.value = 0;
    await Promise.all([saving, request("state")]);
    marks = await ask<OpenMarks>("lab/marks");
    replaced = [];
    const count = marks.rows[0]?.marks.length ?? 0;
    fill(bobs, ...Array.from({ length: count }, (_, i) => h("option", { value: i }, `Bob ${i + 1}`)));
    bobs.hidden = count < 2;
    slider.max = String(marks.rows.length - 1);
    fill(outcome, ...problems.map((problem) => h("p", { class: problem.severity }, sentence(problem))));
    element.showModal();
    go(Math.max(gapAfter(-1), 0));
  }

  slider.addEventListener("input", () => go(slider.valueAsNumber));
  bobs.addEventListener("change", () => go(row));
  element.addEventListener(
    "close",
    () => replaced.length > 0 && tell(`The marks are saved in ${marks.file}`),
  );
  // A button that has just been disabled leaves the focus outside the dialog.
  addEventListener("keydown", (event) => {
    const ways: Record<string, Mark> = {
      ArrowLeft: [-1, 0],
      ArrowRight: [1, 0],
      ArrowUp: [0, -1],
      ArrowDown: [0, 1],
    };
    const way = ways[event.key];
    if (!element.open || !way || event.target === bobs) return;
    event.preventDefault();
    const from = nearestMark();
    if (event.shiftKey && from) change([from[0] + way[0] / 2, from[1] + way[1] / 2]);
    else go(row + way[0]);
  });
  const openOnce = oneAtATime((problems: Problem[]) => open(problems).catch(complain));
  return { element, open: (problems = []) => openOnce(problems) };
}
