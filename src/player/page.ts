// What the page was written with.
import { clockTime } from "../web/time";
import type { Page, Take, Word } from "./protocol";

export const page = JSON.parse(document.getElementById("contents")?.textContent ?? "") as Page;

/** For each choice, the position of a value. */
export type Picks = readonly number[];

export const chapterCount = page.versions[0]?.length ?? 0;

export function itemOf<Item>(list: readonly Item[], position: number): Item {
  const item = list[position];
  if (item === undefined) throw new RangeError(`There is no item ${position}`);
  return item;
}

export function takeOf(picks: Picks, chapter: number): Take {
  const version = page.choices.reduce((sum, { values }, i) => sum * values.length + itemOf(picks, i), 0);
  return itemOf(page.takes, itemOf(itemOf(page.versions, version), chapter));
}

export function frameOf(take: Take, time: number): number {
  return Math.min(Math.floor(time * take.fps + 1e-6), take.frames - 1);
}

export function say(word: Word, value: string | number = ""): string {
  return page.words[word].replace("{}", () => String(value));
}

/** From digits with a decimal point. */
export function localNumber(digits: string): string {
  return digits.replace(".", () => say("decimal_mark")).replaceAll("-", "−");
}

export function localTime(seconds: number, decimals: number): string {
  return localNumber(clockTime(seconds, decimals));
}

/** Such as "Gravity: Moon", for each of these choices. */
export function describe(picks: Picks, wanted: (position: number) => boolean): string[] {
  return page.choices.flatMap(({ label, values }, i) =>
    wanted(i) ? label + say("colon") + itemOf(values, itemOf(picks, i)) : [],
  );
}
