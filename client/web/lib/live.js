// Content that follows the server. A view reads what it shows, and is drawn again when any of that changes.
import { events, refusal, takeAhead, tell } from "../net/connection.js";
import { h, patch } from "./dom.js";
import { refusalPage } from "./widgets.js";

/**
 * @typedef {import("fairdeal-protocol").replies.Reply} Reply
 * @typedef {import("./view.js").View} View
 * @typedef {object} Reader
 * @property {<T extends Reply["type"]>(type: T, fields?: object) => Promise<Extract<Reply, {type: T}>>} read
 *   gives a request's newest reply, or throws its refusal
 * @property {<T extends Reply["type"]>(type: T, fields?: object) => Extract<Reply, {type: T}> | undefined} peek
 *   is for what needn't hold up the rest: nothing until the reply has come, or if it is refused
 * @property {() => void} redraw is for a change that isn't the server's
 * @typedef {(reader: Reader) => unknown} Draw
 */

const ASK_AGAIN_MS = 3000;

let lastKey = 0;

/** One request, and its newest reply. */
class Followed {
  /** @type {Reply | undefined} */
  reply;
  key = ++lastKey;
  #view;
  #request;
  #onChange;
  #retry = 0;
  #hasEnded = false;

  /** @param {View} view @param {{type: string}} request @param {() => void} onChange */
  constructor(view, request, onChange) {
    this.#view = view;
    this.#request = request;
    this.#onChange = onChange;
    const { type, ...fields } = request;
    const following = this.renew();
    following.catch(() => {}); // it reaches whoever waits for `ready`
    const ahead = takeAhead(type, fields)?.then((reply) => void (this.reply ??= reply));
    this.ready = ahead?.catch(() => following) ?? following;
  }

  async renew() {
    clearTimeout(this.#retry);
    if (this.#hasEnded) return;
    try {
      this.take((await this.#view.ask("follow", { key: this.key, request: this.#request })).reply);
    } catch (/** @type {any} */ error) {
      if (error.code !== "rate_limited") throw error;
      // The server lets this connection follow no more, so the reply is asked for again and again until it does.
      this.take(await this.#view.ask(this.#request.type, this.#request));
      this.#retry = setTimeout(() => this.renew().catch(() => {}), ASK_AGAIN_MS);
    }
  }

  /** @param {Reply} reply */
  take(reply) {
    const isFirst = !this.reply;
    this.reply = reply;
    if (!isFirst) this.#onChange();
  }

  end() {
    this.#hasEnded = true;
    tell("unsubscribe", { key: this.key });
  }
}

class Region {
  element = h("div.live");
  /** @type {Map<string, Followed>} */
  #followed = new Map();
  /** @type {Set<Followed>} */
  #inUse = new Set();
  #isDrawing = false;
  #isStale = false;
  #view;
  #draw;

  /** @param {View} view @param {Draw} draw */
  constructor(view, draw) {
    this.#view = view;
    this.#draw = draw;
    const all = () => [...this.#followed.values()];
    view.listen(events, "update", (/** @type {CustomEvent} */ { detail }) => {
      all().find(({ key }) => key === detail.key)?.take(detail.reply);
    });
    view.onReturn(() => Promise.all(all().map((followed) => followed.renew())));
    view.onEnd(() => all().forEach((followed) => followed.end()));
  }

  /** One drawing at a time. What changes meanwhile is drawn next. */
  async draw() {
    this.#isDrawing = true;
    this.#isStale = false;
    this.#inUse.clear();
    try {
      this.#show(await this.#content());
      this.#dropUnused();
    } finally {
      this.#isDrawing = false;
      if (this.#isStale) this.#redraw();
    }
  }

  #redraw = () => {
    this.#isStale = true;
    if (!this.#isDrawing && !this.#view.signal.aborted) this.#view.aside(() => this.draw());
  };

  async #content() {
    try {
      return await this.#draw({ read: this.#read, peek: this.#peek, redraw: this.#redraw });
    } catch (/** @type {any} */ error) {
      // What isn't there, or is secret, may not stay so. The router deals with the rest, such as signing in.
      if (["not_found", "locked", "forbidden"].includes(error.code)) return refusalPage(error);
      throw error;
    }
  }

  /** @param {unknown} content */
  #show(content) {
    if (this.#view.signal.aborted) return;
    const heading = () => this.element.querySelector("h1")?.textContent;
    const before = heading();
    patch(this.element, content);
    if (before && document.title.startsWith(before)) document.title = (heading() ?? "") + document.title.slice(before.length);
  }

  /** @type {Reader["read"]} */
  #read = async (type, fields) => {
    const followed = this.#use(type, fields);
    if (!followed.reply) await followed.ready;
    const reply = /** @type {any} */ (followed.reply);
    if (reply.type === "error") throw refusal(reply.code, reply.message);
    return reply;
  };

  /** @type {Reader["peek"]} */
  #peek = (type, fields) => {
    const { reply, ready } = this.#use(type, fields);
    if (!reply) ready.then(this.#redraw, () => {});
    return reply?.type === type ? /** @type {any} */ (reply) : undefined;
  };

  /** @param {string} type @param {object} [fields] */
  #use(type, fields) {
    const request = { ...fields, type };
    const name = JSON.stringify(request);
    const followed = this.#followed.get(name) ?? new Followed(this.#view, request, this.#redraw);
    this.#followed.set(name, followed);
    this.#inUse.add(followed);
    return followed;
  }

  #dropUnused() {
    for (const [name, followed] of this.#followed) {
      if (this.#inUse.has(followed)) continue;
      followed.end();
      this.#followed.delete(name);
    }
  }
}

/** @param {View} view @param {Draw} draw @returns {Promise<HTMLElement>} once it has been drawn for the first time */
export async function liveRegion(view, draw) {
  const region = new Region(view, draw);
  await region.draw();
  return region.element;
}
