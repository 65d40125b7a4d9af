// Running the trials that the server deals, and measuring what really happened.

/** @import { Diary } from "./diary.js" */
/** @import { Display } from "./display.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Sound } from "./sound.js" */
/** @import { Answer, Config, Ending, Feedback, Trial } from "./types.js" */

import { between, frameAt, nextFrame, wallTime } from "./clock.js";
import { zoom } from "./display.js";
import { clicked } from "./dom.js";
import { choice } from "./input.js";
import * as screens from "./screens.js";
import { asks, Stage } from "./stage.js";

/** @typedef {{config: Config, outbox: Outbox, display: Display, sound: Sound, diary: Diary}} Parts */

export class Session {
  #parts;
  #stage;
  /** @type {number | null} When the last stimulus left the screen, unless another screen came since. */
  #offset = null;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    this.#stage = new Stage(parts.config);
  }

  /** @returns {Promise<Ending>} */
  async run() {
    const { outbox } = this.#parts;
    if (outbox.state.feedback) await this.#repeatFeedback(outbox.state.feedback);
    // Without feedback the page runs ahead of the server, as far as it knows the trials.
    for (let done = 0; ; ) {
      const next = Math.max(done, outbox.state.done) + 1;
      const trial = outbox.state.trials.find(({ number }) => number === next);
      if (trial && !outbox.refused) {
        done = await this.#runTrial(trial);
        continue;
      }
      await outbox.drained();
      if (outbox.state.ending) return outbox.state.ending;
    }
  }

  /**
   * Returns the number of the last trial that it completed.
   * @param {Trial} trial
   */
  async #runTrial(trial) {
    const { config, outbox, diary } = this.#parts;
    const answers = asks(trial);
    diary.trial = trial.number;
    for (const problem of trial.sums ?? []) outbox.send({ sum: await screens.addition(problem) });
    if (trial.instructions) await screens.instructions(config, trial.instructions, answers);
    if (trial.sums || trial.instructions) this.#offset = null;
    const { onset, answer } = await this.#present(trial);
    return answers ? this.#ask(trial, onset, answer) : this.#observe(trial, onset, answer);
  }

  /**
   * Shows a stimulus after the gap. It returns the onset, and the record of the trial so far.
   * @param {Trial} trial
   * @returns {Promise<{onset: number, answer: Answer}>}
   */
  async #present(trial) {
    const { config, display, sound, diary } = this.#parts;
    if (!display.ready) {
      await display.prepare();
      diary.note("window", `${innerWidth}x${innerHeight}`);
      if (display.pxPerMm) diary.note("calibration", display.pxPerMm);
      this.#offset = null;
    }
    this.#stage.enter(trial);
    const due = (this.#offset ?? performance.now()) + config.timing.gap;
    const reveal = await this.#stage.prepare(trial, display.scale);
    const onset = await frameAt(due);
    if (!display.ready) return this.#present(trial);
    reveal();
    if (trial.look.kind === "tone") sound.play(trial.look);
    const gap = this.#offset === null ? null : between(this.#offset, onset);
    const setting = { pxPerMm: display.pxPerMm, zoom: zoom(), sound: sound.on };
    const answer = { number: trial.number, choice: null, key: "", rt: null, onset: wallTime(onset), gap, ...setting };
    return { onset, answer };
  }

  /**
   * @param {Trial} trial
   * @param {number} onset
   * @param {Answer} answer
   */
  async #ask({ number, mode }, onset, answer) {
    const { config, outbox } = this.#parts;
    const { stamp, ...pressed } = await choice(config.keys, this.#stage.buttons, onset);
    const saved = outbox.send({ answer: { ...answer, ...pressed, rt: between(onset, stamp) } });
    if (mode === "feedback") await saved; // the label comes only with the acknowledgment
    const { feedback } = outbox.state;
    if (feedback?.trial.number === number) {
      const { start, end } = await this.#tell(feedback);
      const feedbackTimes = { feedbackDelay: between(stamp, start), feedbackTime: between(start, end) };
      outbox.send({ timing: { number, stimulusTime: between(onset, end), ...feedbackTimes } });
    } else {
      outbox.send({ timing: { number, stimulusTime: between(onset, await this.#clearAt(0)) } });
    }
    return number;
  }

  /**
   * Items that are shown together are one trial each, with the same times.
   * @param {Trial} trial
   * @param {number} onset
   * @param {Answer} answer
   */
  async #observe(trial, onset, answer) {
    const { config, outbox } = this.#parts;
    const together = trial.mode === "together";
    if (together) await clicked(this.#stage.offerNext());
    const stimulusTime = between(onset, await this.#clearAt(together ? 0 : onset + config.timing.observe));
    const numbers = together ? outbox.state.trials.map(({ number }) => number) : [trial.number];
    outbox.send(
      ...numbers.flatMap((number) => [{ answer: { ...answer, number } }, { timing: { number, stimulusTime } }]),
    );
    return Math.max(...numbers);
  }

  /**
   * Shows the feedback that a reload cut short, so that no saved answer goes without.
   * @param {Feedback} feedback
   */
  async #repeatFeedback(feedback) {
    await this.#present(feedback.trial);
    const { start, end } = await this.#tell(feedback);
    this.#parts.outbox.send({ timing: { number: feedback.trial.number, feedbackTime: between(start, end) } });
  }

  /**
   * Shows feedback for its full time, however long the label took to come.
   * @param {Feedback} feedback
   */
  async #tell({ label, right }) {
    const { config, sound } = this.#parts;
    const start = await nextFrame();
    this.#stage.tell(label, right);
    if (config.sound) sound.feedback(right);
    return { start, end: await this.#clearAt(start + config.timing.feedback) };
  }

  /** @param {number} time */
  async #clearAt(time) {
    this.#offset = await frameAt(time);
    this.#stage.clear();
    return this.#offset;
  }
}
