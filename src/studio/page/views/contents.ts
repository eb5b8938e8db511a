// The list of what the chapter at the playhead holds, and the menu that adds to it.
import { button, fill, h, keepingFocus } from "../../../web/dom";
import { holdsThings, sectionAt } from "../keys";
import { chapterNow, frame } from "../player";
import type { Target } from "../protocol";
import {
  identityOf,
  isSame,
  isTable,
  lesson,
  selection,
  tablesIn,
  things,
  valueAt,
  workspace,
} from "../session";
import { Signal, follow } from "../../../web/signal";
import { addChapter, addThing, choose, detailOf, kindName } from "../things";

function addMenu(): HTMLElement {
  const keys =
    sectionAt([])
      ?.keys.filter(holdsThings)
      .sort((a, b) => a.name.localeCompare(b.name)) ?? [];
  const menu = h("div", { class: "menu", hidden: true });
  const opener = button("Add…", () => show(menu.hidden), { "aria-expanded": false });
  const element = h("div", { class: "adder" }, opener, menu);
  function show(open: boolean): void {
    menu.hidden = !open;
    opener.setAttribute("aria-expanded", String(open));
  }
  for (const key of keys) {
    const choice = button(
      "",
      () => {
        opener.focus();
        show(false);
        return key.name === "chapter" ? addChapter() : addThing(key);
      },
      { "data-id": `add ${key.name}` },
    );
    fill(
      choice,
      h("strong", {}, kindName(key.name)),
      h("span", { class: "faint" }, key.help.replace(/(?<=\.) .*/, "")),
    );
    menu.append(choice);
  }
  element.addEventListener("keydown", (event) => {
    const by = { ArrowUp: -2, ArrowDown: 2, ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || menu.hidden) return;
    event.preventDefault();
    const choices = [...menu.querySelectorAll("button")];
    const now = choices.findIndex((choice) => choice === event.target);
    choices[now < 0 ? 0 : now + by]?.focus();
  });
  element.addEventListener("focusout", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && element.contains(relatedTarget))) show(false);
  });
  return element;
}

function entry(target: Target, id: string, kind: string, detail: string): HTMLElement {
  const element = button("", () => choose(target), {
    "data-id": id,
    "data-table": identityOf(target),
    "aria-current": isSame(target, selection.value),
  });
  fill(element, h("span", { class: "kind" }, kind), h("span", { class: "faint" }, detail));
  return h("li", {}, element);
}

/** For a scene that has never loaded, the tables that its text has. */
function writtenEntries(): HTMLElement[] {
  return (sectionAt([])?.keys.filter(holdsThings) ?? []).flatMap(({ name }) => {
    const own = { file: 0, path: [name] };
    const tables = isTable(valueAt(own)) ? [own] : tablesIn(own);
    return tables.map((table, i) => entry(table, `${name} ${i}`, kindName(name), ""));
  });
}

export function contentsView(): HTMLElement {
  const list = h("ul");
  const chapter = new Signal(0);
  follow([frame, workspace], () => (chapter.value = chapterNow()));
  follow([chapter, workspace, selection], () => {
    const own = things().filter((thing) => thing.chapter === chapter.value);
    const files = [...new Set([0, ...own.map(({ file }) => file)])];
    const settings = files.map((file) =>
      entry(
        { file, path: [] },
        `file ${file}`,
        file === 0 && lesson()?.hasChapters ? "Lesson" : "Scene",
        file === 0 ? "settings" : (workspace.value?.files[file]?.name ?? ""),
      ),
    );
    keepingFocus(list, () => {
      fill(
        list,
        ...settings,
        ...(lesson() ? [] : writtenEntries()),
        ...own.map((thing) => entry(thing, thing.id, kindName(thing.kind), detailOf(thing))),
      );
    });
  });
  selection.listen(() => list.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" }));
  return h(
    "section",
    { class: "contents", "aria-label": "Contents" },
    h("header", {}, h("h2", {}, "Contents"), addMenu()),
    list,
  );
}
