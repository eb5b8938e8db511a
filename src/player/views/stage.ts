// The picture, or the two side by side, and the subtitle below.
import { fill, h, icon } from "../../web/dom";
import { follow } from "../../web/signal";
import { advance, setPlaying } from "../actions";
import { describe, itemOf, page, say, takeOf } from "../page";
import { busy, isLooping, screens } from "../playback";
import {
  chapterNow,
  failed,
  leadingTake,
  moment,
  playing,
  presenting,
  sides,
  subtitled,
  waiting,
} from "../state";
import { plotsView } from "./plots";

export function badge(side: number): HTMLElement {
  return h("span", { class: "badge", "aria-hidden": true }, String(side + 1));
}

function sideView(side: number): HTMLElement {
  const takeNow = () => {
    const picks = sides.value[side];
    return picks && takeOf(picks, moment.value.chapter);
  };
  const decks = h("div", { class: "screen", role: "img" }, itemOf(screens, side).element);
  const start = h("span", { class: "start" }, icon("play"));
  const picture = h("div", { class: "picture" }, decks, start, plotsView(takeNow));
  const caption = h("figcaption");
  const element = h("figure", {}, picture, caption);
  decks.addEventListener("click", () => (presenting.value ? advance() : setPlaying(!playing.value)));
  follow([sides, chapterNow], () => {
    const [picks, take] = [sides.value[side], takeNow()];
    element.hidden = !take;
    if (!picks || !take) return;
    const [first = picks, second = picks] = sides.value;
    const differs = (choice: number) => first[choice] !== second[choice];
    element.style.setProperty("--shape", String(take.width / take.height));
    decks.setAttribute("aria-label", [take.name || page.title, ...describe(picks, () => true)].join(". "));
    caption.hidden = sides.value.length === 1;
    fill(caption, badge(side), describe(picks, differs).join(" · "));
  });
  follow([moment, sides, playing, presenting, waiting], () => {
    const { chapter, time } = moment.value;
    start.hidden =
      chapter + time > 0 ||
      playing.value ||
      presenting.value ||
      waiting.value !== null ||
      sides.value.length > 1;
  });
  return element;
}

function subtitleView(): HTMLElement {
  const element = h("p", { class: "subtitle" });
  follow([moment, sides, subtitled, waiting, playing], () => {
    const { time } = moment.value;
    const isSilent = playing.value && isLooping();
    const text = leadingTake()
      .cues.flatMap((cue) => (cue.from <= time && time < cue.to && !isSilent ? cue.text : []))
      .join("\n");
    element.hidden = !subtitled.value;
    if (element.textContent !== text) element.textContent = text;
  });
  return element;
}

export function stageView(hasCues: boolean): HTMLElement {
  const pictures = h("div", { class: "pictures" }, sideView(0), sideView(1));
  const failure = h("p", { class: "failure", role: "alert" });
  const element = h("div", { class: "stage" }, pictures, hasCues && subtitleView(), failure);
  follow([sides], () => pictures.classList.toggle("two", sides.value.length > 1));
  follow([subtitled], () => element.classList.toggle("subtitled", hasCues && subtitled.value));
  follow([busy], () => pictures.setAttribute("aria-busy", String(busy.value)));
  follow([failed], () => (failure.textContent = failed.value ? say("failed") : ""));
  return element;
}
