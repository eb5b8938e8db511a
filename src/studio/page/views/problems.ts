import { button, fill, h } from "../../../web/dom";
import { findings, problems } from "../findings";
import { drawingFault } from "../pictures";
import { sentence } from "../server";
import { workspace } from "../session";
import { follow } from "../../../web/signal";
import { revealed } from "./editor";
import { textShown } from "./toolbar";

export function problemsView(): HTMLElement {
  const element = h("div", { class: "problems", role: "log", "aria-label": "Errors and warnings" });
  let shown = "";
  follow([workspace, findings, drawingFault], () => {
    const all = problems();
    if (shown === JSON.stringify(all)) return;
    shown = JSON.stringify(all);
    fill(
      element,
      ...all.map((problem) => {
        const [line] = problem.span;
        const file = problem.file === workspace.value?.files[0]?.name ? "Line" : `${problem.file}, line`;
        const reveal = () => {
          textShown.value = true;
          revealed.value = { ...problem };
        };
        return button(`${line > 0 ? `${file} ${line}: ` : ""}${sentence(problem)}`, reveal, {
          class: problem.severity,
        });
      }),
    );
  });
  return element;
}
