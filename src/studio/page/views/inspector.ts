// The fields of the selected table.
import { button, fill, h } from "../dom";
import { tableFields } from "../fields/table";
import { keyAt } from "../keys";
import { lesson, scene, select, selection, workspace } from "../session";
import { follow } from "../signal";
import { canRemove, kindName, removeSelection, thingAt } from "../things";

export function inspectorView(): HTMLElement {
  const header = h("header");
  const body = h("fieldset", { class: "fields" });
  let update: () => void = () => undefined;
  let wasLesson = false;

  const rebuild = () => {
    const target = selection.value;
    const kind = keyAt(target.path)?.section;
    const fields = tableFields(target);
    update = fields.update;
    fill(body, fields.element);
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
      canRemove(target) && button("Remove", removeSelection, { class: "quiet", title: "Remove it (Delete)" }),
    );
  };
  follow([selection, scene], rebuild);
  follow([workspace], () => {
    // While the text is not TOML, the fields keep their values.
    body.disabled = !workspace.value?.files[selection.value.file]?.values;
    const isLesson = lesson()?.hasChapters === true;
    if (wasLesson !== isLesson) rebuild();
    wasLesson = isLesson;
    if (!body.disabled) update();
  });
  return h("section", { class: "inspector", "aria-label": "Fields" }, header, body);
}
