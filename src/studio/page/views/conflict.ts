import { commonEnds } from "../buffers";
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
    const [own, other] = [file.text.split("\n"), (file.rival ?? "").split("\n")];
    const [start, end] = commonEnds(own, other);
    const side = (title: string, lines: string[], rivals: string[], action: string, takeRival: boolean) => {
      const shown = lines.slice(Math.max(0, start - 2), lines.length - Math.max(0, end - 2));
      const shared = new Set(rivals);
      return h(
        "section",
        {},
        h("h3", {}, title),
        h(
          "pre",
          { tabindex: 0 },
          ...shown.map((line) => h(shared.has(line) ? "span" : "mark", {}, `${line}\n`)),
        ),
        button(action, () => settle(number, file, takeRival)),
      );
    };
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
        side("Here", own, other, "Keep mine", false),
        side("Elsewhere", other, own, "Take the other", true),
      ),
    );
    if (!element.open) element.showModal();
  };
  // It must be answered.
  element.addEventListener("close", update);
  queueMicrotask(() => follow([workspace], update));
  return element;
}
