// Passing a result on: through the device's share sheet where there is one, and otherwise the clipboard.
import { copy } from "./transfer.js";

export const hasShareSheet = () => typeof navigator.share === "function";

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
