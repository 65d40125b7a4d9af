// Time by frames. Code that follows `await` of these runs before that frame is
// painted, so a change to the screen carries the frame's stamp.

/** A frame longer than this was a stall, not the refresh rate. */
const SLOWEST_FRAME = 34;

/** @returns {Promise<number>} */
export function nextFrame() {
  return new Promise(requestAnimationFrame);
}

/**
 * Waits for the frame nearest to a time, whatever the refresh rate.
 * @param {number} time
 */
export async function frameAt(time) {
  let now = await nextFrame();
  for (let frame = 0; now + Math.min(frame, SLOWEST_FRAME) / 2 < time; ) {
    const before = now;
    now = await nextFrame();
    frame = now - before;
  }
  return now;
}

/**
 * The milliseconds between two stamps, without the digits that no browser measures.
 * @param {number} from
 * @param {number} to
 */
export function between(from, to) {
  return Math.round((to - from) * 10) / 10;
}

/**
 * A stamp as milliseconds since 1970.
 * @param {number} stamp
 */
export function wallTime(stamp) {
  return Math.round(performance.timeOrigin + stamp);
}
