import { button, fill, h, setAttributes } from "../../web/dom";
import { follow } from "../../web/signal";
import { arrive, seek } from "../actions";
import { chapterCount, say } from "../page";
import type { Cue } from "../protocol";
import { atFrame, leadingTake, moment, sides } from "../state";

interface Line {
  chapter: number;
  cue: Cue;
  element: HTMLElement;
}

export function transcriptView(): HTMLElement {
  const list = h("div", { class: "lines" });
  let lines: Line[] = [];
  let current: Line | undefined;

  function chapterView(chapter: number): HTMLElement {
    const { name, cues, fps } = leadingTake(chapter);
    const own = cues.map((cue) => ({
      chapter,
      cue,
      element: button(cue.text.replaceAll("\n", " "), () =>
        seek(atFrame(chapter, Math.ceil(cue.from * fps))),
      ),
    }));
    lines.push(...own);
    return h(
      "div",
      {},
      chapterCount > 1 &&
        h(
          "h3",
          {},
          button(name, () => arrive(atFrame(chapter, 0))),
        ),
      ...own.map(({ element }) => element),
    );
  }

  follow([sides], () => {
    const { scrollTop } = list;
    lines = [];
    fill(list, ...Array.from({ length: chapterCount }, (_, chapter) => chapterView(chapter)));
    list.scrollTop = scrollTop;
  });
  follow([moment, sides], () => {
    const { chapter, time } = moment.value;
    const line = lines.filter((one) => one.chapter === chapter && one.cue.from <= time).pop();
    if (line === current) return;
    if (current) setAttributes(current.element, { "aria-current": undefined });
    current = line;
    if (!line) return;
    setAttributes(line.element, { "aria-current": true });
    // Only the list moves, and not the page round it.
    list.scrollTop = line.element.offsetTop - list.clientHeight / 3;
  });
  return h(
    "section",
    { class: "transcript card", "aria-label": say("transcript") },
    h("h2", {}, say("transcript")),
    list,
  );
}
