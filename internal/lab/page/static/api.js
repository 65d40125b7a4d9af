// Talking to the server, through dropped connections and restarts.

import { warn } from "./dom.js";

const SLOW = 2500;
const LONGEST_PAUSE = 3000;
const OFFLINE = "Reconnecting… Please keep this page open. Your answers are kept and will be sent.";

/** The server understood the request, and trying again will not help. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * Sends a request until it is answered. Every request is safe to repeat.
 * @param {string} path
 * @param {string} [token]
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function request(path, token, body) {
  const slow = setTimeout(() => warn(OFFLINE), SLOW);
  try {
    for (let pause = 200; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
      const { status, text } = await attempt(path, token, body);
      if (status === 200) return JSON.parse(text);
      if ([400, 401, 403, 409, 413].includes(status)) throw new Refusal(status, text);
      if (status === 507) clearTimeout(slow);
      warn(status === 507 ? text : OFFLINE);
      // A class that lost the server together should not all come back together.
      await new Promise((resolve) => setTimeout(resolve, pause * (0.5 + Math.random())));
    }
  } finally {
    clearTimeout(slow);
    warn("");
  }
}

/**
 * @param {string} path
 * @param {string | undefined} token
 * @param {unknown} body
 */
async function attempt(path, token, body) {
  try {
    const response = await fetch(`api/${path}`, {
      method: body ? "POST" : "GET",
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      body: body ? JSON.stringify(body) : null,
      signal: AbortSignal.timeout(10000),
    });
    // A network's sign-in page also answers with 200.
    const ours = !response.ok || response.headers.get("Content-Type") === "application/json";
    return { status: ours ? response.status : 0, text: await response.text() };
  } catch {
    return { status: 0, text: "" };
  }
}
