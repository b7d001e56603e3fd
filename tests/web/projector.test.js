import assert from "node:assert/strict";
import test from "node:test";

import { checkAccessibility, phone, press, see, World } from "./harness.js";
import { enterAll, hostByWire } from "./peer.js";

const HD = { viewport: { width: 1280, height: 720 } };
const FIRST_NAMES = [
	"Maximiliane",
	"Oluwaseun",
	"Kim",
	"Alexandros",
	"Guadalupe",
	"Mohammed",
	"Zoë",
	"Wilhelmina",
	"Bo",
	"Siobhán",
];
const LAST_NAMES = [
	"Featherstonehaugh",
	"Lee",
	"Papadopoulos-Meyer",
	"Nguyen",
	"Ramaswamy Venkatesh",
	"Okonkwo",
	"Wojciechowska",
	"Ito",
	"van der Westhuizen",
	"Díaz",
];
/** The widest that a name can be in Latin letters. */
const WIDEST = "W".repeat(32);

const classOf = (size) =>
	Array.from({ length: size }, (_, index) =>
		index === 2 ? WIDEST : `${FIRST_NAMES[index % 10]} ${LAST_NAMES[(index + Math.floor(index / 10)) % 10]}`,
	);

/** Runs in the page. Lists all that is too small, or lies outside the window or a box around it. */
function faultsOnScreen() {
	const faults = [];
	const isInside = (inner, outer) =>
		inner.left >= outer.left - 1 &&
		inner.right <= outer.right + 1 &&
		inner.top >= outer.top - 4 &&
		inner.bottom <= outer.bottom + 4;
	const check = (name, rect, parent) => {
		if (!isInside(rect, new DOMRect(0, 0, innerWidth, innerHeight))) faults.push(`${name} is off the screen`);
		for (let box = parent; !box.matches("main"); box = box.parentElement)
			if (box.matches("div, ul, li, a") && !isInside(rect, box.getBoundingClientRect()))
				faults.push(`${name} runs out of ${box.localName}.${box.className}`);
	};
	const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
	while (texts.nextNode()) {
		const { data, parentElement } = texts.currentNode;
		const range = document.createRange();
		range.selectNode(texts.currentNode);
		if (!data.trim() || range.getClientRects().length === 0) continue;
		const size = parseFloat(getComputedStyle(parentElement).fontSize);
		if (size < 24) faults.push(`${data} is in ${size} px`);
		check(data, range.getBoundingClientRect(), parentElement);
	}
	for (const picture of document.querySelectorAll("main :is(img, circle, rect)"))
		check(picture.localName, picture.getBoundingClientRect(), picture.parentElement);
	const { scrollWidth, scrollHeight } = document.documentElement;
	if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");
	return faults;
}

