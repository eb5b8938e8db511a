import { button, dialog, fill, h, select } from "../../../web/dom";
import { oneAtATime } from "../double_clicks";
import { capitalised } from "../keys";
import { tell } from "../notices";
import { chapterNow, rate } from "../player";
import type { Work } from "../protocol";
import { address, ask, sentence } from "../server";
import { lesson, request } from "../session";
import { Signal } from "../../../web/signal";
import { pause } from "../../../web/time";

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
    fill(outcome, h("p", { class: "error" }, (error as Error).message));
  }

  function showRunning(share: number | null): void {
    renderProgress.value = share;
    options.disabled = start.disabled = share !== null;
    bar.hidden = cancel.hidden = share === null;
    bar.value = share ?? 0;
  }

  async function watch(first: Work): Promise<void> {
    let { render } = first;
    try {
      for (; render && !render.finished; { render } = await ask<Work>("progress")) {
        watched = render.id;
        showRunning(render.progress[1]);
        const task = `${capitalised(render.progress[0] || "starting")}…`;
        if (outcome.textContent !== task) fill(outcome, h("p", { class: "faint" }, task));
        await pause(150);
      }
    } finally {
      showRunning(null);
    }
    if (!render) return;
    const problems = render.problems.map((problem) => h("p", { class: problem.severity }, sentence(problem)));
    const failed = render.problems.some(({ severity }) => severity === "error");
    fill(
      outcome,
      ...(render.video ? resultOf(render.video) : [!failed && h("p", {}, "The render was cancelled.")]),
      ...problems,
    );
    if (!element.open && render !== first.render)
      tell(render.video ? `Wrote ${render.video.file}` : "The render has not finished");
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
