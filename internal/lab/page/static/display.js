// The size of things: calibration against a bank card, and room for the stimuli.

/** @import { Memory } from "./memory.js" */
/** @import { Config } from "./types.js" */

import { actions, clicked, el, sheet } from "./dom.js";
import { handheld } from "./input.js";

const MM_PER_STUDY_PIXEL = 0.3325;
/** The ID-1 card of ISO/IEC 7810, in millimeters. */
const CARD = { long: 85.6, short: 53.98, corner: 3.18 };
/** What the prompt, the feedback and the buttons take from the window, in CSS pixels. */
const MARGINS = { width: 16, height: 130 };

function pinch() {
  return visualViewport?.scale ?? 1;
}

export function zoom() {
  return Math.round(devicePixelRatio * pinch() * 1000) / 1000;
}

/** A pinch enlarges the stimuli, and pushes the prompt and the feedback out of sight. */
function pinched() {
  return pinch() > 1.01;
}

export class Display {
  #config;
  #memory;

  /**
   * @param {Config} config
   * @param {Memory} memory
   */
  constructor(config, memory) {
    this.#config = config;
    this.#memory = memory;
  }

  get pxPerMm() {
    return this.#memory.calibration?.pxPerMm ?? null;
  }

  /** CSS pixels to one pixel of the study. */
  get scale() {
    return this.pxPerMm ? this.pxPerMm * MM_PER_STUDY_PIXEL : 1;
  }

  /** Whether a stimulus would now have its true size, and fit. */
  get ready() {
    return this.#calibrated && this.#fits;
  }

  /** A change of pixel ratio may be a zoom or another monitor, and only the card can tell. */
  get #calibrated() {
    return !this.#config.calibrate || this.#memory.calibration?.pixelRatio === devicePixelRatio;
  }

  get #wideEnough() {
    return this.#config.room.width * this.scale + MARGINS.width <= innerWidth;
  }

  get #fits() {
    return this.#wideEnough && this.#config.room.height * this.scale + MARGINS.height <= innerHeight && !pinched();
  }

  /** Shows screens until the display is ready. */
  async prepare() {
    while (!this.ready) {
      if (!this.#calibrated || (await this.#askForRoom())) await this.#calibrate();
    }
  }

  async #calibrate() {
    const before = this.#memory.calibration;
    const guess = before ? (before.pxPerMm * before.pixelRatio) / devicePixelRatio : handheld() ? 5.5 : 3.8;
    const slider = el("input", { type: "range", min: "1", max: "12", step: "0.01", ariaLabel: "Size of the picture" });
    slider.valueAsNumber = guess;
    const card = el("div", { className: "card" });
    const done = el("button", { id: "next", disabled: !before }, "It matches");
    const upright = innerWidth < 600;
    const how = upright ? "upright against" : "against";
    const breadth = upright ? "54 mm (2⅛ in)" : "85.6 mm (3⅜ in)";
    const already = before ? "" : " If it is right already, press − and then +.";
    const paint = () => {
      /** @param {number} mm */
      const px = (mm) => `${mm * slider.valueAsNumber}px`;
      const [width, height] = upright ? [CARD.short, CARD.long] : [CARD.long, CARD.short];
      Object.assign(card.style, { width: px(width), height: px(height), borderRadius: px(CARD.corner) });
    };
    /** @param {number} steps */
    const adjust = (steps) => {
      slider.stepUp(steps);
      done.disabled = false;
      paint();
    };
    slider.addEventListener("input", () => adjust(0));
    const smaller = el("button", { className: "quiet", ariaLabel: "Smaller", onclick: () => adjust(-2) }, "−");
    const larger = el("button", { className: "quiet", ariaLabel: "Larger", onclick: () => adjust(2) }, "+");
    paint();
    sheet(
      "calibration",
      before ? "Check the size again" : "Measure your screen",
      el("p", {}, `Hold a bank card ${how} the screen, and move the slider until the picture is exactly as wide.`),
      el("p", { className: "aside" }, `No card? Use a ruler: the picture should be ${breadth} wide.${already}`),
      el("div", { className: "adjust" }, smaller, slider, larger, done),
      card,
    );
    slider.focus({ preventScroll: true });
    await clicked(done);
    // The picture may have been enlarged with two fingers as well, and the stimuli will not be.
    const pxPerMm = Math.round(slider.valueAsNumber * pinch() * 100) / 100;
    this.#memory.calibration = { pxPerMm, pixelRatio: devicePixelRatio };
  }

  get #advice() {
    if (!handheld()) return "Please make the window larger. If it already fills the screen, use a larger screen.";
    const upright = innerWidth < innerHeight;
    const larger = "open the same link on a tablet or a computer.";
    if (upright === this.#wideEnough) return `This study needs a larger screen. Please ${larger}`;
    return `Please turn your device ${upright ? "sideways" : "upright"}. If that does not help, ${larger}`;
  }

  /** Waits for a larger window. It returns true if the participant would rather measure again. */
  async #askForRoom() {
    const again = el("button", { className: "quiet", hidden: !this.#config.calibrate }, "Measure again");
    if (pinched()) sheet("pinched", "Please zoom out", el("p", {}, "Pinch with two fingers."));
    else sheet("too-small", "The window is too small", el("p", {}, this.#advice), actions(again));
    const resized = new Promise((resolve) => {
      for (const target of [window, visualViewport]) target?.addEventListener("resize", resolve, { once: true });
    });
    return (await Promise.race([clicked(again), resized])) === again;
  }
}
