/** Sound and vibration. The sounds are made here, so there are no files to load. */

import { prefers } from "../room/preferences.js";

/** Each has its notes in hertz, the seconds of a note, and a pattern of vibration. */
const SIGNALS = {
  card: { notes: [196], seconds: 0.06, buzz: [] },
  turn: { notes: [659, 880], seconds: 0.12, buzz: [60] },
  quick: { notes: [988, 988], seconds: 0.07, buzz: [30, 50, 30] },
  refused: { notes: [165, 131], seconds: 0.09, buzz: [25] },
  round: { notes: [523, 659, 784, 1047], seconds: 0.13, buzz: [60, 60, 160] },
};
const VOLUME = 0.18;

/** @type {AudioContext | null} */
let audio = null;
let isTouched = false;

// A browser allows sound and vibration only after a touch, and a phone only from within one.
for (const type of ["click", "change", "keydown"]) {
  addEventListener(type, () => {
    isTouched = true;
    if (!prefers("sound")) return;
    audio ??= new AudioContext();
    audio.resume();
  });
}

/** @param {keyof typeof SIGNALS} name */
export function signal(name) {
  const { notes, seconds, buzz } = SIGNALS[name];
  if (isTouched && buzz.length && prefers("vibration")) navigator.vibrate?.(buzz);
  if (audio?.state !== "running" || !prefers("sound")) return;
  for (const [place, frequency] of notes.entries()) {
    const start = audio.currentTime + place * seconds;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const fading = new GainNode(audio);
    fading.gain.setValueAtTime(VOLUME, start);
    fading.gain.exponentialRampToValueAtTime(0.001, start + 2 * seconds);
    tone.connect(fading).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * seconds);
  }
}

/** Keeps the screen on, where the browser can: that takes HTTPS. */
export function keepAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
  addEventListener("visibilitychange", keepAwake);
}
