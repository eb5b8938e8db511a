import { button, dialog, h } from "../../../web/dom";
import { shortcutHelp } from "../shortcuts";

const gestures: [string, string][] = [
  ["Click the picture", "Select what is there, to change it in the fields"],
  ["Drag a bob", "Set its starting angle; with Shift, in steps of 5°"],
  [
    "Drag text, a shape, a plot or an image",
    "Place it; with Ctrl, with no snapping. The corner of a selected box resizes it",
  ],
  ["Click a map", "Start a pendulum there; with Shift, one more"],
  ["Drag a bar, or one of its ends", "Change its times"],
  ["Drag a chapter", "Put it elsewhere among the others"],
  ["Drop a file on the page", "Add an image, a sound, a video or measurements"],
  ["Ctrl and the wheel", "Zoom the timeline"],
];

export function helpDialog(): { element: HTMLElement; open: () => void } {
  const rows = [...gestures, ...shortcutHelp].map(([how, what]) =>
    h("tr", {}, h("th", { scope: "row" }, how), h("td", {}, what)),
  );
  const element = dialog(
    "Gestures and keys",
    h("table", { class: "help" }, ...rows),
    h(
      "footer",
      {},
      button("Close", () => element.close()),
    ),
  );
  return {
    element,
    open: () => element.showModal(),
  };
}
