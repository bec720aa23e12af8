// The one clock that everything plays by. It starts paused for those who ask for less motion.

import { find, findAs } from "./dom.js";

/** @type {((nanos: number) => void)[]} */
const listeners = [];
const speed = findAs("#speed", HTMLSelectElement);
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
let [isPlaying, request] = [false, 0];

/** @param {(nanos: number) => void} listener It gets the time that has passed. */
export const onTick = (listener) => listeners.push(listener);

/** @param {boolean} shouldPlay */
export function setPlaying(shouldPlay) {
  isPlaying = shouldPlay;
  find("#play").textContent = isPlaying ? "Pause" : "Play";
  cancelAnimationFrame(request);
  if (isPlaying) request = requestAnimationFrame((now) => tick(now, now));
}

/** @param {number} before @param {number} now */
function tick(before, now) {
  request = requestAnimationFrame((next) => tick(now, next));
  for (const listener of listeners) listener((now - before) * 1e6 * Number(speed.value));
}

find("#play").onclick = () => setPlaying(!isPlaying);
lessMotion.onchange = () => setPlaying(!lessMotion.matches);
setPlaying(!lessMotion.matches);
