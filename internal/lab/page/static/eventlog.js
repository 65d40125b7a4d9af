// Recording what happens to the page: lost focus, zooming, reloads.

/** @import { Display } from "./display.js" */
/** @import { Outbox } from "./outbox.js" */

import { wallTime } from "./clock.js";
import { randomHex } from "./memory.js";

/** A pinch is many small changes. It is noted once it has been still for this long. */
const SETTLE = 100;

export class EventLog {
  #outbox;
  #display;
  #watching = new AbortController();
  /** The trial on the screen, or else the next one. */
  trial;

  /**
   * @param {Outbox} outbox
   * @param {Display} display
   */
  constructor(outbox, display) {
    this.#display = display;
    this.#outbox = outbox;
    this.trial = outbox.state.feedback?.trial.number ?? outbox.state.done + 1;
    this.#watchFocus();
    this.#watchZoom();
  }

  /**
   * @param {string} kind
   * @param {string | number} value
   */
  note(kind, value = "") {
    const time = wallTime(performance.now());
    this.#outbox.send({ event: { id: randomHex(8), trial: this.trial, kind, value: String(value), time } });
  }

  noteDisplay() {
    this.note("window", `${innerWidth}x${innerHeight}`);
    if (this.#display.pxPerMm) this.note("calibration", this.#display.pxPerMm);
  }

  stop() {
    this.#watching.abort();
  }

  #watchFocus() {
    const options = { signal: this.#watching.signal };
    let away = false;
    let leaving = false; // a reload hides the page too
    /** @param {boolean} now */
    const set = (now) => {
      if (now !== away && !leaving) this.note(now ? "focus-lost" : "focus-back");
      away = now;
      leaving = false;
    };
    addEventListener("blur", () => set(true), options);
    addEventListener("focus", () => set(false), options);
    document.addEventListener("visibilitychange", () => set(document.hidden), options);
    addEventListener("beforeunload", () => (leaving = true), options);
  }

  #watchZoom() {
    let last = this.#display.zoom;
    let timer = 0;
    const check = () => {
      const { zoom } = this.#display;
      if (zoom !== last) this.note("zoom", zoom);
      last = zoom;
    };
    const soon = () => {
      clearTimeout(timer);
      timer = setTimeout(check, SETTLE);
    };
    for (const target of [window, visualViewport]) {
      target?.addEventListener("resize", soon, { signal: this.#watching.signal });
    }
  }
}
