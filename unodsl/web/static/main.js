/** Opens the page that the address asks for: `#room=CODE`, with `&watch` or `&screen`, or home. */

import { connect } from "./common/api.js";
import { fill, h, messageOf } from "./common/dom.js";
import { home } from "./room/home.js";
import { applyPreferences } from "./room/preferences.js";
import { Visit } from "./room/visit.js";

const RETRY_MS = 2000;
const main = /** @type {HTMLElement} */ (document.querySelector("main"));

async function open() {
  const server = await connect();
  const address = new URLSearchParams(location.hash.slice(1));
  const code = address
    .get("room")
    ?.replace(/[^a-z0-9]/gi, "")
    .toUpperCase();
  const role = address.has("screen") ? "screen" : address.has("watch") ? "onlooker" : "player";
  if (code) new Visit(main, server, code, role);
  else if (server.studio) location.replace("studio");
  else fill(main, home(server));
}

function keepTrying() {
  open().catch((error) => {
    fill(main, h("p", { class: "trouble", role: "alert" }, messageOf(error)));
    setTimeout(keepTrying, RETRY_MS);
  });
}

addEventListener("hashchange", () => location.reload());
applyPreferences();
keepTrying();
