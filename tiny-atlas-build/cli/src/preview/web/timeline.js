// An animation unrolled into steps, as the runtime's player does it. Times are nanoseconds.

/**
 * @typedef {{start: number, end: number, direction: string, repeat: number}} Run
 * @typedef {ReturnType<typeof timeline>} Timeline
 */

/** How long one that has finished rests before the page plays it again. */
const REST = 1e9;

/** @param {Run} run @param {(frame: number) => number} nanosOf */
export function timeline({ start, end, direction, repeat }, nanosOf) {
  const last = end - start;
  const turnsRound = direction.startsWith("pingpong") && last > 0;
  const period = turnsRound ? 2 * last : last + 1;
  /** @param {number} step */
  function frameOf(step) {
    const offset = Math.min(step % period, turnsRound ? period - (step % period) : last);
    return direction.endsWith("reverse") ? end - offset : start + offset;
  }
  const starts = [0];
  for (let step = 0; step < period; step++) starts.push(starts[step] + nanosOf(frameOf(step)));
  const cycle = starts[period];
  /** @param {number} step */
  const startOf = (step) => Math.floor(step / period) * cycle + starts[step % period];
  // Each way of a ping-pong is a pass.
  const steps = repeat === 0 ? period : turnsRound ? repeat * last + 1 : repeat * period;
  const length = startOf(steps);
  /** @param {number} elapsed */
  function stepAt(elapsed) {
    const time = elapsed % (repeat === 0 ? length : length + REST);
    let [low, high] = [0, period - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (starts[middle] <= time % cycle) low = middle;
      else high = middle - 1;
    }
    return Math.min(Math.floor(time / cycle) * period + low, steps - 1);
  }
  return { steps, length, loops: repeat === 0, frameOf, startOf, stepAt, nanosOf };
}
