// A file that is dropped on the page is copied beside the scene, and added to it.
import { h } from "../../web/dom";
import { keyAt, sectionAt } from "./keys";
import { complain, tell } from "./notices";
import type { Key, Table } from "./protocol";
import { ask, base64Of } from "./server";
import { below, edit, selection } from "./session";
import { addThing, hostFor } from "./thing_actions";
import { question } from "./views/question";

/** With its encoding, a piece fits in one request. */
const pieceBytes = 4 << 20;

/** Gives the name that it has there. With no scene's file, it goes to the studio's folder. */
async function upload(dropped: File, file?: number): Promise<string> {
  for (let offset = 0; ; offset += pieceBytes) {
    if (offset > 0) tell(`Copying ${dropped.name}: ${((100 * offset) / dropped.size).toFixed(0)}%`);
    const piece = await base64Of(dropped.slice(offset, offset + pieceBytes));
    const name = await ask<string | null>("drop", {
      name: dropped.name,
      bytes: dropped.size,
      file,
      offset,
      piece,
    });
    if (name === null) continue;
    tell(`The folder now has ${name}`);
    return name;
  }
}

function takes(key: Key | undefined, name: string): key is Key {
  return key?.suffixes.some((suffix) => name.toLowerCase().endsWith(suffix)) === true;
}

/** Only the user knows what the columns of a table hold. */
async function measuredPendulum(file: string): Promise<Table | undefined> {
  const columns = {
    "An angle in degrees": { angles_deg: "col2" },
    "An angle in radians": { angles_rad: "col2" },
    "x and y": { points: [["col2", "col3"]], origin: "auto" },
  };
  const note = h("p", {}, "It becomes a pendulum of 1 m. You can then change its length and its columns.");
  const answer = await question(
    `What follows the time in ${file}?`,
    note,
    Object.keys(columns) as (keyof typeof columns)[],
  );
  return answer && { lengths: [1], measured: { file, ...columns[answer] } };
}

async function addToScene(dropped: File): Promise<void> {
  const selected = selection.value;
  const homes = [["image"], ["audio"], ["pendulum", "measured"]];
  const home = homes.find((path) => takes(keyAt([...path, "file"]), dropped.name));
  const key = home && keyAt(home.slice(0, 1));
  // A line of the script takes it as its recording.
  if (
    keyAt(selected.path)?.name === "say" &&
    sectionAt(selected.path)?.keys.some((own) => takes(own, dropped.name))
  ) {
    await edit(selected.file, [
      { do: "set", path: below(selected, "file").path, value: await upload(dropped, selected.file) },
    ]);
    return;
  }
  const file = await upload(dropped, key ? hostFor(key).file : 0);
  const entries = key?.name === "pendulum" ? await measuredPendulum(file) : { file };
  if (key && entries) await addThing(key, entries);
}

/** On the start page, a video is one to track. */
export function takeDrops(isSceneShown: () => boolean, track: (video: string) => void): void {
  const take = async (files: File[]) => {
    for (const dropped of files) {
      if (isSceneShown()) await addToScene(dropped);
      else if (dropped.type.startsWith("video/")) track(await upload(dropped));
      else await upload(dropped);
    }
  };
  let queue = Promise.resolve();
  for (const name of ["dragover", "drop"] as const) {
    addEventListener(
      name,
      (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        // The browser would show the file in place of the page, and the editor would paste it.
        event.preventDefault();
        event.stopPropagation();
        const files = [...event.dataTransfer.files];
        if (name === "drop") queue = queue.then(() => take(files)).catch(complain);
      },
      true,
    );
  }
}
