// The screen of a trial: the prompt at top left, the stimulus in the center and
// the feedback at bottom left. Nothing else on it could serve as a ruler.

/** @import { Config, Example, Trial } from "./types.js" */

import { el, show } from "./dom.js";
import { hasTouch } from "./input.js";
import { legend } from "./screens.js";
import { draw } from "./stimuli.js";

/**
 * Whether a trial asks for an answer.
 * @param {Trial} trial
 */
export function asks({ mode }) {
  return mode === "feedback" || mode === "test";
}

export class Stage {
  #config;
  #prompt = el("p", { id: "prompt" });
  #progress = el("p", { id: "progress" });
  #center = el("div", { id: "center" });
  #feedback = el("p", { id: "feedback", ariaLive: "polite" });
  #controls = el("div", { id: "controls" });
  #root;
  /** @type {HTMLButtonElement[]} One for each label, on a touch screen. */
  buttons = [];

  /** @param {Config} config */
  constructor(config) {
    this.#config = config;
    if (hasTouch()) {
      this.buttons = config.labels.map((label) => el("button", { className: "quiet", tabIndex: -1 }, label));
    }
    const top = el("header", {}, this.#prompt, this.#progress);
    const bottom = el("footer", {}, this.#feedback, this.#controls);
    this.#root = el("section", { id: "stage", className: config.kind }, top, this.#center, bottom);
  }

  /**
   * Puts the empty stage on the screen.
   * @param {Trial} trial
   */
  enter(trial) {
    if (!this.#root.isConnected) show("blank", this.#root);
    this.#progress.textContent = trial.progress;
    const { labels, keys } = this.#config;
    const obvious = !trial.examples && labels.every((label, i) => label.toLowerCase() === keys[i]);
    const controls = obvious || hasTouch() ? this.buttons : [legend(this.#config)];
    this.#controls.replaceChildren(...(asks(trial) ? controls : []));
  }

  /**
   * Draws a trial off the screen, and returns the function that reveals it.
   * @param {Trial} trial
   * @param {number} scale
   */
  async prepare(trial, scale) {
    /** @param {Example} example */
    const labeled = async ({ look, label }) =>
      el("figure", {}, el("div", {}, await draw(look, scale)), el("figcaption", {}, label));
    /** @type {Element[]} */
    const parts = [];
    if (trial.examples) {
      parts.push(el("div", { className: "examples" }, ...(await Promise.all(trial.examples.map(labeled)))));
    }
    const together = trial.mode === "together";
    // Unseen, a stimulus keeps the place of the one to come, so that the examples do not jump.
    if (together) parts.push(el("div", { className: "unseen" }, await draw(trial.look, scale)));
    else if (trial.mode === "observe") parts.push(await labeled({ look: trial.look, label: trial.label ?? "" }));
    else parts.push(await draw(trial.look, scale));
    const answers = asks(trial);
    const invitation = together ? "Look at these examples, then continue." : "";
    return () => {
      this.#center.replaceChildren(...parts);
      this.#prompt.textContent = answers ? this.#config.prompt : invitation;
      Object.assign(document.body.dataset, { screen: answers ? "trial" : trial.mode, trial: trial.number });
    };
  }

  /**
   * @param {string} label
   * @param {boolean} right
   */
  tell(label, right) {
    this.#feedback.textContent = (right ? this.#config.right : this.#config.wrong).split("{label}").join(label);
    document.body.dataset.screen = "feedback";
  }

  /** Offers a button that ends the study of examples. */
  offerNext() {
    const next = el("button", { id: "next" }, "Continue");
    this.#controls.replaceChildren(next);
    next.focus();
    return next;
  }

  clear() {
    for (const part of [this.#center, this.#prompt, this.#feedback]) part.replaceChildren();
    document.body.dataset.screen = "blank";
  }
}
