import { commonEnds } from "../buffers";
import { button, dialog, fill, h } from "../dom";
import { complain, tell } from "../notices";
import { request, workspace } from "../session";
import { follow } from "../signal";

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
      const settle = () =>
        request("settle", () => ({ file: number, takeRival })).then(
          ({ setAside = "" }) => tell(`The other version is kept as ${setAside}`),
          complain,
        );
      return h(
        "section",
        {},
        h("h3", {}, title),
        h(
          "pre",
          { tabindex: 0 },
          ...shown.map((line) => h(shared.has(line) ? "span" : "mark", {}, `${line}\n`)),
        ),
        button(action, settle),
      );
    };
    fill(
      body,
      h(
        "p",
        {},
        `${file.name} has changed on disk, or in another window, while it had unsaved edits here. The version that you do not choose is kept as a copy.`,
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
