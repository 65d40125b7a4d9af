// The queue of all that is recorded. An entry leaves it when the server has it on disk.

/** @import { Memory } from "./memory.js" */
/** @import { Entry, State } from "./types.js" */

import { Refusal, request } from "./api.js";
import { wallTime } from "./clock.js";
import { randomHex } from "./memory.js";

const LARGEST_UPLOAD = 50;
/** The statuses with which the server refuses an entry, and not the participant. */
const BAD_ENTRY = [400, 409, 413];
/** The most bytes of an event's value; see limits.go. */
const LONGEST_VALUE = 256;
const MOST_PIECES = 200;

export class Outbox {
  #memory;
  #sending = Promise.resolve();
  /** @type {Refusal | null} Why an answer was refused, which leaves this page ahead of the record. */
  #setback = null;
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
    this.#setback = null; // this page begins where the record ends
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
      if (this.#setback) throw this.#setback;
    });
    this.#sending.catch(() => (this.refused = true));
    return this.#sending;
  }

  /** Waits until all that was queued is on disk. */
  drained() {
    return this.#sending;
  }

  async #upload(most = LARGEST_UPLOAD) {
    const { queue } = this.#memory;
    const entries = queue.slice(0, most);
    try {
      await this.#post(entries);
    } catch (error) {
      if (!(error instanceof Refusal && BAD_ENTRY.includes(error.status)) || entries.length === 0) throw error;
      if (entries.length > 1) {
        for (const _ of entries) await this.#upload(1);
        return;
      }
      await this.#report(entries[0], error);
    }
    queue.splice(0, entries.length);
    this.#memory.save();
  }

  /**
   * Saves the text of a refused entry as events, so that it can leave the queue.
   * @param {Entry} entry
   * @param {Refusal} refusal
   */
  async #report(entry, refusal) {
    await this.#post([]); // to learn the trial
    const text = `${refusal.status} ${asciiJSON(entry)}`;
    const [id, time, trial] = [randomHex(8), wallTime(performance.now()), this.state.done + 1];
    const pieces = text.match(new RegExp(`.{1,${LONGEST_VALUE}}`, "g")) ?? [];
    await this.#post(
      pieces.slice(0, MOST_PIECES).map((value, i) => ({
        event: { id: id + String(i).padStart(3, "0"), trial, kind: "refused", value, time },
      })),
    );
    if ("answer" in entry || "questionnaire" in entry) this.#setback ??= refusal;
  }

  /** @param {Entry[]} entries */
  async #post(entries) {
    this.state = await request("save", this.#memory.token, { entries });
  }
}

/**
 * JSON in which each character is one byte.
 * @param {unknown} value
 */
function asciiJSON(value) {
  return JSON.stringify(value).replace(/[^ -~]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
