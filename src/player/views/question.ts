import { button, fill, h, setAttributes } from "../../web/dom";
import { follow } from "../../web/signal";
import { goOn } from "../actions";
import { say } from "../page";
import type { Stop } from "../protocol";
import { presenting, waiting } from "../state";

/** By their stops. They are kept nowhere else, and go with the page. */
const chosen = new Map<number, number>();

function answersOf({ id, answers }: Stop): HTMLElement {
  const reply = h("p", { class: "reply", role: "status" });
  const buttons = answers.map(({ text }, i) =>
    button(text, () => {
      chosen.set(id, i);
      update();
    }),
  );
  function update(): void {
    const answer = answers[chosen.get(id) ?? -1];
    for (const [i, one] of buttons.entries()) setAttributes(one, { "aria-pressed": answers[i] === answer });
    const verdict = answer && answers.some(({ isRight }) => isRight) && (answer.isRight ? "right" : "wrong");
    fill(reply, verdict && h("strong", { class: verdict }, `${say(verdict)} `), answer?.reply);
  }
  update();
  return h("div", { class: "answers" }, ...buttons, reply);
}

export function questionView(): HTMLElement {
  const element = h("section", { class: "question card", tabindex: -1, hidden: true });
  let shown = "";
  follow([waiting, presenting], () => {
    // A speaker needs no button to go on.
    const stop =
      waiting.value && (waiting.value.question || (!presenting.value && waiting.value.id >= 0))
        ? waiting.value
        : null;
    const words = stop ? JSON.stringify([stop.id, stop.question, stop.answers]) : "";
    if (words === shown) return;
    const isNew = !shown.startsWith(`[${stop?.id ?? ""},`);
    shown = words;
    if (!stop && element.contains(document.activeElement))
      document.getElementById(presenting.value ? "player" : "play")?.focus({ preventScroll: true });
    element.hidden = !stop;
    if (!stop) return;
    element.setAttribute("aria-label", stop.question || say("continue"));
    fill(
      element,
      stop.question && h("h2", {}, stop.question),
      answersOf(stop),
      button(say("continue"), goOn, { class: "primary" }),
    );
    if (!isNew) return;
    element.focus({ preventScroll: true });
    element.scrollIntoView({ block: "nearest" });
  });
  return element;
}
