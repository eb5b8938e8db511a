import { button, dialog, fill, h } from "../../../web/dom";
import { complain, tell } from "../notices";
import { request, workspace } from "../session";

/** Asks before Save replaces a change on disk that the studio cannot read, and so cannot show. */
export function replaceDialog(): { element: HTMLElement; askIfNeeded: () => boolean } {
  const body = h("div");
  let replace: string[] = [];
  const save = () => {
    element.close();
    request("save", () => ({ replace })).then(({ setAside = [] }) => {
      if (setAside.length > 0) tell(`The other version is kept as ${setAside.join(" and ")}`);
    }, complain);
  };
  const element = dialog(
    "Replace the file on disk?",
    body,
    h("p", {}, "If you replace it, it is kept as a copy. If you leave it, your edits stay here, unsaved."),
    h(
      "footer",
      {},
      button("Leave it", () => element.close(), { autofocus: true }),
      button("Replace it", save),
    ),
  );

  const askIfNeeded = () => {
    const files = (workspace.value?.files ?? []).flatMap(({ name, unsaved, inUse, unreadable }) =>
      unsaved && inUse && unreadable ? [{ name, ...unreadable }] : [],
    );
    if (files.length === 0) return false;
    replace = files.map(({ id }) => id);
    fill(
      body,
      ...files.map(({ name, reason }) =>
        h("p", {}, `Another program has changed ${name}, and the studio cannot read it: ${reason}.`),
      ),
    );
    element.showModal();
    return true;
  };
  return { element, askIfNeeded };
}
