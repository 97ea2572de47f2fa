// Keeps the server's cookie in step with this browser's token, and finishes sign-outs that were made offline.
import { HOME, recall, remember } from "../lib/storage.js";

const RENEW_AFTER_MS = 24 * 3600 * 1000;
const PATIENCE_MS = 10000;

let kept = { token: "", at: 0 };
let queue = Promise.resolve();

/** Tokens that were signed out here, while the server may not know it yet. @returns {string[]} */
export const leftTokens = () => recall("left")?.split(" ") ?? [];

/** @param {string[]} tokens */
const rememberLeft = (tokens) => remember("left", tokens.join(" ") || null);

/** @param {string} token */
export function noteLeft(token) {
  rememberLeft([...new Set([...leftTokens(), token])]);
  syncCookie();
}

/** @param {"PUT" | "DELETE"} method @param {string} token */
async function send(method, token) {
  const { status } = await fetch(new URL("sign-in", HOME), {
    method,
    body: JSON.stringify({ token, path: HOME.pathname }),
    keepalive: true, // the tab may be closed straight after
    referrerPolicy: "same-origin", // under "no-referrer", some browsers hide the origin too
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  // The server's own refusals are final. Anything else may come from a proxy, and pass.
  if (![204, 400, 403].includes(status)) throw new Error(`HTTP ${status}`);
}

async function sync() {
  for (const token of leftTokens()) {
    await send("DELETE", token);
    kept = { token: "", at: 0 };
    rememberLeft(leftTokens().filter((each) => each !== token));
  }
  const token = recall("token");
  if (!token || (token === kept.token && Date.now() - kept.at < RENEW_AFTER_MS)) return;
  await send("PUT", token);
  kept = { token, at: Date.now() };
}

/** One at a time, so that a late renewal can't undo a sign-out. What fails is done at the next connection. */
export function syncCookie() {
  queue = queue.then(sync).catch(() => {});
}
