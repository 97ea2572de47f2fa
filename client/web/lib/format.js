// Numbers, times and results in a player's words.

const pad = (number) => String(number).padStart(2, "0");

/** `clock(65000)` is "1:05". */
export function clock(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes % 60)}`;
  return `${start}:${pad(seconds % 60)}`;
}

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const overPar = (over) => (over ? `par ${over > 0 ? "+" : "−"}${Math.abs(over)}` : "par");
export const isOver = ({ status }) => status === "won" || status === "lost";

/** A server's date, which the reader's time zone must not shift. */
export function day(date, style = { day: "numeric", month: "short", year: "numeric" }) {
  return new Date(date).toLocaleDateString("en-GB", { ...style, timeZone: "UTC" });
}

export const longDay = (date) => day(date, { weekday: "long", day: "numeric", month: "long" });
export const addDays = (date, days) => new Date(Date.parse(date) + days * 864e5).toISOString().slice(0, 10);

/** An instant by the reader's own clock: "Sat 01:00". */
export const localTime = (instant) =>
  new Date(instant).toLocaleString("en-GB", { weekday: "short", hour: "2-digit", minute: "2-digit" });

export function dealName({ deal, deal_from }) {
  // Practice loses its deal's name only when a wrong clock had opened that daily too early.
  if (deal === null) return deal_from === "practice" ? "Withdrawn daily" : capital(deal_from ?? "game");
  return typeof deal === "number" ? `Deal ${deal}` : day(deal);
}

/** @param {{status: string, moves: number, home: number, par?: ?number, set_aside?: ?string, won_by_lead?: boolean}} game */
export function outcome({ status, moves, home, par, set_aside, won_by_lead }) {
  if (set_aside) return "Set aside, as the server's record of it is damaged";
  if (status === "won") return `Won in ${count(moves, "move")}${par ? `, ${overPar(moves - par)}` : ""}`;
  const opening = won_by_lead ? "Won the race, leading with " : status === "lost" ? "Lost with " : "";
  return `${opening}${count(home, "card")} home after ${count(moves, "move")}`;
}

/** This device's time zone, or null if the browser can't tell. */
export function ownZone() {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return timeZone && timeZone !== "Etc/Unknown" ? timeZone : null;
}
