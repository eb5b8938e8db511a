import { button, dialog, h } from "../../../web/dom";
import { complain } from "../notices";
import { request, workspace } from "../session";

/** Saving asks for a name only if the scene has never been saved. `askToReplace` tells whether it had to. */
export function saveDialog(askToReplace: () => boolean): { element: HTMLElement; save: () => void } {
  const name = h("input", { type: "text", required: true, spellcheck: "false" });
  const fault = h("p", { class: "error", role: "alert" });
  const form = h(
    "form",
    {},
    h("label", { class: "row" }, "File name", name),
    h("p", { class: "faint" }, "It goes in the folder in which the studio was started."),
    fault,
    h(
      "footer",
      {},
      button("Cancel", () => element.close()),
      h("button", { class: "primary" }, "Save"),
    ),
  );
  const element = dialog("Save the scene", form);
  const send = (body: object) =>
    request("save", () => body).catch(async (error: unknown) => {
      // Saving may have been the first to see the change on disk.
      await request("state");
      if (!askToReplace()) throw error;
    });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ name: name.value.trim() }).then(
      () => element.close(),
      (error: unknown) => (fault.textContent = (error as Error).message),
    );
  });

  const save = () => {
    const scene = workspace.value?.files[0];
    if (!scene?.isNew) {
      send({}).catch(complain);
      return;
    }
    name.value = scene.name;
    fault.textContent = "";
    element.showModal();
    name.setSelectionRange(0, scene.name.lastIndexOf("."));
  };
  return { element, save };
}
