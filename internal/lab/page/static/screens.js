// The screens before, between and after the trials.

/** @import { Sound } from "./sound.js" */
/** @import { Config, Ending, Problem, Sum } from "./types.js" */

import { between, nextFrame } from "./clock.js";
import { actions, clicked, el, prose, sheet } from "./dom.js";
import { handheld, hasTouch } from "./input.js";

/** @param {string} text */
function nextButton(text) {
  return el("button", { id: "next" }, text);
}

/**
 * Returns whether the participant agreed.
 * @param {Config} config
 */
export async function consent({ title, consent }) {
  const agree = nextButton("I agree to take part");
  const decline = el("button", { id: "decline", className: "quiet" }, "No, thank you");
  sheet("consent", title, ...prose(consent), actions(agree, decline));
  if ((await clicked(agree, decline)) === agree) return true;
  sheet("declined", "Thank you for considering it", el("p", {}, "Nothing was recorded. You can close this page."));
  return false;
}

/** @param {Sound} sound */
export async function soundCheck(sound) {
  const next = el("button", { id: "next", disabled: true }, "I can hear it");
  const play = el("button", { id: "play", className: "quiet" }, "Play a tone");
  play.addEventListener("click", () => {
    sound.play({ pitch: 500, duration: 700, volume: 0.2 });
    next.disabled = false;
  });
  const advice = "This study uses sounds. Play the tone, set a comfortable volume, and then leave the volume as it is.";
  sheet("sound", "Check your sound", el("p", {}, advice), actions(play, next));
  await clicked(next);
}

/**
 * Which key gives which answer.
 * @param {Config} config
 */
export function legend({ labels, keys }) {
  const pairs = labels.map((label, i) => el("li", {}, el("kbd", {}, keyName(keys[i])), ` for ${label}`));
  return el("ul", { className: "legend" }, ...pairs);
}

/** @param {string} key */
function keyName(key) {
  return { arrowleft: "←", arrowright: "→", arrowup: "↑", arrowdown: "↓" }[key] ?? key.toUpperCase();
}

/** @param {Config} config */
function howToAnswer(config) {
  const buttons = "the buttons at the bottom of the screen";
  if (handheld()) return [el("p", {}, `Answer with ${buttons}.`)];
  return [el("p", {}, `Answer with these keys${hasTouch() ? `, or with ${buttons}` : ""}:`), legend(config)];
}

/**
 * @param {Config} config
 * @param {string} text
 * @param {boolean} answers Whether the trials to come ask for an answer.
 */
export async function instructions(config, text, answers) {
  const start = nextButton("Start");
  sheet("instructions", "Instructions", ...prose(text), ...(answers ? howToAnswer(config) : []), actions(start));
  start.focus({ preventScroll: true });
  await clicked(start);
}

/**
 * Returns whether it is the same person. Only without an id in the link can it be someone else.
 * @param {Config} config
 * @param {boolean} anonymous
 */
export async function welcomeBack(config, anonymous) {
  const next = nextButton("Go on");
  const other = el("button", { id: "other", className: "quiet", hidden: !anonymous }, "I am a new participant");
  const saved = el("p", {}, "Your answers so far are saved. You will go on where you left off.");
  sheet("resume", "Welcome back", saved, ...howToAnswer(config), actions(next, other));
  next.focus({ preventScroll: true });
  return (await clicked(next, other)) === next;
}

/** Waits until the participant would rather use this tab. */
export async function elsewhere() {
  const next = nextButton("Use this tab instead");
  const advice = "Please go on there. You can close this tab.";
  sheet("elsewhere", "The study is open in another tab", el("p", {}, advice), actions(next));
  await clicked(next);
}

/**
 * @param {Problem} problem
 * @returns {Promise<Sum>}
 */
export async function addition({ number, a, b }) {
  const field = el("input", { id: "sum", inputMode: "numeric", pattern: "\\s*[0-9]{1,4}\\s*", required: true });
  Object.assign(field, { autocomplete: "off", title: "A whole number" });
  const question = el("label", { className: "sum" }, `${a} + ${b} =`, field);
  const form = el("form", {}, question, actions(nextButton("Next")));
  const onset = await nextFrame();
  sheet("sum", "Add these numbers", form);
  field.focus();
  return new Promise((resolve) => {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      resolve({ number, answer: Number(field.value), rt: between(onset, event.timeStamp) });
    });
  });
}

/**
 * @param {Ending} ending
 * @param {(() => void) | null} startAnew Given where the next person may use this browser.
 */
export function finished({ debriefing, code, redirect }, startAnew) {
  const parts = [el("p", { className: "saved" }, "All your answers are saved."), ...prose(debriefing)];
  if (code) parts.push(el("p", {}, "Your completion code is"), el("p", { id: "code" }, code));
  if (redirect) {
    parts.push(el("p", {}, "Last, press this button to tell the site where you signed up that you have finished."));
    parts.push(actions(el("a", { className: "button", href: redirect, rel: "noreferrer" }, "Finish and return")));
  } else if (!code) {
    parts.push(el("p", {}, "You can close this page."));
  }
  if (startAnew) {
    const other = el("button", { id: "other", className: "quiet" }, "I am a new participant");
    clicked(other).then(startAnew);
    parts.push(actions(other));
  }
  sheet("finished", "Thank you", ...parts);
}

/** @param {string} message */
export function failure(message) {
  const advice = "If reloading the page does not help, please tell the researcher.";
  sheet("failure", "The study cannot go on", el("p", {}, message), el("p", {}, advice));
}
