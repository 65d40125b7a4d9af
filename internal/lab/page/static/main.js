// The participant's way through the study, from consent to debriefing.

/** @import { Memory } from "./memory.js" */
/** @import { Config } from "./types.js" */

import { download, Refusal, request } from "./api.js";
import { Display } from "./display.js";
import { el } from "./dom.js";
import { EventLog } from "./eventlog.js";
import { Identity } from "./identity.js";
import { handheld, ignoreStrayPresses } from "./input.js";
import { randomHex } from "./memory.js";
import { Outbox } from "./outbox.js";
import * as screens from "./screens.js";
import { Session } from "./session.js";
import { Sound } from "./sound.js";
import { takeOver } from "./tabs.js";
import { say, setWords } from "./words.js";

async function main() {
  /** @type {Config} */
  let config = await request("study");
  setWords(config);
  const preview = new URLSearchParams(location.hash.slice(1)).get("preview") ?? "";
  if (preview) document.body.append(el("p", { id: "preview" }, "Preview"));
  const identity = new Identity(config, preview !== "");
  const { memory } = identity;
  if (!preview) await takeOver(identity.name);
  const outbox = new Outbox(memory);
  const sound = new Sound(config.audible);

  const returning = await resume(memory, outbox);
  if (returning) {
    const { wording, ending, feedback } = outbox.state;
    // People keep the wording that they began with.
    if (wording !== config.wording) config = await request(`study?wording=${wording}`);
    setWords(config);
    if (ending && !feedback) return identity.showEnding(ending);
    await identity.welcomeBack(screens.howToAnswer(config));
  } else if (!identity.valid) {
    return screens.failure(say("missing_id"));
  } else if (!(await screens.consent(config))) {
    return;
  }

  // Someone whose device cannot show the study takes no place in a condition.
  const display = new Display(config, memory);
  await display.prepare();
  if (config.audible) await screens.soundCheck(sound);
  screens.loading();
  if (!returning) {
    memory.token = randomHex(32);
    memory.save();
    outbox.state = await request("join", memory.token, { id: identity.id, preview, wording: config.wording });
  }
  if (config.files) await Promise.all((await request("images", memory.token)).map(preload));
  memory.notePresence();

  const events = new EventLog(outbox, display);
  if (returning) events.note("reload");
  events.note("input", handheld() ? "touch" : "keyboard");
  events.noteDisplay();
  const ending = await new Session({ config, outbox, display, sound, events, identity }).run();
  events.stop();
  screens.finished(ending);
}

/** @param {string} name */
async function preload(name) {
  await download(name); // into the browser's cache, and not kept here
}

/**
 * Returns whether the server knows this browser's participant.
 * @param {Memory} memory
 * @param {Outbox} outbox
 * @returns {Promise<boolean>}
 */
async function resume(memory, outbox) {
  if (!memory.token) return false;
  try {
    await outbox.open();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== 401) throw error;
    memory.forget();
    return false;
  }
}

document.getElementById("unsupported")?.remove();
addEventListener("unhandledrejection", ({ reason }) => screens.failure(say("failure"), reason.message));
// A preview link differs from the participants' only after the #, so pasting it loads nothing by itself.
addEventListener("hashchange", () => location.reload());
ignoreStrayPresses();
main();
