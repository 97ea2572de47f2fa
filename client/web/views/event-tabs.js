// Tournaments and races share an entry in the header, which has no room for another on a phone.
import { tabs } from "../lib/widgets.js";

/** @param {"tournaments" | "races"} current */
export const eventTabs = (current) =>
  tabs("Events", [
    ["Tournaments", "#/tournaments", current === "tournaments"],
    ["Races", "#/races", current === "races"],
  ]);
