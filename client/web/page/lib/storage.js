// What outlasts a reload: the player's name, their seats, and a host's keys.

const MAX_SAVED = 20;
const TAB_ANSWER_MS = 150;

/** A browser may forbid storage. All then works until the page is left. @type {(store: "localStorage" | "sessionStorage", key: string, value?: string) => string} */
function stored(store, key, value) {
	try {
		if (value !== undefined) window[store].setItem(`nim-${key}`, value);
		return window[store].getItem(`nim-${key}`) ?? "";
	} catch {
		return "";
	}
}

export const lastName = () => stored("localStorage", "name");

/** @param {string} name */
export const rememberName = (name) => stored("localStorage", "name", name);

/** @type {SavedSeat[]} */
let seatsOfThisPage = [];

/** Newest first. @returns {SavedSeat[]} */
export function savedSeats() {
	try {
		return JSON.parse(stored("localStorage", "seats")).filter(
			(/** @type {SavedSeat} */ seat) => seat.code && seat.token,
		);
	} catch {
		return seatsOfThisPage;
	}
}

/** @param {string} token */
export function forget(token) {
	seatsOfThisPage = savedSeats().filter((seat) => seat.token !== token);
	stored("localStorage", "seats", JSON.stringify(seatsOfThisPage));
}

/** @param {SavedSeat} seat */
export function save(seat) {
	// Old seats make way for new ones. A key never does, since nothing can replace it.
	const others = savedSeats().filter((other, age) => other.token !== seat.token && (other.isKey || age < MAX_SAVED));
	seatsOfThisPage = [seat, ...others];
	stored("localStorage", "seats", JSON.stringify(seatsOfThisPage));
}

// The nonce is in storage only between two loads of the page, since a duplicated tab would inherit it.
let nonce = stored("sessionStorage", "nonce");
addEventListener("pageshow", () => stored("sessionStorage", "nonce", ""));
addEventListener("pagehide", () => stored("sessionStorage", "nonce", nonce));

/** The same for each `join` of this tab until one has got a seat, so that a lost answer strands none. */
export function joinNonce() {
	nonce ||= Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(
		"",
	);
	return nonce;
}

export function forgetNonce() {
	nonce = "";
}

let lockedToken = "";
const tabs = new BroadcastChannel("nim-seats");
tabs.addEventListener("message", ({ data }) => data === "who" && lockedToken && tabs.postMessage(lockedToken));

/** Saves the seat, and keeps other tabs from offering it while the screen lasts. @type {(context: SceneContext, seat: SavedSeat) => void} */
export function saveAndLock(context, seat) {
	save(seat);
	lockedToken = seat.token;
	stored("sessionStorage", "token", seat.token);
	context.signal.addEventListener("abort", () => (lockedToken = ""));
}

/** @param {SavedSeat} seat */
export const belongedToThisTab = (seat) => seat.token === stored("sessionStorage", "token");

/** The saved seats that no other tab sits in. A duplicated tab inherits its storage, so the tabs must be asked. */
export async function freeSeats() {
	const seats = savedSeats();
	const locked = new Set();
	const listen = (/** @type {MessageEvent} */ { data }) => locked.add(data);
	tabs.addEventListener("message", listen);
	tabs.postMessage("who");
	if (seats.length > 0) await new Promise((resolve) => setTimeout(resolve, TAB_ANSWER_MS));
	tabs.removeEventListener("message", listen);
	return seats.filter((seat) => !locked.has(seat.token));
}
