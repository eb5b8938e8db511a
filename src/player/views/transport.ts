import { fill, h, icon, iconButton, percent, select, setAttributes } from "../../web/dom";
import { type Signal, follow } from "../../web/signal";
import { arrive, jumpBack, jumpOn, marks, seek, setPlaying, step } from "../actions";
import { chapterCount, localNumber, localTime, page, say } from "../page";
import type { Word } from "../protocol";
import {
  atFrame,
  audible,
  chapterNow,
  frameNow,
  leadingTake,
  moment,
  momentAt,
  playing,
  presenting,
  secondsOf,
  sides,
  speed,
  startOf,
  subtitled,
} from "../state";

function toggle(picture: Parameters<typeof icon>[0], word: Word, signal: Signal<boolean>): HTMLElement {
  const element = iconButton(picture, say(word), () => (signal.value = !signal.value));
  follow([signal], () => setAttributes(element, { "aria-pressed": signal.value }));
  return element;
}

function scrubber(): HTMLElement {
  const slider = h("input", { type: "range", min: 0, "aria-label": say("position") });
  const ticks = h("div", { class: "ticks" });
  const clock = h("span", { class: "clock" });
  let fps = 1;
  slider.addEventListener("input", () => seek(momentAt(slider.valueAsNumber / fps)));
  follow([sides], () => {
    fps = leadingTake().fps;
    const last = secondsOf(atFrame(chapterCount - 1, Infinity));
    slider.max = String(Math.round(last * fps));
    fill(
      ticks,
      ...marks()
        .slice(1)
        .map(({ at, stop }) => {
          const tick = h("span", { class: stop ? "stop" : "chapter" });
          tick.style.left = percent(secondsOf(at) / last);
          return tick;
        }),
    );
  });
  follow([moment, sides, playing], () => {
    const seconds = secondsOf(atFrame(moment.value.chapter, frameNow()));
    slider.valueAsNumber = Math.round(seconds * fps);
    slider.setAttribute(
      "aria-valuetext",
      playing.value ? localTime(Math.floor(seconds), 0) : localTime(seconds, 2),
    );
    clock.textContent = `${localTime(seconds, 2)} / ${localTime(startOf(chapterCount), 0)}`;
  });
  return h("div", { class: "scrubber" }, h("div", { class: "track" }, ticks, slider), clock);
}

function chapterMenu(): HTMLElement {
  const menu = select(
    Array.from({ length: chapterCount }, (_, i) => [String(i), `${i + 1}. ${leadingTake(i).name}`]),
  );
  setAttributes(menu, { class: "chapters", "aria-label": say("chapter") });
  menu.addEventListener("change", () => arrive(atFrame(menu.selectedIndex, 0)));
  follow([chapterNow], () => (menu.selectedIndex = chapterNow.value));
  return menu;
}

function speedMenu(): HTMLElement {
  const menu = select(["0.1", "0.25", "0.5", "1", "2"].map((rate) => [rate, `${localNumber(rate)}×`]));
  setAttributes(menu, { "aria-label": say("speed"), title: say("speed") });
  menu.value = String(speed.value);
  menu.addEventListener("change", () => (speed.value = Number(menu.value)));
  return menu;
}

export function transportView(hasCues: boolean): HTMLElement {
  const play = iconButton("play", "", () => setPlaying(!playing.value), { class: "primary", id: "play" });
  follow([playing], () => {
    const name = playing.value ? "pause" : "play";
    fill(play, icon(name));
    setAttributes(play, { "aria-label": say(name), title: say(name) });
  });
  const hasMarks = chapterCount > 1 || page.takes.some(({ stops }) => stops.length > 0);
  return h(
    "div",
    { class: "transport" },
    scrubber(),
    h(
      "div",
      { class: "buttons" },
      play,
      hasMarks && iconButton("start", say("back"), jumpBack),
      iconButton("back", say("frame_back"), () => step(-1)),
      iconButton("forward", say("frame_forward"), () => step(1)),
      hasMarks && iconButton("end", say("next"), jumpOn),
      speedMenu(),
    ),
    h(
      "div",
      { class: "buttons settings" },
      chapterCount > 1 && chapterMenu(),
      page.hasSound && toggle("sound", "sound", audible),
      hasCues && toggle("subtitles", "subtitles", subtitled),
      toggle("screen", "present", presenting),
    ),
  );
}
