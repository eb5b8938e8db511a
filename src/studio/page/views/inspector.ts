// The fields of the selected table.
import { button, fill, h } from "../../../web/dom";
import { carriedFrom } from "../fields/inheritance";
import { commitName } from "../fields/name";
import { tableFields } from "../fields/table";
import { keyAt } from "../keys";
import { frame } from "../player";
import type { Target } from "../protocol";
import { lesson, scene, select, selection, workspace } from "../session";
import { follow } from "../../../web/signal";
import { canDuplicate, canRemove, copy, moveChapter, remove } from "../thing_actions";
import { kindName, pendulumKindAt, thingAt } from "../things";
import { recordButton } from "./recorder";

/**
 * If the control that has the focus goes away, its successor in the same field takes it, or else the nearest part
 * that is left. No other control does, since a key that was meant for the playhead would change its value.
 */
function keepFocusNear(holder: HTMLElement): void {
  let chain: HTMLElement[] = [];
  addEventListener("pointerdown", () => (chain = []), true);
  for (const name of ["focusin", "click"]) {
    addEventListener(name, (event) => {
      const path = event.composedPath();
      chain = path.slice(0, path.indexOf(holder) + 1) as HTMLElement[];
    });
  }
  new MutationObserver(() => {
    const control = chain.find((one) => one.matches("input, textarea, select, button, summary"));
    const isUsable = (one: HTMLElement) => one.isConnected && !one.matches(":disabled");
    const part = control && !isUsable(control) && chain.slice(chain.indexOf(control)).find(isUsable);
    if (!part) return;
    const label = CSS.escape(control.getAttribute("aria-label") ?? "");
    const successor = part.closest(".field")?.querySelector<HTMLElement>(`[aria-label="${label}"]:enabled`);
    if (!successor) part.tabIndex = -1;
    (successor ?? part).focus({ preventScroll: true });
  }).observe(holder, { subtree: true, childList: true, attributeFilter: ["disabled"] });
}

function actionsFor(target: Target): HTMLElement {
  const kind = thingAt(target)?.kind;
  const repeats = { "data-repeats": true };
  return h(
    "div",
    { class: "actions" },
    canDuplicate(target) &&
      button("Duplicate", () => copy(target, "duplicate"), { title: "Add a copy (Ctrl+D)" }),
    kind === "pendulum" &&
      button("Add a twin", () => copy(target, "twin"), { title: "One like it that starts a tiny way off" }),
    kind === "chapter" && button("Move earlier", () => moveChapter(target, (now) => now - 1), repeats),
    kind === "chapter" && button("Move later", () => moveChapter(target, (now) => now + 1), repeats),
  );
}

export function inspectorView(): HTMLElement {
  const header = h("header");
  const body = h("fieldset", { class: "fields" });
  const carried = h("p", { class: "faint carried" });
  let update: () => void = () => undefined;
  let wasLesson = false;
  let builtFor: number | undefined;

  const rebuild = () => {
    commitName();
    const target = selection.value;
    const kind = keyAt(target.path)?.section;
    builtFor = pendulumKindAt(target);
    const fields = tableFields(target);
    update = fields.update;
    fill(body, actionsFor(target), carried, fields.element);
    body.scrollTop = 0;
    const owners = target.path.map((_, length) => ({
      file: target.file,
      path: target.path.slice(0, length),
    }));
    const owner = thingAt(target) ? undefined : (owners.filter(thingAt).pop() ?? owners[0]);
    fill(
      header,
      h("h2", {}, kind ? kindName(kind) : target.file === 0 && lesson()?.hasChapters ? "Lesson" : "Scene"),
      owner && button("Back", () => select(owner), { class: "quiet" }),
      kind === "say" && recordButton(target),
      canRemove(target) &&
        button("Remove", () => remove(target), { class: "quiet", title: "Remove it (Delete)" }),
    );
  };
  follow([selection, scene], rebuild);
  follow([workspace], () => {
    // While the text is not TOML, the fields keep their values.
    body.disabled = !workspace.value?.files[selection.value.file]?.values;
    const isLesson = lesson()?.hasChapters === true;
    if (wasLesson !== isLesson || (pendulumKindAt(selection.value) ?? builtFor) !== builtFor) rebuild();
    wasLesson = isLesson;
    if (!body.disabled) update();
  });
  follow([selection, workspace, frame], () => {
    const origin = carriedFrom(selection.value);
    const words = origin ? `It is carried on from ${origin}. A change here is a change there too.` : "";
    if (carried.textContent !== words) carried.textContent = words;
  });
  const element = h("section", { class: "inspector", "aria-label": "Fields" }, header, body);
  keepFocusNear(element);
  return element;
}
