// Picks the screen from the address: #CODE, #watch/CODE, #review/CODE/GAME, #host/CODE, or else the lobby.
import { byId, complain, fill } from "./lib/dom.js";
import { enter, showJoin, showWatch } from "./screens/joining.js";
import { showHost } from "./tournament/host.js";
import { showLobby } from "./screens/lobby.js";
import { showReview } from "./screens/review.js";

const root = /** @type {HTMLElement} */ (document.querySelector("main"));
/** @type {Site} */
const site = await (await fetch("site.json")).json();
let screen = new AbortController();

/** Ends the screen before, and with it its connection and timers. @returns {SceneContext} */
function newContext() {
	screen.abort();
	screen = new AbortController();
	document.title = "Nim";
	byId("problem").textContent = byId("announcer").textContent = "";
	root.focus({ preventScroll: true });
	scrollTo(0, 0);
	return { root: fill(root), signal: screen.signal, site };
}

/** @type {import("./screens/lobby.js").LobbyActions} */
const actions = {
	// If the server refuses, the lobby comes back as it was filled in. It lives on until the answer is there.
	enter(name, request) {
		const lobby = { screen, nodes: [...root.childNodes] };
		screen = new AbortController();
		const context = newContext();
		const attempt = screen;
		const endLobby = () => screen === lobby.screen || lobby.screen.abort();
		context.signal.addEventListener("abort", endLobby);
		enter(
			context,
			name,
			request,
			({ message }) => {
				screen = lobby.screen;
				attempt.abort();
				fill(root, ...lobby.nodes);
				complain(message);
			},
			endLobby,
		);
	},
	join(code, name) {
		history.pushState(null, "", `#${code}`);
		showJoin(newContext(), code, name);
	},
};

function route() {
	const [first, code = "", game = "1"] = location.hash.slice(1).toUpperCase().split("/");
	const context = newContext();
	if (first === "WATCH") showWatch(context, code);
	else if (first === "REVIEW") showReview(context, code, Number(game) || 1);
	else if (first === "HOST") showHost(context, code);
	else if (first) showJoin(context, first);
	else showLobby(context, actions);
}

addEventListener("hashchange", route);
route();
