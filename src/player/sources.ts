// The videos and details of a page, each read when it is first needed.
import { h } from "../web/dom";
import { itemOf, page } from "./page";
import type { Details } from "./protocol";

/** The video for browsers that run no script is the first of all, so it is stored only there. */
const plainAddress = document.querySelector("#plain video")?.getAttribute("src") ?? "";

const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

function blobOf(base64: string, type: string): Blob {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Blob([bytes], { type });
}

/** It comes after the script, and is of no more use once it has been read. */
async function takeBlock(id: string): Promise<string> {
  await parsed;
  const block = document.getElementById(id);
  if (!block) throw new Error(`The page has no ${id}`);
  block.remove();
  return block.textContent;
}

function loadBeside(src: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const script = h("script", { src });
    script.addEventListener("load", () => resolve(script.dataset.bytes ?? ""));
    script.addEventListener("error", () => reject(new Error(`${src} is missing`)));
    document.head.append(script);
  });
}

/** One that fails is tried again at the next call. */
function once<Result>(make: (number: number) => Promise<Result>): (number: number) => Promise<Result> {
  const made = new Map<number, Promise<Result>>();
  return (number) => {
    const result = made.get(number) ?? make(number);
    made.set(number, result);
    result.catch(() => made.delete(number));
    return result;
  };
}

export const videoAddress = once(async (number) => {
  if (page.files) return itemOf(page.files.videos, number);
  const base64 =
    number === 0 ? plainAddress.slice(plainAddress.indexOf(",") + 1) : await takeBlock(`video-${number}`);
  return URL.createObjectURL(blobOf(base64, "video/mp4"));
});

/** Safari has had what they need since 16.4. Before that, the page does without them. */
export const hasDetails = "DecompressionStream" in window;

export const detailsOf = once(async (number) => {
  const base64 = await (page.files
    ? loadBeside(itemOf(page.files.details, number))
    : takeBlock(`details-${number}`));
  return (await new Response(
    blobOf(base64, "").stream().pipeThrough(new DecompressionStream("gzip")),
  ).json()) as Details;
});
