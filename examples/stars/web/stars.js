// Copies each frame from the module's memory to the canvas.

const { instance } = await WebAssembly.instantiateStreaming(fetch("stars_web.wasm"));
const wasm = /** @type {{memory: WebAssembly.Memory, draw_stars: (seconds: number) => number}} */ (instance.exports);
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const output = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
let [last, average] = [NaN, 1 / 60];

/** @param {number} now */
function frame(now) {
  const seconds = (now - last) / 1000 || 0;
  [last, average] = [now, average * 0.95 + seconds * 0.05];
  const address = wasm.draw_stars(seconds);
  const pixels = new Uint8ClampedArray(wasm.memory.buffer, address, canvas.width * canvas.height * 4);
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, canvas.width), 0, 0);
  output.value = `8,000 stars at ${Math.round(1 / average)} frames a second`;
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);

export {};
