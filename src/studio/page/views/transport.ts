import { button, download, fill, h, icon, iconButton, setAttributes } from "../../../web/dom";
import { complain } from "../notices";
import { fps, frame, lastFrame, looping, rate, seek, step, togglePlay } from "../player";
import { post } from "../server";
import { lesson, request, workspace } from "../session";
import { follow } from "../../../web/signal";
import { clockTime } from "../../../web/time";
import { muted } from "../sound";
import { menuButton } from "./menu";
import { fullSize } from "./stage";

async function saveFrame(format: string): Promise<void> {
  await request("state");
  const stem = workspace.value?.files[0]?.name.replace(/^.*\/|\.[^.]*$/g, "") ?? "frame";
  const name = `${stem}-${(frame.value / fps()).toFixed(2)}s.${format}`;
  const blob = await (await post("still", { frame: frame.value, format }))?.blob();
  if (blob) download(blob, name);
}

export function transportView(): HTMLElement {
  const play = iconButton("play", "", togglePlay);
  const loop = iconButton("loop", "Loop", () => (looping.value = !looping.value));
  const sound = iconButton("sound", "Sound (M)", () => (muted.value = !muted.value));
  const pixels = button("1:1", () => (fullSize.value = !fullSize.value), {
    class: "quiet",
    title: "Show the video's own pixels",
  });
  const time = h("span", { class: "time", id: "time" });
  const still = menuButton(
    "Save frame",
    ["png", "svg", "pdf"].map((format) => ({
      id: format,
      title: `As ${format.toUpperCase()}`,
      action: () => saveFrame(format).catch(complain),
    })),
    1,
  );

  follow([frame, workspace, rate], () => {
    const speed = rate.value === 0 || rate.value === 1 ? "" : `  ×${rate.value}`;
    time.textContent = `${clockTime(frame.value / fps())} / ${clockTime((lastFrame() + 1) / fps())}${speed}`;
  });
  follow([rate, looping, muted, workspace, fullSize], () => {
    const label = rate.value === 0 ? "Play (Space)" : "Pause (Space)";
    if (play.title !== label) fill(play, icon(rate.value === 0 ? "play" : "pause"));
    setAttributes(play, { "aria-label": label, title: label });
    setAttributes(loop, { "aria-pressed": looping.value });
    setAttributes(sound, { "aria-pressed": !muted.value, hidden: !lesson()?.hasSound });
    setAttributes(pixels, { "aria-pressed": fullSize.value });
  });
  return h(
    "div",
    { class: "transport", role: "group", "aria-label": "Playing", "data-repeats": true },
    iconButton("start", "To the start (Home)", () => seek(0)),
    iconButton("back", "A frame back (←)", () => step(-1)),
    play,
    iconButton("forward", "A frame on (→)", () => step(1)),
    iconButton("end", "To the end (End)", () => seek(lastFrame())),
    loop,
    sound,
    time,
    h("span", { class: "spacer" }),
    pixels,
    still,
  );
}
