// What the reader can take away: a link, and the motion.
import { button, download, h } from "../../web/dom";
import { follow } from "../../web/signal";
import { linkNow } from "../link";
import { type Picks, describe, itemOf, page, say, takeOf } from "../page";
import { detailsOf, hasDetails } from "../sources";
import { chapterNow, failed, moment, sides } from "../state";

async function saveMotion(picks: Picks): Promise<void> {
  const { name, details } = takeOf(picks, chapterNow.value);
  if (details === null) return;
  const words = [
    name || page.title,
    ...describe(picks, (i) => itemOf(page.choices, i).chapters.includes(chapterNow.value)),
  ];
  const stem = words
    .join(" ")
    .match(/[\p{L}\p{N}]+(\.\d+)?/gu)
    ?.join("-")
    .slice(0, 80);
  download(new Blob([(await detailsOf(details)).csv], { type: "text/csv" }), `${stem ?? "motion"}.csv`);
}

function saveButton(side: number): HTMLElement {
  const element = button("", () => saveMotion(itemOf(sides.value, side)).catch(() => (failed.value = true)));
  follow([sides, chapterNow], () => {
    const picks = sides.value[side];
    element.hidden = !picks || !hasDetails;
    element.disabled = !picks || takeOf(picks, chapterNow.value).details === null;
    element.textContent = say("csv") + (sides.value.length > 1 ? ` (${say("version", side + 1)})` : "");
  });
  return element;
}

export function toolsView(): HTMLElement {
  const address = h("input", { type: "text", readonly: true, hidden: true, "aria-label": say("link") });
  const status = h("span", { role: "status" });
  async function share(): Promise<void> {
    address.value = linkNow();
    address.hidden = false;
    address.select();
    address.scrollIntoView({ block: "nearest" });
    await navigator.clipboard.writeText(address.value);
    status.textContent = say("copied");
  }
  follow([sides], () => (address.hidden = true));
  follow([moment, sides], () => status.textContent && (status.textContent = ""));
  // Where a page may not use the clipboard, the link is there to be copied by hand.
  return h(
    "div",
    { class: "tools" },
    button(say("link"), () => share().catch(() => undefined)),
    saveButton(0),
    saveButton(1),
    address,
    status,
  );
}
