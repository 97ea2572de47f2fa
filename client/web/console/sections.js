// The console's sections, in the order of its front page. Each is at `#/console/NAME`.
import { onDemand } from "../lib/loading.js";

/**
 * `console/NAME.js` exports `section(view, ...parts)`, which gives what goes below the heading.
 * @param {string} name @param {string} title @param {string} about
 */
const section = (name, title, about) => ({ name, title, about, load: onDemand(`console/${name}.js`, "section") });

export const SECTIONS = [
  section("invitations", "Invitations", "Links and QR codes for new players"),
  section("players", "Players", "Reset a lost phone, rename, ban, add an organiser"),
  section("results", "Results", "Watch what is flagged, void and restore"),
  section("days", "Days", "Annul a day, or look through its results"),
  section("clubs", "Clubs", "Rename and delete"),
  section("tournaments", "Tournaments", "Rename and delete"),
  section("chat", "Chat", "Tell Slack, Mattermost, Discord or ntfy who won"),
  section("keys", "Keys", "Read-only links, for spreadsheets and onlookers"),
  section("announcement", "Announcement", "Tell all players something"),
  section("settings", "Settings", "Name, address, time zone, level, rest days, privacy"),
  section("health", "Health", "What is wrong, what to do, and the last backup"),
  section("charts", "Charts", "Players a day, and how many won each daily"),
  section("log", "Log", "Who did what, here and by command"),
];
