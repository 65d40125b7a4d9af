// The participant's way through the study, from consent to debriefing.

/** @import { Config } from "./types.js" */

import { Refusal, request } from "./api.js";
import { Diary } from "./diary.js";
import { Display } from "./display.js";
import { el, sheet } from "./dom.js";
import { handheld, ignoreHeldKeys } from "./input.js";
import { Memory, randomHex } from "./memory.js";
import { Outbox } from "./outbox.js";
import * as screens from "./screens.js";
import { Session } from "./session.js";
import { Sound } from "./sound.js";
import { load } from "./stimuli.js";
import { takeOver } from "./tabs.js";

async function main() {
  /** @type {Config} */
  let config = await request("study");
  document.title = config.title;
  const preview = new URLSearchParams(location.hash.slice(1)).get("preview") ?? "";
  if (preview) document.body.append(el("p", { id: "preview" }, "Preview"));
  const id = recruitingId(config, preview !== "");
  const name = `varicat ${config.database} ${id}`;
  if (!preview) await takeOver(name);
  const memory = new Memory(name, preview !== "");
  const outbox = new Outbox(memory);
  const sound = new Sound();
  const startAnew = () => {
    memory.forget();
    location.reload();
  };
  ignoreHeldKeys();

  const returning = await resume(memory, outbox);
  if (returning) {
    const { wording, ending, feedback } = outbox.state;
    if (ending && !feedback) return screens.finished(ending, id ? null : startAnew);
    // People keep the wording that they began with.
    if (wording !== config.wording) config = await request(`study?wording=${wording}`);
    if (!(await screens.welcomeBack(config, !id))) return startAnew();
  } else if (!(await screens.consent(config))) {
    return;
  }

  // Someone whose screen cannot show the study takes no place in a condition.
  const display = new Display(config, memory);
  await display.prepare();
  if (config.kind === "tone") await screens.soundCheck(sound);
  sheet("loading", "One moment…");
  if (!returning) {
    memory.token = randomHex(32);
    memory.save();
    outbox.state = await request("join", memory.token, { id, preview, wording: config.wording });
  }
  if (config.kind === "image") await Promise.all((await request("images", memory.token)).map(load));

  const diary = new Diary(outbox);
  if (returning) diary.note("reload");
  diary.note("window", `${innerWidth}x${innerHeight}`);
  diary.note("input", handheld() ? "touch" : "keyboard");
  if (display.pxPerMm) diary.note("calibration", display.pxPerMm);
  const ending = await new Session({ config, outbox, display, sound, diary }).run();
  diary.stop();
  screens.finished(ending, null);
}

/**
 * @param {Config} config
 * @param {boolean} preview
 */
function recruitingId({ idParameters, needsId }, preview) {
  const given = new Map([...new URLSearchParams(location.search)].map(([name, id]) => [name.toLowerCase(), id.trim()]));
  const id = idParameters.map((name) => given.get(name.toLowerCase())).find(Boolean) ?? "";
  // A placeholder that the recruiting site did not fill in would make everyone one person.
  if (/[%{]/.test(id) || (needsId && !id && !preview)) {
    throw new Error("Your participant id is missing from the link. Please open it from the site where you signed up.");
  }
  return id;
}

/**
 * Returns whether the server knows this browser's participant.
 * @param {Memory} memory
 * @param {Outbox} outbox
 */
async function resume(memory, outbox) {
  if (!memory.token) return false;
  try {
    await outbox.open();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.status === 401) {
      memory.forget();
      return false;
    }
    // The queue does not follow on from the server's record, as after a restore from a backup.
    if (error.status !== 409 || memory.queue.length === 0) throw error;
    memory.queue.length = 0;
    return resume(memory, outbox);
  }
}

addEventListener("unhandledrejection", ({ reason }) => screens.failure(reason.message));
main();
