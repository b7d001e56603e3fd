// Picks the screen from the address: #CODE, #watch/CODE, #review/CODE/GAME, #host/CODE, or else the lobby.
import { byId, complain, el, fill } from "./lib/dom.js";
import { lastName } from "./lib/storage.js";
import { refusalText } from "./lib/typed_settings.js";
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
	return { root: fill(root), signal: screen.signal, site, start };
}

/** The screen before lives on until the answer is there, so that a refusal brings it back as it was. @type {SceneContext["start"]} */
function start(request) {
	const before = { screen, nodes: [...root.childNodes], title: document.title, focus: document.activeElement };
	screen = new AbortController();
	const context = newContext();
	const attempt = screen;
	const endBefore = () => screen === before.screen || before.screen.abort();
	context.signal.addEventListener("abort", endBefore);
	const goBack = (/** @type {ErrorReply} */ refusal) => {
		screen = before.screen;
		attempt.abort();
		fill(root, ...before.nodes);
		document.title = before.title;
		if (before.focus instanceof HTMLElement) before.focus.focus();
		complain(refusalText(refusal));
	};
	fill(root, el("h1", {}, "Starting…"));
	enter(context, lastName() || "Player", request, goBack, endBefore);
}

/** @param {string} code */
function join(code) {
	history.pushState(null, "", `#${code}`);
	showJoin(newContext(), code, lastName());
}

function route() {
	const [first, code = "", game = "1"] = location.hash.slice(1).toUpperCase().split("/");
	const context = newContext();
	if (first === "WATCH") showWatch(context, code);
	else if (first === "REVIEW") showReview(context, code, Number(game) || 1);
	else if (first === "HOST") showHost(context, code);
	else if (first) showJoin(context, first);
	else showLobby(context, join);
}

addEventListener("hashchange", route);
route();
