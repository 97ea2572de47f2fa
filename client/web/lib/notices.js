// Telling the player things: toasts, words for screen readers, and dialogs.
import { h } from "./dom.js";

let toastTimer;

export function toast(text) {
  const element = document.getElementById("toast");
  element.replaceChildren(h("p", text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), 3000 + 50 * text.length);
}

export function announce(text) {
  document.getElementById("announcer").replaceChildren(h("p", text));
}

/** Shows a modal dialog. @returns {Promise<boolean>} whether the button named `confirm` closed it */
export function dialog(title, content, confirm) {
  const close = (answer) => () => element.close(answer);
  const element = h(
    "dialog",
    { "aria-label": title },
    h("h2", { tabindex: -1, autofocus: !confirm }, title),
    content,
    h(
      "div.row",
      h("button", { onclick: close(""), autofocus: Boolean(confirm) }, confirm ? "Cancel" : "Close"),
      confirm && h("button.danger", { onclick: close("yes") }, confirm),
    ),
  );
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) =>
    element.addEventListener("close", () => {
      element.remove();
      resolve(element.returnValue === "yes");
    }),
  );
}

export const confirmed = (question, consequence, verb) => dialog(question, h("p", consequence), verb);
