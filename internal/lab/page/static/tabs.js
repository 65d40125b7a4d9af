// Keeping a participant in one tab. Two would show trials that go unrecorded,
// and overwrite each other's unsent answers.

import * as screens from "./screens.js";

/**
 * Takes the study over from any other tab, and gives it up to the next in turn.
 * @param {string} name Of the participant's memory.
 */
export async function takeOver(name) {
  if (history.state === "displaced") {
    await screens.elsewhere();
    history.replaceState(null, "");
  }
  const tabs = new BroadcastChannel(name);
  tabs.postMessage("mine");
  // A reload is the one sure way to stop all that this page is doing.
  tabs.onmessage = () => {
    history.replaceState("displaced", "");
    location.reload();
  };
}

// Back and Forward can revive a page in the middle of a trial, long after its onset.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
