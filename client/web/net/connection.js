// The socket. A request is resent until it has an answer; the protocol makes that safe.

const QUIET_MS = 25000; // then the server is probed
const PATIENCE_MS = 10000; // for a probe's answer, or for the socket to open
const LONGEST_WAIT_MS = 30000; // a longer rate limit is the player's to wait out
const LARGEST_REQUEST = 16000;

/** Fires each push by its type, "state" with words for the player, and "return" when views should catch up. */
export const events = new EventTarget();

const pending = new Map();
let socket, greet, watchdog, redial;
let online = false,
  failures = 0,
  lastId = 0,
  clockOffset = 0;

const emit = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));
const report = (state, text) => emit("state", { state, text });

export const refusal = (code, message) => Object.assign(new Error(message), { code });
export const isOnline = () => online;

/** Milliseconds until an instant, by the server's clock. */
export const msUntil = (instant) => Date.parse(instant) - Date.now() - clockOffset;

/** Makes a request that creates something safe to resend. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(6)).join("-");

/** @returns {Promise<Object>} the reply. An error reply is thrown, with its `code`. */
export function ask(type, fields = {}, signal = null, isGreeting = false) {
  return new Promise((resolve, reject) => {
    const id = ++lastId;
    const frame = JSON.stringify({ ...fields, type, id });
    signal?.throwIfAborted();
    // The server would hang up on it, at every resend.
    if (new Blob([frame]).size > LARGEST_REQUEST) throw refusal("bad_request", "That is far too long");
    pending.set(id, { frame, resolve, reject, isGreeting, tries: 0 });
    signal?.addEventListener("abort", () => pending.delete(id) && reject(signal.reason));
    transmit(id);
  });
}

/** Sends a request whose answer doesn't matter. */
export function tell(type, fields) {
  if (online) socket.send(JSON.stringify({ ...fields, type, id: ++lastId }));
}

function transmit(id) {
  const request = pending.get(id);
  if (!request) return;
  clearTimeout(request.timer);
  if ((online || request.isGreeting) && socket?.readyState === WebSocket.OPEN) socket.send(request.frame);
}

function retryDelay({ code, retry_ms }, request) {
  if (code === "unavailable") {
    // Without `retry_ms` it may be a fault that no wait cures, and the player should hear of it.
    if (retry_ms === null && request.tries >= 4) return null;
    return Math.max(retry_ms, Math.min(250 * 2 ** request.tries++, 4000));
  }
  return code === "rate_limited" && retry_ms <= LONGEST_WAIT_MS ? retry_ms : null;
}

function receive(message) {
  if (message.now) clockOffset = Date.parse(message.now) - Date.now();
  if (!("id" in message)) return emit(message.type, message);
  const request = pending.get(message.id);
  const delay = request ? retryDelay(message, request) : null;
  if (delay !== null) {
    request.timer = setTimeout(transmit, delay, message.id);
    return report("waiting", message.message);
  }
  pending.delete(message.id);
  if (online && ![...pending.values()].some(({ timer }) => timer)) report("online", "Connected");
  if (message.type === "error") request?.reject(refusal(message.code, message.message));
  else request?.resolve(message);
}

function watch(ms, action) {
  clearTimeout(watchdog);
  watchdog = setTimeout(action, ms);
}

// A socket can die unnoticed, as when a phone sleeps.
function probe() {
  socket.send(JSON.stringify({ type: "about", id: ++lastId }));
  watch(PATIENCE_MS, hangUp);
}

function dial() {
  clearTimeout(redial);
  const url = new URL("../../ws", import.meta.url);
  const mine = (socket = new WebSocket(url.href.replace(/^http/, "ws")));
  watch(PATIENCE_MS, hangUp);
  socket.onclose = hangUp;
  socket.onmessage = ({ data }) => {
    watch(QUIET_MS, probe);
    receive(JSON.parse(data));
  };
  socket.onopen = async () => {
    try {
      await greet((type, fields) => ask(type, fields, null, true));
    } catch {
      return socket === mine && hangUp();
    }
    online = true;
    failures = 0;
    report("online", "Connected");
    for (const id of pending.keys()) transmit(id);
    emit("return");
  };
}

/** Drops the socket and dials again, later after each failure. */
export function hangUp() {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  online = false;
  clearTimeout(watchdog);
  for (const [id, request] of pending) if (request.isGreeting) pending.delete(id);
  report("offline", "Reconnecting…");
  redial = setTimeout(dial, Math.min(250 * 2 ** failures++, 8000) * (0.5 + Math.random() / 2));
}

function wake() {
  if (document.hidden) return;
  if (!socket) dial();
  else if (online) {
    probe();
    emit("return");
  }
}

/** @param {(ask: Function) => Promise} greeting runs on each new socket, ahead of the waiting requests */
export function connect(greeting) {
  greet = greeting;
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
  dial();
}
