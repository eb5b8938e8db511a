// The text of the open files.
import CodeMirror from "codemirror";
import "codemirror/addon/comment/comment";
import "codemirror/addon/edit/closebrackets";
import "codemirror/addon/edit/matchbrackets";
import "codemirror/addon/search/search";
import "codemirror/mode/toml/toml";

import { buffers, travelled } from "../buffers";
import { complete } from "../completion";
import { button, fill, h, keepingFocus } from "../../../web/dom";
import { findings, problems } from "../findings";
import { drawingFault } from "../pictures";
import type { Problem } from "../protocol";
import { connected, sentence } from "../server";
import { scene, select, selection, stepHistory, things, workspace } from "../session";
import { Signal, follow } from "../../../web/signal";
import { thingAt } from "../things";

/** The problem that the cursor should go to. */
export const revealed = new Signal<Problem | null>(null);

function fileOf(problem: Problem): number {
  return problem.span[0] > 0
    ? (workspace.value?.files.findIndex(({ name }) => name === problem.file) ?? -1)
    : -1;
}

/** The server counts characters, and CodeMirror counts UTF-16. A place with no length takes in what is beside it. */
function rangeOf(
  doc: CodeMirror.Doc,
  [line, column, endLine, endColumn]: Problem["span"],
): [CodeMirror.Position, CodeMirror.Position] {
  const position = (row: number, characters: number) => {
    const own = Math.min(row - 1, doc.lastLine());
    return CodeMirror.Pos(
      own,
      Array.from(doc.getLine(own))
        .slice(0, characters - 1)
        .join("").length,
    );
  };
  const [from, to] = [position(line, column), position(endLine, endColumn)];
  if (CodeMirror.cmpPos(from, to) < 0) return [from, to];
  const text = doc.getLine(from.line);
  const start = from.ch < text.length ? from.ch : Math.max(0, text.search(/\S+\s*$/));
  return [CodeMirror.Pos(from.line, start), CodeMirror.Pos(from.line, text.length)];
}

function underlineProblems(): void {
  let marks: CodeMirror.TextMarker[] = [];
  follow([workspace, findings, drawingFault], () => {
    for (const mark of marks) mark.clear();
    marks = problems().flatMap((problem) => {
      const doc = buffers[fileOf(problem)]?.doc;
      return (
        doc?.markText(...rangeOf(doc, problem.span), {
          className: `underline ${problem.severity}`,
          attributes: { title: sentence(problem) },
        }) ?? []
      );
    });
  });
}

/** The selection's lines are lit, and putting the cursor in a thing selects it. */
function followSelection(editor: CodeMirror.Editor, shown: Signal<number>): void {
  let lit: CodeMirror.LineHandle[] = [];
  follow([selection, workspace, shown], () => {
    if (workspace.value?.broken) return;
    const thing = thingAt(selection.value);
    editor.operation(() => {
      for (const line of lit) editor.removeLineClass(line, "gutter", "lit");
      lit = [];
      if (thing?.file === shown.value)
        editor.eachLine(thing.line - 1, thing.lastLine, (line) =>
          lit.push(editor.addLineClass(line, "gutter", "lit")),
        );
    });
  });
  selection.listen(() => {
    if (editor.hasFocus()) return;
    const thing = thingAt(selection.value);
    shown.value = selection.value.file;
    if (thing)
      editor.scrollIntoView(
        {
          from: CodeMirror.Pos(thing.line - 1, 0),
          to: CodeMirror.Pos(Math.min(thing.lastLine, thing.line + 8) - 1, 0),
        },
        40,
      );
  });
  editor.on("cursorActivity", () => {
    if (!editor.hasFocus() || workspace.value?.broken || buffers[shown.value]?.synced !== editor.getValue())
      return;
    const line = editor.getCursor().line + 1;
    const around = things().filter(
      (thing) => thing.file === shown.value && thing.line <= line && line <= thing.lastLine,
    );
    select(around.sort((a, b) => b.line - a.line)[0] ?? { file: shown.value, path: [] });
  });
}

export function editorView(): HTMLElement {
  const holder = h("div", { class: "code" });
  const tabs = h("div", { class: "tabs" });
  const shown = new Signal(0);
  const showHints = (): void => editor.showHint({ hint: complete, completeSingle: false });
  const editor: CodeMirror.Editor = CodeMirror(holder, {
    lineNumbers: true,
    lineWrapping: true,
    matchBrackets: true,
    autoCloseBrackets: true,
    undoDepth: Infinity,
    dragDrop: false,
    screenReaderLabel: "The scene's text",
    extraKeys: {
      Tab: false,
      "Shift-Tab": false,
      "Ctrl-Space": showHints,
      "Ctrl-F": "findPersistent",
      "Ctrl-/": () => editor.toggleComment({ lineComment: "#" }),
    },
  });
  for (const direction of ["undo", "redo"] as const)
    CodeMirror.commands[direction] = () => stepHistory(direction);
  Object.assign(CodeMirror.commands, { undoSelection: () => undefined, redoSelection: () => undefined });
  editor.on("inputRead", (_, { origin, text }) => {
    if (origin === "+input" && /^[a-z_.]$/i.test(text.join("\n"))) showHints();
  });
  new ResizeObserver(() => editor.refresh()).observe(holder);

  scene.listen(() => (shown.value = 0));
  travelled.listen(() => (shown.value = travelled.value.file));
  follow([workspace, shown], () => {
    const files = [...(workspace.value?.files.entries() ?? [])].filter(([, file]) => file.inUse);
    const doc = (buffers[shown.value] ?? buffers[0])?.doc;
    if (doc && doc !== editor.getDoc()) editor.swapDoc(doc);
    tabs.hidden = files.length < 2;
    keepingFocus(tabs, () => {
      fill(
        tabs,
        ...files.map(([number, { name, unsaved }]) =>
          button(`${unsaved ? "• " : ""}${name.replace(/^.*\//, "")}`, () => (shown.value = number), {
            class: "quiet",
            title: name,
            "data-id": name,
            "aria-pressed": number === shown.value,
          }),
        ),
      );
    });
  });
  follow([connected], () => editor.setOption("readOnly", !connected.value));
  revealed.listen(() => {
    const problem = revealed.value;
    if (!problem || fileOf(problem) < 0) return;
    shown.value = fileOf(problem);
    editor.focus();
    editor.setSelection(...rangeOf(editor.getDoc(), problem.span));
  });
  underlineProblems();
  followSelection(editor, shown);
  return h("section", { class: "editor", "aria-label": "Text" }, tabs, holder);
}
