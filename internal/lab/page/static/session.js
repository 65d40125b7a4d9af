// Running the trials that the server deals, and holding them while they cannot be seen or heard.

/** @import { EventLog } from "./eventlog.js" */
/** @import { Display } from "./display.js" */
/** @import { Identity } from "./identity.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Sound } from "./sound.js" */
/** @import { Config, Ending, FormQuestion, Trial } from "./types.js" */

import { between } from "./clock.js";
import { addition, questionnaire } from "./forms.js";
import * as screens from "./screens.js";
import { Stage } from "./stage.js";
import { ask, repeatFeedback } from "./trials/ask.js";
import { observe } from "./trials/observe.js";
import { Showing } from "./trials/showing.js";
import { together } from "./trials/together.js";
import { say } from "./words.js";

/**
 * @typedef {{config: Config, outbox: Outbox, display: Display, sound: Sound, events: EventLog, identity: Identity}} Parts
 * @typedef {(showing: Showing) => Promise<void>} TrialKind
 *
 * @typedef {object} Place How far the page is. Without feedback it runs ahead of the server.
 * @property {number} answered The number of the last trial that was answered,
 * @property {number} told and of the last whose feedback was shown whole.
 * @property {number | null} offset When the last trial left the screen, unless another screen came since.
 */

/** @type {Record<Trial["mode"], TrialKind>} */
const kinds = { feedback: ask, test: ask, observe, together };

export class Session {
  #parts;
  #stage;
  /** @type {Place} */
  #place = { answered: 0, told: 0, offset: null };

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    this.#stage = new Stage(parts.config);
  }

  /** @returns {Promise<Ending>} */
  async run() {
    const { outbox, events } = this.#parts;
    const place = this.#place;
    for (;;) {
      const { feedback, done, trials } = outbox.state;
      const trial = trials.find(({ number }) => number === Math.max(place.answered, done) + 1);
      if (feedback && feedback.trial.number > place.told) {
        await this.#attempt(feedback.trial, repeatFeedback);
      } else if (trial && !outbox.refused) {
        events.trial = trial.number;
        await this.#introduce(trial);
        while (place.answered < trial.number) await this.#attempt(trial, kinds[trial.mode]);
      } else {
        await outbox.drained();
        if (outbox.state.feedback && outbox.state.feedback.trial.number > place.told) continue;
        if (outbox.state.ending) return outbox.state.ending;
        if (outbox.state.questionnaire) await this.#survey(outbox.state.questionnaire);
      }
    }
  }

  /**
   * Shows the screens that come before a trial.
   * @param {Trial} trial
   */
  async #introduce({ sums = [], rest, instructions, check, ask = [] }) {
    const { config, outbox, events } = this.#parts;
    if (sums.length > 0 || rest || instructions) this.#place.offset = null;
    if (rest) {
      const start = performance.now();
      await screens.rest();
      events.note("break", between(start, performance.now()));
    }
    for (const problem of sums) outbox.send({ sum: await addition(problem) });
    if (!instructions) return;
    do await screens.instructions(config, instructions, ask.includes("category"));
    while (check && !(await this.#passes(check)));
  }

  /** @param {FormQuestion[]} check */
  async #passes(check) {
    const { outbox, events, identity } = this.#parts;
    const answers = await questionnaire("check", say("check_title"), check);
    const wrong = check.flatMap(({ answer }, i) => (answers[i] === answer ? [] : [i + 1]));
    if (wrong.length === 0) {
      outbox.send({ checkAttempts: identity.memory.failedChecks + 1 });
      return true;
    }
    identity.memory.failedChecks++;
    events.note("check-failed", wrong.join(" "));
    await screens.checkFailed();
    return false;
  }

  /** @param {FormQuestion[]} questions */
  async #survey(questions) {
    const answers = await questionnaire("questionnaire", say("questionnaire_title"), questions);
    screens.loading();
    await this.#parts.outbox.send({ questionnaire: answers });
  }

  /** Why no trial can be shown now; empty if one can. */
  get #obstacle() {
    const { config, display, sound, identity } = this.#parts;
    if (document.hidden) return "hidden";
    if (identity.memory.paused) return "pause";
    return display.obstacle || (config.audible && !sound.on ? "sound" : "");
  }

  async #removeObstacles() {
    const { config, display, sound, events, identity } = this.#parts;
    for (let obstacle = this.#obstacle; obstacle; obstacle = this.#obstacle) {
      this.#place.offset = null;
      if (obstacle === "hidden") {
        await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
      } else if (obstacle === "pause") {
        await identity.welcomeBack(screens.howToAnswer(config));
      } else if (obstacle === "sound") {
        await screens.soundCheck(sound);
      } else {
        await display.prepare();
        events.noteDisplay();
      }
    }
  }

  /**
   * Runs a trial until it ends or something gets in its way, which is then recorded.
   * @param {Trial} trial
   * @param {TrialKind} kind
   */
  async #attempt(trial, kind) {
    const { display, sound, events } = this.#parts;
    display.layout.admit(trial, display.scale);
    await this.#removeObstacles();
    const running = new AbortController();
    const showing = new Showing(trial, this.#parts, this.#stage, this.#place, running.signal);
    /** @type {Promise<string>} */
    const held = new Promise((resolve) => {
      const look = () => {
        const obstacle = this.#obstacle;
        if (!obstacle) return;
        running.abort(); // at once, so that the press that ends a pause is not an answer
        resolve(obstacle);
      };
      const options = { signal: running.signal, capture: true };
      for (const type of ["resize", "visibilitychange", "keydown", "pointerdown"])
        addEventListener(type, look, options);
      visualViewport?.addEventListener("resize", look, options);
      sound.addEventListener("change", look, options);
      showing.beforeOnset = look;
    });
    const obstacle = await Promise.race([held, kind(showing)]);
    running.abort();
    if (!obstacle) return;
    sound.stop();
    showing.clear();
    this.#place.offset = null;
    if (showing.onset) events.note("held", obstacle);
  }
}
