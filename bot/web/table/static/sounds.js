// The table's sounds. They are synthesised, so there is nothing to download.

import { recall, remember } from "./memory.js";
import { isVisible } from "./telegram.js";

const SETTING = "briscola.sound";

/** Each is a burst of noise: its pitch in hertz, its length in seconds, and its volume. */
const RUSTLES = { card: [1900, 0.07, 0.5], draw: [3600, 0.05, 0.14], shuffle: [2600, 0.4, 0.18] };
/** Each is a row of notes, in hertz. */
const TUNES = {
  turn: [659, 880],
  signal: [1175],
  partner: [587, 740, 880, 1175],
  refused: [196, 165],
  won: [523, 659, 784, 1047],
  champion: [523, 523, 523, 659, 784, 659, 784, 1047, 1047, 1319, 1568],
  lost: [392, 330, 262],
};

/** @type {AudioContext | undefined} */
let audio;
let isOn = recall(SETTING) !== "off";

export const hasSound = () => isOn;

export function toggleSound() {
  isOn = !isOn;
  wake();
  remember(SETTING, isOn ? "on" : "off");
}

/** Browsers allow sound only after a tap or a key. */
function wake() {
  if (!isOn || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

const output = () => (isOn && isVisible() && audio?.state === "running" ? audio : null);

/** @type {(context: AudioContext, start: number, seconds: number, volume: number) => GainNode} */
function fading(context, start, seconds, volume) {
  const node = new GainNode(context, { gain: 0 });
  node.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.005);
  node.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  node.connect(context.destination);
  return node;
}

/** @param {keyof typeof RUSTLES} name */
export function rustle(name) {
  const context = output();
  if (!context) return;
  const [frequency, seconds, volume] = RUSTLES[name];
  const buffer = context.createBuffer(1, seconds * context.sampleRate, context.sampleRate);
  buffer.getChannelData(0).forEach((_, n, samples) => (samples[n] = 2 * Math.random() - 1));
  const noise = new AudioBufferSourceNode(context, { buffer });
  noise
    .connect(new BiquadFilterNode(context, { type: "bandpass", frequency }))
    .connect(fading(context, context.currentTime, seconds, volume));
  noise.start();
}

/** @param {keyof typeof TUNES} name */
export function chime(name) {
  const context = output();
  if (!context) return;
  TUNES[name].forEach((frequency, n) => {
    const start = context.currentTime + n * 0.11;
    const note = new OscillatorNode(context, { type: "triangle", frequency });
    note.connect(fading(context, start, 0.4, 0.12));
    note.start(start);
    note.stop(start + 0.4);
  });
}

for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake, { capture: true });
