// The list of what the chapter at the playhead holds, and the menu that adds to it.
import { button, fill, h, keepingFocus } from "../../../web/dom";
import { holdsThings, sectionAt } from "../keys";
import { chapterNow, frame } from "../player";
import type { Target } from "../protocol";
import {
  below,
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
import { addThing } from "../thing_actions";
import { choose, detailOf, kindName } from "../things";
import { plainHelp } from "../wording";
import { menuButton } from "./menu";

function addMenu(): HTMLElement {
  const items = (sectionAt([])?.keys ?? []).filter(holdsThings).map((key) => ({
    id: `add ${key.name}`,
    title: kindName(key.name),
    detail: plainHelp(key).replace(/\. .*/, "."),
    action: () => addThing(key),
  }));
  return menuButton(
    "Add…",
    items.sort((a, b) => a.title.localeCompare(b.title)),
    2,
  );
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

/** For a scene that has had an error since the page was opened, the tables that its text has. */
function writtenEntries(host: Target): HTMLElement[] {
  return (sectionAt([])?.keys.filter(holdsThings) ?? []).flatMap(({ name }) => {
    const own = below(host, name);
    const tables = isTable(valueAt(own)) ? [own] : tablesIn(own);
    return tables.flatMap((table, i) => [
      entry(table, `${name} ${i}`, kindName(name), ""),
      ...(name === "chapter" ? writtenEntries(table) : []),
    ]);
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
        ...(things().length > 0 ? [] : writtenEntries({ file: 0, path: [] })),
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
