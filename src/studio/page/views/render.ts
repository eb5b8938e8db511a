import { button, dialog, fill, h, select } from "../../../web/dom";
import { oneAtATime } from "../double_clicks";
import { capitalised } from "../keys";
import { complain, tell } from "../notices";
import { chapterNow, rate } from "../player";
import type { RenderJob, Work } from "../protocol";
import { address, ask, sentence } from "../server";
import { lesson, request, scene, workspace } from "../session";
import { Signal, follow } from "../../../web/signal";
import { pause } from "../../../web/time";
import { forTheUser } from "../wording";

/** Null while no render is running. */
export const renderProgress = new Signal<number | null>(null);

let results = 0;

function resultOf({
  file,
  bytes,
  seconds,
}: {
  file: string;
  bytes: number;
  seconds: number;
}): (HTMLElement | false)[] {
  const source = `${address("video")}&render=${++results}`;
  const size = bytes < 1e6 ? `${(bytes / 1e3).toFixed(0)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
  return [
    file.endsWith(".gif") && h("img", { src: source, alt: "The rendered clip" }),
    /\.(mp4|webm)$/.test(file) &&
      h("video", { src: source, controls: true, "aria-label": "The rendered video" }),
    h(
      "p",
      {},
      `Wrote ${file}, ${size}, in ${seconds.toFixed(1)} s. `,
      h("a", { href: source, download: file.split("/").pop() }, "Save a copy"),
    ),
  ];
}

function failure(reason: string): HTMLElement {
  return h("p", { class: "error failure" }, h("strong", {}, "The render failed. "), forTheUser(reason));
}

export function renderDialog(): { element: HTMLElement; open: () => void } {
  const format = select([
    ["mp4", "MP4"],
    ["webm", "WebM"],
    ["mov", "ProRes, for editing"],
    ["gif", "GIF, with no sound"],
    ["html", "A page for a class, with its choices and stops"],
  ]);
  const side = select([
    ["", ""],
    ["480", "480p"],
    ["720", "720p"],
    ["1080", "1080p"],
    ["1440", "1440p"],
    ["2160", "2160p (4K)"],
  ]);
  const effort = select([
    ["normal", "Normal"],
    ["draft", "Draft, the quickest"],
    ["best", "Best"],
  ]);
  const part = select([
    ["", "The whole lesson"],
    ["chapter", ""],
  ]);
  const transparent = h("input", { type: "checkbox", disabled: true });
  const partRow = h("label", { class: "row" }, "Part", part);
  const options = h(
    "fieldset",
    { class: "options" },
    h("label", { class: "row" }, "Format", format),
    h("label", { class: "row" }, "Size", side),
    h("label", { class: "row" }, "Quality", effort),
    partRow,
    h("label", { class: "row" }, "Clear background", transparent),
  );
  const bar = h("progress", { "aria-label": "Progress", hidden: true });
  const outcome = h("div", { class: "outcome", role: "status" });
  const outdated = h(
    "p",
    { class: "warning outdated", hidden: true },
    "The scene has changed since this was rendered.",
  );
  /** The render whose outcome is shown. */
  const finished = new Signal<RenderJob | null>(null);
  let watched = 0;
  const cancel = button("Cancel the render", () => ask("cancel", { render: watched }).catch(fail), {
    hidden: true,
  });
  const start = button(
    "Render",
    oneAtATime(() => begin().catch(fail)),
    { class: "primary", autofocus: true },
  );
  const element = dialog(
    "Render",
    options,
    bar,
    outcome,
    outdated,
    h(
      "footer",
      {},
      // No button ever comes to stand where another has just been pressed.
      cancel,
      button("Close", () => element.close()),
      start,
    ),
  );

  function fail(error: unknown): void {
    finished.value = null;
    fill(outcome, failure((error as Error).message));
  }

  function showRunning(share: number | null): void {
    renderProgress.value = share;
    options.disabled = start.disabled = share !== null;
    bar.hidden = cancel.hidden = share === null;
    if (share) bar.value = share;
    else bar.removeAttribute("value");
  }

  async function watch(first: Work): Promise<void> {
    let { render } = first;
    let share = 0;
    finished.value = null;
    try {
      for (; render && !render.finished; { render } = await ask<Work>("progress")) {
        watched = render.id;
        // Each chapter has its own preparations, and only the frames count for the whole.
        if (render.progress[0] === "rendering") share = Math.max(share, render.progress[1]);
        showRunning(share);
        const task = `${capitalised(render.progress[0] || "starting")}…`;
        if (outcome.textContent !== task) fill(outcome, h("p", { class: "faint" }, task));
        await pause(150);
      }
    } finally {
      showRunning(null);
    }
    if (!render) return;
    const error = render.problems.find(({ severity }) => severity === "error");
    const others = render.problems.filter((problem) => problem !== error);
    fill(
      outcome,
      ...(render.video
        ? resultOf(render.video)
        : [error ? failure(sentence(error)) : h("p", {}, "The render was cancelled.")]),
      ...others.map((problem) => h("p", { class: problem.severity }, forTheUser(sentence(problem)))),
    );
    finished.value = render;
    if (element.open || render === first.render) return;
    if (error) complain(`The render failed. ${sentence(error)}`);
    else tell(render.video ? `Wrote ${render.video.file}` : "The render was cancelled");
  }

  async function begin(): Promise<void> {
    // So that the server has all that was typed.
    await request("state");
    await watch(
      await ask<Work>("render", {
        format: format.value,
        effort: effort.value,
        transparent: transparent.checked && !transparent.disabled,
        side: side.value ? Number(side.value) : undefined,
        chapter: part.value ? chapterNow() : undefined,
      }),
    );
  }

  format.addEventListener("change", () => (transparent.disabled = !["webm", "mov"].includes(format.value)));
  element.addEventListener("close", () => outcome.querySelector("video")?.pause());
  follow([finished, scene, workspace], () => {
    const render = finished.value;
    const isOfAnother = render !== null && render.of.scene !== scene.value;
    if (isOfAnother) fill(outcome);
    outdated.hidden =
      !render?.video ||
      isOfAnother ||
      (render.of.revision === workspace.value?.revision && !workspace.value.broken);
  });
  scene.listen(() => renderProgress.value === null && fill(outcome));
  ask<Work>("progress").then(watch).catch(fail);

  const open = () => {
    const own = lesson();
    rate.value = 0;
    fill(side.options[0] ?? side, own ? `The scene's, ${own.width}×${own.height}` : "The scene's");
    fill(part.options[1] ?? part, `Only “${own?.chapters[chapterNow()]?.name ?? ""}”`);
    partRow.hidden = !own?.hasChapters;
    element.showModal();
  };
  return { element, open };
}
