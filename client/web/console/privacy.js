// What an organiser should know on making a server private.
/** @import { console_replies } from "fairdeal-protocol" */
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { path } from "../lib/links.js";
import { dialog } from "../lib/notices.js";
import { buttonLink } from "../lib/widgets.js";
import { ask } from "../net/connection.js";
import { isMe } from "../net/session.js";

const NAMES_SHOWN = 20;

/** Whoever joined while the server was open stays in, so the organiser is shown who that is. */
export async function showWhoIsIn() {
  const { rows, total } = /** @type {console_replies.Players} */ (await ask("console_players", { limit: NAMES_SHOWN }));
  const others = rows.filter((row) => !isMe(row) && !row.banned);
  if (!others.length) return;
  void dialog("Who is in already", [
    h("p", "The server is private now. These players joined before, and stay in unless you ban or delete them."),
    h("p", others.flatMap(({ name }, index) => [index > 0 && ", ", h("bdi", name)])),
    total > rows.length && h("p", `There are ${count(total - rows.length, "other player")} too.`),
    buttonLink("See the players", path("console", "players")),
  ]);
}
