// Picks the screen from the address: #CODE, #watch/CODE, #review/CODE/GAME, #host/CODE, or else the lobby.
import { byId, complain, fill } from "./dom.js";
import { enter, showJoin, showWatch } from "./entry.js";
import { showHost } from "./host.js";
import { showLobby } from "./lobby.js";
import { showReview } from "./review.js";

const root = /** @type {HTMLElement} */ (document.querySelector("main"));
/** @type {Site} */
const site = await (await fetch("site.json")).json();
let screen = new AbortController();

/** Ends the screen before, and with it its connection and timers. @returns {Stage} */
function newStage() {
  screen.abort();
  screen = new AbortController();
  document.title = "Nim";
  byId("problem").textContent = byId("announcer").textContent = "";
  root.focus({ preventScroll: true });
  scrollTo(0, 0);
  return { root: fill(root), signal: screen.signal, site };
}

/** @type {import("./lobby.js").Exits} */
const exits = {
  // If the server refuses, the lobby comes back as it was filled in. It lives on until the answer is there.
  enter(name, request) {
    const lobby = { screen, nodes: [...root.childNodes] };
    screen = new AbortController();
    const stage = newStage();
    const attempt = screen;
    const endLobby = () => screen === lobby.screen || lobby.screen.abort();
    stage.signal.addEventListener("abort", endLobby);
    enter(stage, name, request, ({ message }) => {
      screen = lobby.screen;
      attempt.abort();
      fill(root, ...lobby.nodes);
      complain(message);
    }, endLobby);
  },
  join(code, name) {
    history.pushState(null, "", `#${code}`);
    showJoin(newStage(), code, name);
  },
};

function route() {
  const [first, code = "", game = "1"] = location.hash.slice(1).toUpperCase().split("/");
  const stage = newStage();
  if (first === "WATCH") showWatch(stage, code);
  else if (first === "REVIEW") showReview(stage, code, Number(game) || 1);
  else if (first === "HOST") showHost(stage, code);
  else if (first) showJoin(stage, first);
  else showLobby(stage, exits);
}

addEventListener("hashchange", route);
route();
