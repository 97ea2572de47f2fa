// Who is signed in, and what the server says about itself.
import { toast } from "../lib/notices.js";
import { onChangeInAnotherTab, recall, remember } from "../lib/storage.js";
import { ask, connect, events, hangUp, refusal } from "./connection.js";

/** Fires "change" when another player, or nobody, is signed in. */
export const session = Object.assign(new EventTarget(), { about: null, name: null, hasPassword: false });

function become(welcome) {
  const before = session.name;
  session.name = welcome?.name ?? null;
  session.hasPassword = welcome?.has_password ?? false;
  if (session.name !== before) session.dispatchEvent(new Event("change"));
}

export function forgetPlayer() {
  remember("token", null);
  become(null);
}

/** @param {"register"|"login"} type */
export async function signIn(type, fields) {
  const welcome = await ask(type, fields);
  remember("token", welcome.token);
  become(welcome);
}

/** Throws what makes the router show the sign-in form. */
export function requirePlayer() {
  if (!session.name) throw refusal("unauthorized", "Sign in first");
}

export const isMe = ({ name }) => name === session.name;
export const variantInfo = (name) => session.about.variants.find(({ variant }) => variant === name);
export const titleOf = (name) => variantInfo(name)?.title ?? name;
export const variantOptions = () => session.about.variants.map(({ variant, title }) => [variant, title]);

/** Resolves once the server has been reached. */
export function startSession() {
  events.addEventListener("signed_out", ({ detail }) => {
    toast(detail.message);
    forgetPlayer();
  });
  onChangeInAnotherTab("token", hangUp);
  return new Promise((resolve) =>
    connect(async (greet) => {
      session.about = await greet("about");
      const token = recall("token");
      try {
        become(token && (await greet("login", { token })));
      } catch (error) {
        if (error.code !== "unauthorized") throw error;
        toast(error.message);
        forgetPlayer();
      }
      resolve();
    }),
  );
}
