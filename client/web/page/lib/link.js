import { button, byId, showDeadEnd, every, setText } from "./dom.js";

const PING_SECONDS = 5;
const PROBE_SECONDS = 5;

/** One screen's connection to the server. It pings, and reconnects when the connection is dead. */
export class Link {
	/** Called after each welcome. */
	onReady = () => {};
	/** Called when a connection, or an attempt at one, has failed. */
	onLost = () => {};
	/** Gets every message that no `ask` waits for. @type {(reply: Reply) => void} */
	onReply = () => {};
	isReady = false;

	/** @type {WebSocket | null} */
	#socket = null;
	/** @type {Map<string | number, (reply: Reply) => void>} */
	#pending = new Map();
	/** @type {(() => void)[]} */
	#waiting = [];
	#lastId = 0;
	#failures = 0;
	/** Attempts in a row in which HTTP answered and no WebSocket opened. */
	#blocked = 0;
	#unansweredPings = 0;
	#retryTimer = 0;
	/** @type {AbortController | null} */
	#probe = null;
	#isClosed = false;
	#context;
	#name;

	/**
	 * @param {SceneContext} context
	 * @param {string} name
	 */
	constructor(context, name = "Visitor") {
		this.#context = context;
		this.#name = name;
		const { signal } = context;
		signal.addEventListener("abort", () => this.close());
		addEventListener("online", () => this.#wake(), { signal });
		document.addEventListener("visibilitychange", () => document.hidden || this.#wake(), { signal });
		every(context, PING_SECONDS * 1000, () => this.#ping());
		if (!signal.aborted) this.#connect();
	}

	/** Without a connection it is dropped. @param {WireRequest} request */
	send(request) {
		if (this.isReady) this.#socket?.send(JSON.stringify(request));
	}

	/** @type {(request: WireRequest) => Promise<Reply>} */
	ask(request) {
		return new Promise((resolve) => {
			this.#pending.set(++this.#lastId, resolve);
			this.send({ ...request, id: this.#lastId });
			if (!this.isReady) this.#failPending();
		});
	}

	/** As `ask`, but lets a connection that is still being made succeed or fail first. @type {(request: WireRequest) => Promise<Reply>} */
	async askWhenReady(request) {
		if (!this.isReady && this.#socket) await new Promise((resolve) => this.#waiting.push(() => resolve(null)));
		return this.ask(request);
	}

	close() {
		this.#isClosed = true;
		this.#hangUp();
		setText(byId("connection"), "");
	}

	#connect() {
		this.#hangUp();
		const url = new URL("ws", location.href);
		const socket = (this.#socket = new WebSocket(url.href.replace(/^http/, "ws")));
		socket.onopen = () => {
			this.#blocked = 0;
			socket.send(JSON.stringify({ type: "hello", protocol: 1, name: this.#name }));
		};
		socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
		socket.onclose = () => this.#fail();
	}

	// Firefox holds back a WebSocket for up to a minute after several have failed, so none is tried until HTTP answers.
	// A browser also hides why a WebSocket was refused, and this request is told.
	async #reconnect() {
		this.#hangUp();
		const probe = (this.#probe = new AbortController());
		this.#retryTimer = setTimeout(() => probe.abort(), PROBE_SECONDS * 1000);
		const headers = { "Nim-Origin": location.origin };
		const response = await fetch("site.json", { cache: "no-store", headers, signal: probe.signal }).catch(() => null);
		const isRefusal = response?.status === 403 && response.headers.get("Content-Type")?.startsWith("text/plain");
		const refusal = isRefusal && (await response.text().catch(() => ""));
		if (this.#probe !== probe) return;
		if (refusal) return this.#giveUp(refusal.trim());
		this.#blocked = response?.ok ? this.#blocked + 1 : 0;
		if (this.#blocked > 3) setText(byId("connection"), "A proxy or filter seems to block WebSockets. Reconnecting…");
		if (response?.ok) this.#connect();
		else this.#fail();
	}

	/** @param {string} message */
	#giveUp(message) {
		this.close();
		showDeadEnd(
			this.#context,
			message,
			button("Try again here", () => location.reload()),
		);
	}

	#hangUp() {
		this.#probe?.abort();
		this.#probe = null;
		clearTimeout(this.#retryTimer);
		if (this.#socket) this.#socket.onclose = this.#socket.onmessage = null;
		this.#socket?.close();
		this.#socket = null;
		this.#unansweredPings = 0;
		this.isReady = false;
	}

	#endWaiting() {
		for (const goOn of this.#waiting.splice(0)) goOn();
	}

	#failPending() {
		for (const resolve of this.#pending.values())
			resolve({ type: "error", reason: "offline", message: "The server is out of reach." });
		this.#pending.clear();
	}

	// The pause is random so that a whole class does not come back in the same instant.
	#fail() {
		this.#hangUp();
		this.#failPending();
		this.#endWaiting();
		this.onLost();
		if (!byId("connection").textContent) setText(byId("connection"), "Reconnecting…");
		const longest = 250 * 2 ** Math.min(this.#failures++, 4);
		this.#retryTimer = setTimeout(() => this.#reconnect(), longest * (0.5 + Math.random() / 2));
	}

	#ping() {
		if (!this.#socket) return;
		if (++this.#unansweredPings > 2) this.#fail();
		else this.send({ type: "ping", every: PING_SECONDS });
	}

	// A phone that has slept may hold a connection that only looks alive, so one unanswered ping is enough.
	#wake() {
		if (this.#isClosed) return;
		if (!this.#socket) return void this.#reconnect();
		this.#unansweredPings = 1;
		this.#ping();
	}

	/** @param {Reply} reply */
	#receive(reply) {
		this.#unansweredPings = 0;
		const resolve = this.#pending.get(reply.id ?? 0);
		if (resolve) {
			this.#pending.delete(reply.id ?? 0);
			resolve(reply);
		} else if (reply.type === "welcome") {
			this.isReady = true;
			this.#failures = 0;
			setText(byId("connection"), "");
			this.#endWaiting();
			this.onReady();
		} else if (reply.type === "error" && ["bad_name", "unsupported_protocol"].includes(reply.reason)) {
			this.#giveUp(reply.message);
		} else if (reply.type === "error" && (!this.isReady || ["shutting_down", "too_slow"].includes(reply.reason))) {
			setText(byId("connection"), `${reply.message} Reconnecting…`);
		} else {
			this.onReply(reply);
		}
	}
}
