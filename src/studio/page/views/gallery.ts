import { button, fill, h, iconButton } from "../../../web/dom";
import { oneAtATime } from "../double_clicks";
import groups from "../groups.json";
import { capitalised } from "../keys";
import { complain, tell } from "../notices";
import { rate } from "../player";
import type { Gallery } from "../protocol";
import { address, ask } from "../server";
import { request, scene, workspace } from "../session";
import { Signal, follow } from "../../../web/signal";
import { question } from "./question";

export const galleryOpen = new Signal(false);

const openScene = oneAtATime((how: "start" | "resume", which: object) =>
  request(how, () => which).catch(complain),
);

/** It counts the drafts that have been discarded. */
const discarded = new Signal(0);

async function discard(name: string): Promise<void> {
  const note = h("p", {}, "If the scene was ever saved, its file stays as it is.");
  if (!(await question(`Discard the unsaved edits of ${name}?`, note, ["Discard them"]))) return;
  const { setAside = [] } = await request("discard", () => ({ name }));
  if (setAside.length > 0) tell(`A copy is kept as ${setAside.join(" and ")}`);
  discarded.value++;
}

function card({ name, summary }: Gallery["templates"][number]): HTMLElement {
  const element = button("", () => openScene("start", { template: name }), {
    class: "card",
    "data-id": name,
  });
  fill(
    element,
    h("img", { src: address(`${name}.webp`), alt: "" }),
    h("strong", {}, capitalised(name.replaceAll("-", " "))),
    h("span", { class: "faint" }, summary),
  );
  return element;
}

/** The first few, and a button for the rest. */
function shortList(items: HTMLElement[]): HTMLElement {
  const few = 12;
  const more = button(`Show all ${items.length}`, () => {
    fill(list, ...items);
    items[few]?.querySelector("button")?.focus();
  });
  const list = h("div", { class: "scenes" }, ...items.slice(0, few), items.length > few && more);
  return list;
}

function page(
  { scenes, videos, templates }: Gallery,
  track: (video: string) => void,
): (HTMLElement | false)[] {
  const resume = ({ name, unsaved }: Gallery["scenes"][number]) =>
    h(
      "span",
      {},
      button(unsaved ? `${name} (not saved)` : name, () => openScene("resume", { name })),
      unsaved && iconButton("close", `Discard the edits of ${name}`, () => discard(name).catch(complain)),
    );
  return [
    h(
      "header",
      {},
      h("h1", {}, "Choose a scene to start from"),
      workspace.value && button("Back to the scene", () => (galleryOpen.value = false)),
    ),
    scenes.length > 0 && h("section", {}, h("h2", {}, "Carry on with"), shortList(scenes.map(resume))),
    videos.length > 0 &&
      h(
        "section",
        {},
        h("h2", {}, "Track a video of a pendulum"),
        shortList(
          videos.map((name) =>
            h(
              "span",
              {},
              button(name, () => track(name)),
            ),
          ),
        ),
      ),
    ...groups.map(({ title, names }) =>
      h(
        "section",
        {},
        h("h2", {}, title),
        h(
          "div",
          { class: "cards" },
          ...names.flatMap((name) => templates.filter((one) => one.name === name)).map(card),
        ),
      ),
    ),
  ];
}

export function galleryView(track: (video: string) => void): HTMLElement {
  const element = h("main", { class: "gallery" });
  scene.listen(() => (galleryOpen.value = false));
  follow([scene, galleryOpen, discarded], () => {
    element.hidden = workspace.value !== null && !galleryOpen.value;
    if (element.hidden) return;
    rate.value = 0;
    ask<Gallery>("gallery").then((gallery) => fill(element, ...page(gallery, track)), complain);
  });
  return element;
}
