import { button, h, setAttributes } from "../../web/dom";
import { follow } from "../../web/signal";
import { arrive, compare, pick } from "../actions";
import { itemOf, page, say } from "../page";
import type { Choice } from "../protocol";
import { atFrame, chapterNow, leadingTake, sides } from "../state";
import { badge } from "./stage";

interface Control {
  element: HTMLElement;
  /** It takes the label. */
  named: HTMLElement;
  show: (value: number) => void;
}

function slider({ values }: Choice, take: (value: number) => void): Control {
  const input = h("input", { type: "range", min: 0, max: values.length - 1 });
  const shown = h("span", { class: "value", "aria-hidden": true });
  // So that the slider keeps its length under the finger.
  shown.style.width = `${Math.min(Math.max(...values.map(({ length }) => length)) + 1, 16)}ch`;
  input.addEventListener("input", () => take(input.valueAsNumber));
  const show = (value: number) => {
    input.valueAsNumber = value;
    shown.textContent = itemOf(values, value);
    input.setAttribute("aria-valuetext", itemOf(values, value));
  };
  return { element: h("div", { class: "slider" }, input, shown), named: input, show };
}

let rows = 0;

function row({ values }: Choice, take: (value: number) => void): Control {
  const name = `row-${++rows}`;
  const inputs = values.map((_, value) => {
    const input = h("input", { type: "radio", name });
    input.addEventListener("change", () => take(value));
    return input;
  });
  const element = h(
    "div",
    { class: "values", role: "radiogroup" },
    ...inputs.map((input, i) => h("label", {}, input, h("span", {}, itemOf(values, i)))),
  );
  return { element, named: element, show: (value) => (itemOf(inputs, value).checked = true) };
}

function sideControl(choice: Choice, position: number, side: number): HTMLElement {
  const control = (choice.isSlider ? slider : row)(choice, (value) => pick(side, position, value));
  const mark = badge(side);
  const element = h("div", { class: "side" }, mark, control.element);
  follow([sides], () => {
    const value = sides.value[side]?.[position];
    const isAlone = sides.value.length === 1;
    element.hidden = value === undefined;
    mark.hidden = isAlone;
    control.named.setAttribute(
      "aria-label",
      isAlone ? choice.label : `${choice.label} (${say("version", side + 1)})`,
    );
    if (value !== undefined) control.show(value);
  });
  return element;
}

function choiceView(choice: Choice, position: number): HTMLElement {
  const chapter = itemOf(choice.chapters, 0);
  const controls = [0, 1].map((side) => sideControl(choice, position, side));
  const go = button(
    say("go_to", leadingTake(chapter).name),
    () => {
      arrive(atFrame(chapter, 0));
      document.getElementById("play")?.focus();
    },
    { class: "elsewhere" },
  );
  const element = h(
    "div",
    { class: "choice" },
    h("div", { class: "name" }, h("h3", {}, choice.label), go),
    ...controls,
  );
  follow([chapterNow], () => element.classList.toggle("idle", !choice.chapters.includes(chapterNow.value)));
  return element;
}

export function choicesView(): HTMLElement | false {
  const choices = page.choices.flatMap((choice, i) =>
    choice.chapters.length > 0 ? choiceView(choice, i) : [],
  );
  const both = button(say("side_by_side"), () => compare(sides.value.length === 1));
  const element = h(
    "section",
    { class: "choices card", "aria-label": say("what_if") },
    h("div", { class: "name" }, h("h2", {}, say("what_if")), both),
    ...choices,
  );
  follow([sides, chapterNow], () => {
    setAttributes(both, { "aria-pressed": sides.value.length > 1 });
    element.classList.toggle(
      "idle",
      sides.value.length === 1 && !page.choices.some(({ chapters }) => chapters.includes(chapterNow.value)),
    );
  });
  return choices.length > 0 && element;
}
