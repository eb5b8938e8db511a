import { button, fill, h } from "../../../web/dom";
import { follow } from "../../../web/signal";
import { findings, problems } from "../findings";
import { holdsThings, keyAt } from "../keys";
import { drawingFault } from "../pictures";
import type { Problem, Target, Thing } from "../protocol";
import { sentence } from "../server";
import { isTable, things, valueAt, workspace } from "../session";
import { choose } from "../things";
import { forTheUser, textShown } from "../wording";
import { revealed } from "./editor";

/** The innermost. */
function thingWith({ file, span: [line] }: Problem): Thing | undefined {
  return things()
    .filter(
      (thing) =>
        workspace.value?.files[thing.file]?.name === file && thing.line <= line && line <= thing.lastLine,
    )
    .sort((a, b) => b.line - a.line)[0];
}

/** The innermost table round a value that has an entry in the contents. */
function tableAround({ file, path }: Target): Target {
  const key = keyAt(path);
  const isListed = path.length === 0 || (key && holdsThings(key) && isTable(valueAt({ file, path })));
  return isListed ? { file, path } : tableAround({ file, path: path.slice(0, -1) });
}

function entry(problem: Problem): HTMLElement {
  const [line] = problem.span;
  const file = problem.file === workspace.value?.files[0]?.name ? "Line" : `${problem.file}, line`;
  const reveal = () => {
    const thing = problem.target ? tableAround(problem.target) : thingWith(problem);
    // What is not TOML can be mended only in the text.
    if (workspace.value?.files.some(({ values }) => !values)) textShown.value = true;
    if (textShown.value) revealed.value = { ...problem };
    else choose(thing ?? { file: 0, path: [] });
  };
  const place = line > 0 && textShown.value ? `${file} ${line}: ` : "";
  return button(place + forTheUser(sentence(problem)), reveal, { class: problem.severity });
}

export function problemsView(): HTMLElement {
  const element = h("div", { class: "problems", role: "log", "aria-label": "Errors and warnings" });
  let shown = "";
  follow([workspace, findings, drawingFault, textShown], () => {
    const all = problems();
    const wanted = JSON.stringify([all, textShown.value]);
    if (shown !== wanted) fill(element, ...all.map(entry));
    shown = wanted;
  });
  return element;
}
