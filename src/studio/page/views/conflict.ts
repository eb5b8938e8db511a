import { type ArrayChange, diffArrays } from "diff";

import { button, dialog, download, fill, h } from "../../../web/dom";
import { oneAtATime } from "../double_clicks";
import { complain, tell } from "../notices";
import type { OpenFile } from "../protocol";
import { request, workspace } from "../session";
import { follow } from "../../../web/signal";

async function choose(number: number, { name, text, rival }: OpenFile, takeRival: boolean): Promise<void> {
  const { setAside } = await request("settle", () => ({ file: number, rival, takeRival }));
  if (setAside) {
    tell(`The other version is kept as ${setAside.join()}`);
    return;
  }
  download(new Blob([takeRival ? text : (rival ?? "")]), name.replace(/^.*\/|\.toml$/g, "") + "-other.toml");
  tell("The studio could not write a copy of the other version, so it is among your browser's downloads");
}

const settle = oneAtATime((...choice: Parameters<typeof choose>) => choose(...choice).catch(complain));

/** How many lines that are the same in both are shown on each side of a difference. */
const context = 2;

/** The lines of one version. It has a blank line for each that only the other has, so the two stay level. */
function linesOf(changes: ArrayChange<string>[], own: "removed" | "added"): HTMLElement[] {
  const plain = (lines: string[]) => lines.map((line) => h("span", {}, `${line}\n`));
  return changes.flatMap(({ value, added, removed, [own]: isOwn }, i) => {
    if (isOwn) return value.map((line) => h("mark", {}, `${line}\n`));
    if (added === true || removed === true) return plain(value.map(() => ""));
    const [head, tail] = [i > 0 ? context : 0, i < changes.length - 1 ? context : 0];
    if (value.length <= head + tail + 1) return plain(value);
    const gap = h("span", { class: "faint" }, "⋯\n");
    return [...plain(value.slice(0, head)), gap, ...plain(value.slice(value.length - tail))];
  });
}

/** Asks which text to keep, when a file has changed both here and elsewhere. */
export function conflictDialog(): HTMLElement {
  const body = h("div");
  const element = dialog("Which version do you want?", body);
  element.classList.add("wide");

  const update = () => {
    const files = workspace.value?.files ?? [];
    const number = files.findIndex(({ rival }) => rival !== null);
    const file = files[number];
    if (!file) {
      element.close();
      return;
    }
    const changes = diffArrays(file.text.split("\n"), (file.rival ?? "").split("\n"));
    const views = (["removed", "added"] as const).map((own) =>
      h("pre", { tabindex: 0 }, ...linesOf(changes, own)),
    );
    for (const view of views)
      view.addEventListener("scroll", () => views.forEach((other) => (other.scrollTop = view.scrollTop)));
    const side = (title: string, action: string, takeRival: boolean) =>
      h(
        "section",
        {},
        h("h3", {}, title),
        views[Number(takeRival)],
        button(action, () => settle(number, file, takeRival)),
      );
    fill(
      body,
      h(
        "p",
        {},
        `${file.name} has changed on disk, or in another window or studio, while it had unsaved edits here. The version that you do not choose is kept as a copy.`,
      ),
      h(
        "div",
        { class: "sides" },
        side("Here", "Keep mine", false),
        side("Elsewhere", "Take the other", true),
      ),
    );
    if (!element.open) element.showModal();
  };
  // It must be answered.
  element.addEventListener("close", update);
  queueMicrotask(() => follow([workspace], update));
  return element;
}
