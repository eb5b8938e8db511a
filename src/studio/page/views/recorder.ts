// Records a line of the script from the microphone.
import { button } from "../../../web/dom";
import { complain, tell } from "../notices";
import { rate } from "../player";
import type { Target } from "../protocol";
import { ask, base64Of } from "../server";
import { below, edit, isSame, selection } from "../session";
import { thingAt } from "../things";

/** The server takes only so much at once, which at this rate is more than the longest line. */
const bitsPerSecond = 72_000;
const longestSeconds = 590;

let running: { line: Target; stop: () => void } | undefined;
let shown: { line: Target; element: HTMLButtonElement } | undefined;

function show(): void {
  const isOn = running !== undefined && shown !== undefined && isSame(running.line, shown.line);
  shown?.element.replaceChildren(isOn ? "Stop recording" : "Record");
  shown?.element.classList.toggle("recording", isOn);
}

async function keep(line: Target, sound: Blob): Promise<void> {
  const encoded = await base64Of(sound);
  const thing = thingAt(line);
  if (!thing)
    throw new Error("The recording was not kept, since its line has gone or the scene has an error");
  const suffix = sound.type.includes("ogg") ? ".ogg" : sound.type.includes("mp4") ? ".m4a" : ".webm";
  const name = await ask<string>("record", {
    chapter: thing.chapter,
    number: thing.number,
    suffix,
    sound: encoded,
  });
  tell(`Recorded as ${name}`);
  // It stays the line's recording even if it is too long for its chapter, which the scene's error then says.
  await edit(line.file, [{ do: "set", path: below(line, "file").path, value: name }], { careful: false });
}

async function record(line: Target): Promise<void> {
  rate.value = 0;
  const microphone = await navigator.mediaDevices
    .getUserMedia({ audio: { echoCancellation: false, autoGainControl: false } })
    .catch(() => {
      throw new Error("The microphone cannot be used; connect one, and allow this page to use it");
    });
  const recorder = new MediaRecorder(microphone, { audioBitsPerSecond: bitsPerSecond });
  const stop = () => recorder.stop();
  const limit = setTimeout(stop, 1000 * longestSeconds);
  recorder.addEventListener("dataavailable", ({ data }) => {
    clearTimeout(limit);
    for (const track of microphone.getTracks()) track.stop();
    running = undefined;
    show();
    keep(line, data).catch(complain);
  });
  running?.stop();
  recorder.start();
  running = { line, stop };
  show();
}

// Its button goes with the selection, so a recording ends with that.
selection.listen(() => {
  if (running && !isSame(running.line, selection.value)) running.stop();
});

export function recordButton(line: Target): HTMLElement {
  const element = button("", () => (running ? running.stop() : record(line).catch(complain)), {
    title: "Read the line aloud. The silence before and after it is left out.",
  });
  shown = { line, element };
  show();
  return element;
}
