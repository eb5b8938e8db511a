import { buffers, steps } from "../buffers";
import { button, h, iconButton, setAttributes } from "../../../web/dom";
import { complain, tell } from "../notices";
import { request, stepHistory, workspace } from "../session";
import type { Actions } from "../shortcuts";
import { follow } from "../../../web/signal";
import { textShown } from "../wording";
import { galleryOpen } from "./gallery";
import { renderProgress } from "./render";

async function revert(): Promise<void> {
  await request("revert", () => ({ versions: buffers.map(({ version }) => version) }));
  tell("The text is as it was saved. Undo brings your edits back.");
}

export function toolbarView(actions: Actions, openMarks: () => void): HTMLElement {
  const name = h("h1");
  const status = h("span", { class: "faint", id: "saved" });
  const undo = iconButton("undo", "Undo (Ctrl+Z)", () => stepHistory("undo"), { "data-repeats": true });
  const redo = iconButton("redo", "Redo (Ctrl+Shift+Z)", () => stepHistory("redo"), { "data-repeats": true });
  const discard = button("Revert", () => revert().catch(complain), {
    class: "quiet",
    title: "Go back to the saved text",
  });
  const text = button("Text", () => (textShown.value = !textShown.value), {
    class: "quiet",
    title: "Show the scene's text",
  });
  const marks = button("Marks…", openMarks, {
    class: "quiet",
    title: "Check and mend the marks on the video",
  });
  const save = button("Save", actions.save, { title: "Save (Ctrl+S)" });
  const render = button("", actions.render, { class: "primary", title: "Render a video (Ctrl+Enter)" });

  follow([workspace, steps, textShown, renderProgress], () => {
    const files = workspace.value?.files ?? [];
    const unsaved = files.some((file) => file.unsaved && file.inUse);
    name.textContent = files[0]?.name ?? "";
    document.title = files[0] ? `${unsaved ? "• " : ""}${files[0].name} – Pendula studio` : "Pendula studio";
    status.textContent = unsaved ? "Not saved" : "Saved";
    discard.hidden = !unsaved || files[0]?.isNew === true;
    marks.hidden = !workspace.value?.lesson?.hasMarks;
    undo.disabled = steps.value.done.length === 0;
    redo.disabled = steps.value.undone.length === 0;
    setAttributes(text, { "aria-pressed": textShown.value });
    render.textContent =
      renderProgress.value === null ? "Render…" : `Rendering ${(100 * renderProgress.value).toFixed(0)}%`;
  });
  return h(
    "header",
    { class: "toolbar" },
    button("Scenes", () => (galleryOpen.value = true), { class: "quiet" }),
    name,
    status,
    discard,
    h("span", { class: "spacer" }),
    undo,
    redo,
    marks,
    text,
    button("Help", actions.help, { class: "quiet", title: "Gestures and keys (?)" }),
    save,
    render,
  );
}
