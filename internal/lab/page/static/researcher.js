// The researcher's page: progress, balance, learning curves and downloads.

/** @import { Status } from "./types.js" */

import { chart, chartLegend } from "./curves.js";
import { actions, el, sheet, warn } from "./dom.js";

const REFRESH = 5000;
const STORED = "varicat secret";

/**
 * @param {string} path
 */
function get(path) {
  const secret = encodeURIComponent(sessionStorage.getItem(STORED) ?? "");
  return fetch(`api/researcher/${path}`, { headers: { Authorization: `Bearer ${secret}` } });
}

/** @param {boolean} wrong */
function askForSecret(wrong) {
  const field = el("input", { id: "secret", type: "password", required: true, ariaLabel: "Secret" });
  const form = el("form", {}, actions(field, el("button", { id: "next" }, "Open")));
  const where = "The secret is in the file beside the database whose name ends in .secret.";
  sheet("secret", "Researcher's page", el("p", {}, wrong ? `That is not the secret. ${where}` : where), form);
  field.focus();
  return new Promise((resolve) => {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      resolve(sessionStorage.setItem(STORED, field.value.trim()));
    });
  });
}

/**
 * @param {string} text
 * @param {string} query
 * @param {string} name
 */
function downloadButton(text, query, name) {
  const button = el("button", { className: "quiet" }, text);
  button.addEventListener("click", async () => {
    try {
      const response = await get(`export?${query}`);
      if (!response.ok) throw new Error(await response.text());
      const href = URL.createObjectURL(await response.blob());
      el("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    } catch (error) {
      alert(`The download failed. ${error instanceof Error ? error.message : ""}`);
    }
  });
  return button;
}

/**
 * Lays out the page, and returns the part that is refreshed.
 * @param {Status} status
 */
function layOut({ title, previewKey }) {
  const live = el("div");
  const preview = el(
    "a",
    { className: "button", href: `./#preview=${previewKey}`, target: "_blank" },
    "Preview the study",
  );
  const downloads = actions(
    downloadButton("Trials of finished people", "table=trials", "trials.csv"),
    downloadButton("Trials of everyone", "table=trials&everyone", "trials-everyone.csv"),
    downloadButton("People", "table=people&everyone", "people.csv"),
  );
  const note = el("p", { className: "aside" }, "These have pseudonyms. For recruiting ids, run varicat export --ids.");
  const link = el("p", {}, "Participants' link: ", el("code", {}, new URL("./", location.href).href));
  sheet("researcher", title, link, actions(preview), live, el("h2", {}, "Download"), note, downloads);
  return live;
}

/** @param {Status} status */
function figures({ trouble, total, repeats, cells, conditions, phases }) {
  /** @type {(n: number, what: string) => HTMLElement} */
  const tile = (n, what) => el("p", {}, el("strong", {}, String(n)), what);
  /** @type {(tag: "th" | "td", values: (string | number)[]) => HTMLElement} */
  const row = (tag, values) => el("tr", {}, ...values.map((value) => el(tag, {}, String(value))));
  const tiles = [tile(total.finished, "finished"), tile(total.active, "active"), tile(total.left, "left early")];
  const rows = cells.map((c) => row("td", [c.condition, c.naming, c.finished, c.active, c.left]));
  const curves = phases.length
    ? [chartLegend(conditions), el("div", { className: "charts" }, ...phases.map(chart))]
    : [el("p", { className: "aside" }, "They appear with the first answer.")];
  return [
    el("p", { className: "alarm", role: "alert", hidden: !trouble }, trouble),
    el("div", { className: "tiles" }, ...tiles, tile(repeats, "repeats")),
    el("h2", {}, "Balance"),
    el("table", {}, row("th", ["Condition", "Naming", "Finished", "Active", "Left"]), ...rows),
    el("h2", {}, "Learning curves"),
    ...curves,
  ];
}

async function main() {
  // The secret travels after the #, which browsers never send, and is then taken out of the address.
  if (location.hash) sessionStorage.setItem(STORED, location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  if (!sessionStorage.getItem(STORED)) await askForSecret(false);
  /** @type {HTMLElement | null} */
  let live = null;
  for (;;) {
    try {
      const response = await get("status");
      if (response.status === 401) {
        await askForSecret(true);
        live = null;
        continue;
      }
      const status = await response.json();
      live ??= layOut(status);
      live.replaceChildren(...figures(status));
      warn("");
    } catch {
      warn("The server does not answer. These figures may be out of date.");
    }
    await new Promise((resolve) => setTimeout(resolve, REFRESH));
  }
}

main();
