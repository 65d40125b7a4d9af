// Responses, by key or by touch.

/** @typedef {{choice: number, key: string, stamp: number}} Choice */

export function hasTouch() {
  return matchMedia("(any-pointer: coarse)").matches;
}

/** Whether touch is the main way in, as on a phone but not on a laptop with a touch screen. */
export function handheld() {
  return matchMedia("(pointer: coarse)").matches;
}

/** Keeps a held key from running through the screens, or typing into an addition problem. */
export function ignoreHeldKeys() {
  addEventListener("keydown", (event) => {
    if (event.repeat && (event.key === "Enter" || event.key.length === 1)) event.preventDefault();
  });
}

/**
 * Waits for a fresh press of one of the keys or buttons.
 * @param {string[]} keys In lower case.
 * @param {HTMLButtonElement[]} buttons
 * @param {number} onset Presses from before this stamp do not count.
 * @returns {Promise<Choice>}
 */
export function choice(keys, buttons, onset) {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  return new Promise((resolve) => {
    /** @type {(event: Event, choice: number, key: string) => void} */
    const take = (event, choice, key) => {
      if (choice < 0 || event.timeStamp < onset) return;
      event.preventDefault();
      listening.abort();
      resolve({ choice, key, stamp: event.timeStamp });
    };
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      const index = keyIndex(keys, event);
      take(event, index, keys[index]);
    };
    addEventListener("keydown", onKey, options);
    buttons.forEach((button, index) => {
      button.addEventListener("pointerdown", (event) => take(event, index, event.pointerType), options);
    });
  });
}

/**
 * @param {string[]} keys
 * @param {KeyboardEvent} event
 */
function keyIndex(keys, event) {
  const typed = event.key.toLowerCase();
  if (keys.includes(typed) || /^[a-z0-9]$/.test(typed)) return keys.indexOf(typed);
  // With a layout such as Cyrillic, or with Shift on a digit, go by the key's place.
  return keys.indexOf(event.code.replace(/^(Key|Digit)/, "").toLowerCase());
}
