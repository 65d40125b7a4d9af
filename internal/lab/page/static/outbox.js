// The queue of all that is recorded. An entry leaves it when the server has it on disk.

/** @import { Memory } from "./memory.js" */
/** @import { Entry, State } from "./types.js" */

import { request } from "./api.js";

const LARGEST_UPLOAD = 50;

export class Outbox {
  #memory;
  #sending = Promise.resolve();
  /** @type {State} The server's latest word. */
  state = { wording: 0, done: 0, trials: [] };

  /** The server will take nothing more from this page, and `drained` says why. */
  refused = false;

  /** @param {Memory} memory */
  constructor(memory) {
    this.#memory = memory;
  }

  /** Sends what an earlier page left behind, and learns where the participant stands. */
  async open() {
    do await this.#upload();
    while (this.#memory.queue.length > 0);
  }

  /**
   * Queues entries. The promise says when they are on disk, and need not be awaited.
   * @param {...Entry} entries
   */
  send(...entries) {
    const { queue } = this.#memory;
    queue.push(...entries);
    this.#memory.save();
    this.#sending = this.#sending.then(async () => {
      while (entries.some((entry) => queue.includes(entry))) await this.#upload();
    });
    this.#sending.catch(() => (this.refused = true));
    return this.#sending;
  }

  /** Waits until all that was queued is on disk. */
  drained() {
    return this.#sending;
  }

  async #upload() {
    const { queue, token } = this.#memory;
    const entries = queue.slice(0, LARGEST_UPLOAD);
    this.state = await request("save", token, { entries });
    queue.splice(0, entries.length);
    this.#memory.save();
  }
}
