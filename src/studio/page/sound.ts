// Plays the video's own mix along with the playhead, in pieces that are fetched a little ahead.
import { complain } from "./notices";
import { cue, fps, rate } from "./player";
import { post } from "./server";
import { lesson, workspace } from "./session";
import { Signal } from "../../web/signal";
import { pause } from "../../web/time";

const sampleRate = 48_000;
const pieceSeconds = 2;

export const muted = new Signal(false);

let context: AudioContext | undefined;
let output: GainNode | undefined;

function decoded(bytes: ArrayBuffer): AudioBuffer {
  const levels = new Int16Array(bytes);
  const buffer = new AudioBuffer({ length: levels.length / 2, numberOfChannels: 2, sampleRate });
  for (const channel of [0, 1]) {
    const samples = buffer.getChannelData(channel);
    for (let i = 0; i < samples.length; i++) samples[i] = (levels[2 * i + channel] ?? 0) / 32768;
  }
  return buffer;
}

async function playFromCue(): Promise<void> {
  output?.disconnect();
  output = undefined;
  if (rate.value !== 1 || muted.value || !lesson()?.hasSound) return;
  const audio = (context ??= new AudioContext({ sampleRate }));
  const own = (output = new GainNode(audio));
  own.connect(audio.destination);
  await audio.resume();

  const now = cue.value.frame / fps() + (performance.now() - cue.value.at) / 1000;
  // Safari before 18.4 does not say how late its sound is.
  const latency = audio.outputLatency || 0;
  // Where video time 0 is on the sound's clock, in whole samples so that the pieces join.
  const origin = Math.round((audio.currentTime - latency - now) * sampleRate) / sampleRate;
  for (let piece = Math.floor(now / pieceSeconds); output === own; piece++) {
    const bytes = await (await post("sound", { piece }))?.arrayBuffer();
    if (!bytes?.byteLength) return;
    const start = origin + piece * pieceSeconds;
    const late = Math.max(0, audio.currentTime - start);
    const source = new AudioBufferSourceNode(audio, { buffer: decoded(bytes) });
    source.connect(own);
    if (late < pieceSeconds) source.start(start + late, late);
    await pause(1000 * (start - audio.currentTime));
  }
}

let revision = 0;
const restart = () => void playFromCue().catch(complain);
for (const signal of [rate, cue, muted]) signal.listen(restart);
workspace.listen(() => {
  if (revision !== workspace.value?.revision) restart();
  revision = workspace.value?.revision ?? 0;
});
