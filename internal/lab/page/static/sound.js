// Tones. Nothing here waits or throws, so missing sound never stops the task.

/** Fading in and out over this many seconds avoids a click. */
const RAMP = 0.01;

export class Sound {
  /** @type {AudioContext | undefined} */
  #context;

  constructor() {
    // Browsers let sound start only from a click or a key.
    for (const type of ["click", "keydown"]) addEventListener(type, () => this.#unlock(), true);
  }

  #unlock() {
    try {
      this.#context ??= new AudioContext();
      if (!this.on) this.#context.resume().catch(() => {});
    } catch {
      // Each trial records that sound was off.
    }
  }

  get on() {
    return this.#context?.state === "running";
  }

  /** @param {{pitch: number, duration: number, volume: number}} tone */
  play({ pitch, duration, volume }) {
    const context = this.#context;
    if (!context || !this.on) return;
    const start = context.currentTime;
    const end = start + duration / 1000;
    const source = new OscillatorNode(context, { frequency: pitch });
    const level = new GainNode(context, { gain: 0 });
    level.gain.setValueAtTime(0, start);
    level.gain.linearRampToValueAtTime(volume, start + RAMP);
    level.gain.setValueAtTime(volume, end - RAMP);
    level.gain.linearRampToValueAtTime(0, end);
    source.connect(level).connect(context.destination);
    source.start(start);
    source.stop(end);
  }

  /** @param {boolean} right */
  feedback(right) {
    this.play({ pitch: right ? 880 : 220, duration: 200, volume: 0.2 });
  }
}
