// Passing a result on: through the device's share sheet where there is one, and otherwise the clipboard.
/** @import { replies } from "fairdeal-protocol" */
import { HOME } from "./storage.js";
import { copy } from "./transfer.js";

export const hasShareSheet = () => typeof navigator.share === "function";

/** A server that doesn't know its own address leaves the link to us. @param {replies.Share} reply */
export const withLink = ({ text, path }) => (path === null ? text : `${text}\n${HOME}${path}`);

/** A browser allows this only straight after a press, so have the text ready. @param {string} text */
export async function share(text) {
  if (!hasShareSheet()) return copy(text);
  try {
    await navigator.share({ text });
  } catch (error) {
    const wasDismissed = error instanceof DOMException && error.name === "AbortError";
    if (!wasDismissed) await copy(text);
  }
}
