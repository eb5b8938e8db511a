// A name is applied once it is whole. Other tables follow it, and a name on the way to it may be another thing's.
import { h } from "../../../web/dom";
import type { Target } from "../protocol";
import { edit, scene } from "../session";
import { defaultOf } from "../wording";
import { type Field, type Slot, asText, editFor } from "./field";

/** The box whose text has been typed but not applied. */
let typing: { box: HTMLElement; commit: () => void } | undefined;

export function hasUncommittedName(): boolean {
  return typing !== undefined;
}

export function commitName(): void {
  typing?.commit();
}

// A click can take the box away before it hears that it has been left.
addEventListener("pointerdown", ({ target }) => target === typing?.box || commitName(), true);
addEventListener("beforeunload", (event) => typing && event.preventDefault());

export function nameField(target: Target, slot: Slot): Field {
  const box = h("input", {
    type: "text",
    spellcheck: "false",
    "aria-label": slot.label,
    placeholder: defaultOf(slot.key),
  });
  const madeFor = scene.value;
  let unanswered = 0;
  const update = () => {
    if (typing?.box !== box && unanswered === 0) box.value = asText(slot.value());
  };
  const commit = () => {
    if (typing?.box !== box) return;
    typing = undefined;
    if (scene.value !== madeFor) return;
    unanswered++;
    void edit(target.file, [editFor(target, box.value.trim() || undefined)]).then(() => {
      unanswered--;
      update();
    });
  };
  box.addEventListener("input", () => {
    typing = unanswered > 0 || box.value !== asText(slot.value()) ? { box, commit } : undefined;
  });
  for (const name of ["change", "blur"]) box.addEventListener(name, commit);
  return { element: h("div", { class: "control" }, box), update };
}
