// Holds the page to the same as tests/client/link_monitor_test.cpp does the console. It needs no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LinkMonitor } from "../../client/web/page/lib/link_monitor.js";

/** A monitor with the test as its clock, and a server that answers each ping after `roundTrip`. */
class Monitored {
	monitor = new LinkMonitor();
	now = 0;
	busyUntil = 0;
	pongs = [];
	longestPingGap = 0;
	/** A hidden tab's timers fire only at multiples of this. */
	timerStep = 1;

	constructor(status, roundTrip = 20) {
		this.roundTrip = roundTrip;
		this.monitor.attemptBegan(this.now);
		this.now += roundTrip;
		this.monitor.received({ type: "welcome" }, this.now);
		this.monitor.received({ type: "state", status }, this.now);
	}

	/** Returns after how long the monitor gave up, or null. */
	runFor(span) {
		const start = this.now;
		for (;;) {
			const timer = Math.ceil(this.monitor.deadline / this.timerStep) * this.timerStep;
			const next = Math.min(timer, this.pongs[0] ?? Infinity);
			this.now = Math.min(Math.max(next, this.now), start + span);
			if (next > this.now) return null;
			if (this.pongs[0] <= this.now) {
				this.pongs.shift();
				this.monitor.received({ type: "pong" }, this.now);
			}
			const due = this.monitor.takeDue(this.now);
			if (due === "give_up") return this.now - start;
			if (due !== "ping") continue;
			this.longestPingGap = Math.max(this.longestPingGap, this.now - (this.lastPing ?? this.now));
			this.lastPing = this.now;
			this.pongs.push(Math.max(this.now + this.roundTrip, this.busyUntil));
		}
	}

	assertKeptFor(span) {
		assert.equal(this.runFor(span), null);
	}

	assertNoticesSilenceIn(least, most) {
		this.pongs.fill((this.busyUntil = Infinity));
		const time = this.runFor(60_000);
		assert.ok(time >= least && time <= most, `noticed after ${time} ms`);
	}
}

test("in a game silence is noticed in about four seconds, whenever it begins", () => {
	for (let offset = 0; offset < 1000; offset += 50) {
		const link = new Monitored("playing");
		link.assertKeptFor(10_000 + offset);
		link.assertNoticesSilenceIn(3000, 4100);
	}
});

test("outside a game pings are rarer, and silence may last longer", () => {
	const link = new Monitored("over");
	link.assertKeptFor(31_000);
	assert.equal(link.longestPingGap, 5000);
	link.assertNoticesSilenceIn(14_000, 14_000);
});

test("after a sleep the link is tested at once, in a game or not", () => {
	const link = new Monitored("waiting");
	link.assertKeptFor(2000);
	link.monitor.woke();
	link.assertNoticesSilenceIn(3000, 3100);
});

test("a slow and uneven link is kept, and watched closely again once it is fast", () => {
	const link = new Monitored("playing", 2000);
	for (let step = 0; step < 200; step++) {
		link.roundTrip = 2000 + ((step * 1237) % 3000);
		link.assertKeptFor(3000);
	}
	link.roundTrip = 20;
	link.assertKeptFor(60_000);
	link.assertNoticesSilenceIn(3000, 4100);
});

test("a slow round trip does not stretch the promised interval", () => {
	const link = new Monitored("waiting", 3000);
	link.assertKeptFor(60_000);
	assert.equal(link.longestPingGap, 5000);
});

test("any message is life, and pings go on while they wait for their pongs", () => {
	const link = new Monitored("playing");
	link.busyUntil = 60_000;
	for (let message = 0; message < 40; message++) {
		link.assertKeptFor(2000);
		link.monitor.received({ type: "progress" }, link.now);
	}
	assert.equal(link.longestPingGap, 5000);
});

test("a slow hint is waited for", () => {
	const link = new Monitored("playing");
	link.assertKeptFor(1010);
	assert.equal(link.pongs.length, 1);
	link.monitor.sent({ type: "hint" });
	link.busyUntil = link.now + 20_000;
	link.assertKeptFor(60_000);
	link.assertNoticesSilenceIn(3000, 4100);
});

test("a page that was starved reads before it gives up", () => {
	const { monitor, now } = new Monitored("playing");
	assert.equal(monitor.takeDue(now + 1000), "ping");
	assert.notEqual(monitor.takeDue(now + 600_000), "give_up");
	assert.ok(monitor.deadline > now + 600_000);
});

test("a hidden tab keeps its link, and still notices silence", () => {
	const link = new Monitored("playing");
	link.timerStep = 1000;
	link.assertKeptFor(60_000);
	link.assertNoticesSilenceIn(3000, 6000);
});

test("a welcome may take ten seconds", () => {
	const link = new Monitored("playing");
	link.monitor.attemptBegan(link.now);
	assert.equal(link.runFor(60_000), 10_000);
});

test("retries vary, are quick for five seconds, slow down, and are quick again after a welcome", () => {
	const monitor = new LinkMonitor();
	const firsts = new Set();
	for (let outage = 0; outage < 20; outage++) {
		monitor.received({ type: "welcome" }, 0);
		const pauses = Array.from({ length: 20 }, () => monitor.failed());
		const quick = pauses.filter((pause) => pause < 1000);
		assert.ok(pauses[0] >= 100 && pauses[0] <= 300 && pauses[19] >= 2000 && pauses[19] <= 4000, String(pauses));
		assert.deepEqual(quick, pauses.slice(0, quick.length));
		assert.ok(quick.reduce((sum, pause) => sum + pause) >= 5000);
		firsts.add(pauses[0]);
	}
	assert.ok(firsts.size > 1);
});
