// Quiet sounds, made here so that there is nothing to download.

import { rememberedSwitch } from "./preferences.js";

// Each note is [hertz, start, length], in seconds.
const SOUNDS = {
  move: [[210, 0, 0.07]],
  capture: [[210, 0, 0.07], [330, 0.12, 0.1], [150, 0.24, 0.14]],
  turn: [[523, 0, 0.14], [659, 0.12, 0.22]],
  end: [[392, 0, 0.2], [494, 0.16, 0.2], [587, 0.32, 0.4]],
};
const VOLUME = 0.12;

const isOn = rememberedSwitch("sound-switch");
let audio = null;

function allowAudio() {
  if (!isOn() || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

// Browsers allow sound only after a gesture, which may have been on the page before this one.
for (const type of ["click", "keydown"]) document.addEventListener(type, allowAudio, true);

export function playSound(name, delay = 0) {
  if (!audio && navigator.userActivation?.hasBeenActive) allowAudio();
  if (!audio || !isOn()) return;
  for (const [hertz, start, length] of SOUNDS[name]) {
    const at = audio.currentTime + delay / 1000 + start;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(VOLUME, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}