async function assertFits(page, name) {
	if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${name}.png` });
	assert.deepEqual(await page.evaluate(faultsOnScreen), [], name);
}

/** Turns the list's pages, and checks that each fits and that they show everyone. */
async function assertShowsAll(page, names, scene) {
	await assertFits(page, scene);
	const seen = new Set();
	for (let turn = 0; turn < names.length && seen.size < names.length; turn++) {
		for (const name of await page.locator(".paged bdi").allTextContents()) seen.add(name);
		assert.deepEqual(await page.evaluate(faultsOnScreen), [], scene);
		await page.getByTitle("Next page").dispatchEvent("click");
	}
	assert.deepEqual([...seen].sort(), [...names].sort(), scene);
}

const smallestStone = (page) =>
	page
		.locator(".boards")
		.evaluate((boards) =>
			[...boards.querySelectorAll("circle")]
				.map((stone) => stone.getBoundingClientRect().width)
				.reduce((one, another) => Math.min(one, another)),
		);

/** From now on, whoever entered later resigns each game. */
function playOut(peers) {
	const placeOf = ({ name }) => peers.findIndex((peer) => peer.name === name);
	for (const peer of peers) {
		const answer = (state) =>
			state?.status === "playing" &&
			state.players.some((player) => placeOf(player) < placeOf(peer)) &&
			peer.send({ type: "resign", game: state.game, ply: state.ply });
		peer.on("new state", answer);
		answer(peer.state);
	}
}

for (const [size, boards] of [
	[6, 3],
	[30, 4],
	[100, 4],
])
	test(
		`${size} entrants with long names can be read from the back of a room, up to the podium`,
		World.test([], async (world) => {
			const title = size === 100 ? "The Winter Championship of the Upper School Mathematics Society" : "Class 7b";
			const { code, command } = await hostByWire(world, { title, rules: { piles: [3, 4, 5] } });
			const names = classOf(size);
			const peers = await enterAll(world, code, names);
			const page = await world.open(`#watch/${code}`, HD);
			await see(page, `${size} entrants`);
			if (size === 6) await checkAccessibility(page, "projector-open");
			await assertShowsAll(page, names, `${size}-open`);

			await command({ type: "start" });
			await see(page, `Waiting for ${size / 2} matches`);
			assert.equal(await page.locator(".boards a").count(), boards);
			await assertShowsAll(page, names, `${size}-running`);
			assert.ok((await smallestStone(page)) >= 24, `stones of ${await smallestStone(page)} px`);

			playOut(peers);
			await see(page, "The tournament is over");
			assert.equal(await page.locator(".podium .place-1 bdi").textContent(), names[0]);
			await assertShowsAll(page, names, `${size}-finished`);
			if (size === 6) await checkAccessibility(page, "projector-finished");
		}),
	);

test(
	"a larger game gets fewer boards rather than smaller stones, and the largest gets bars",
	World.test([], async (world) => {
		const page = await world.open("", HD);
		for (const [piles, boards] of [
			[[25, 25, 25], 2],
			[[100], 2],
			[Array(10).fill(20), 1],
			[[5000, 3000], 1],
		]) {
			const { code, command } = await hostByWire(world, { rules: { piles } });
			await enterAll(world, code, classOf(8));
			await command({ type: "start" });
			await page.evaluate((hash) => (location.hash = hash), `watch/${code}`);
			await see(page, code);
			await see(page, /^Top \d of 4 boards/);
			await assertFits(page, `piles-${piles.length}`);
			const stones = await page.locator(".boards a").first().locator("circle").count();
			assert.equal(stones, piles[0] === 5000 ? 0 : piles.reduce((sum, pile) => sum + pile));
			if (stones > 0) assert.ok((await smallestStone(page)) >= 24, `stones of ${await smallestStone(page)} px`);
			assert.equal(await page.locator(".boards a").count(), boards);
		}
	}),
);

test(
	"the projector turns its pages by itself, shows who is away, and fits a tie of all winners on the podium",
	World.test([], async (world) => {
		const { code, command } = await hostByWire(world, { rounds: 1 });
		const peers = await enterAll(world, code, classOf(30));
		const page = await world.open(`#watch/${code}`, HD);
		await command({ type: "start" });
		await see(page, /^1–\d+ of 30$/);
		await see(page, /^\d\d?(?<!^1)–\d+ of 30$/);
		const lost = peers.find(({ name }) => name === WIDEST);
		lost.socket.destroy();
		await see(page, "1 away.");
		await assertFits(page, "away");
		await command({ type: "manage", action: "decide", entrant: 3 });
		playOut(peers.filter((peer) => peer !== lost));
		await see(page, "and 13 more");
		await assertFits(page, "tie");
	}),
);

test(
	"a phone gets the overview, and a large screen can choose it",
	World.test([], async (world) => {
		const { code, command } = await hostByWire(world);
		await enterAll(world, code, classOf(7));
		await command({ type: "start" });
		const page = await world.open(`#watch/${code}`, phone);
		await see(page, "1 bye");
		await checkAccessibility(page, "overview-phone");
		await page.setViewportSize(HD.viewport);
		await press(page, "All games");
		await see(page, "Mistakes");
		await press(page, "Projector view");
		await assertFits(page, "back-from-overview");
	}),
);
