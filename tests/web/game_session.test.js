// Runs the scenarios that the console's GameSession also runs. It needs no browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { GameSession, isFatal } from "../../client/web/page/game/game_session.js";

const { roles, messages, scenarios } = JSON.parse(
	readFileSync(new URL("../client/game_session_scenarios.json", import.meta.url)),
);

function run({ steps, ends, forgets_token }, role) {
	const named = (name) => [role[name] ?? name].flat().map((each) => messages[each]);
	const sent = [];
	let forgotten = 0;
	let hasEnded = false;
	const session = new GameSession(messages[role.rejoin], {
		send: (request) => sent.push(request),
		forgetToken: () => forgotten++,
	});
	const serve = (name) => {
		for (const reply of named(name)) {
			const outcome = session.receive(reply);
			hasEnded ||= outcome === "left" || isFatal(outcome);
		}
	};
	const actions = {
		"link lost": () => session.linkLost(),
		"link restored": () => session.rejoin(),
		"player move": () => session.submit({ type: "move", pile: 1, count: 1 }),
		"player again": () => session.playAgain(),
		"player leave": () => session.leave(),
	};
	serve("admitted");
	for (const step of steps) {
		const [actor, what] = step.split(" ");
		if (actor === "sends") {
			assert.deepEqual(sent.shift(), named(what)[0], step);
			continue;
		}
		assert.deepEqual({ sent, hasEnded }, { sent: [], hasEnded: false }, `before ${step}`);
		if (actor === "server") serve(what);
		else actions[step]();
	}
	assert.deepEqual({ sent, hasEnded, forgotten }, { sent: [], hasEnded: ends, forgotten: Number(forgets_token) });
}

for (const scenario of scenarios) {
	for (const role of scenario.roles) test(`${scenario.name} (${role})`, () => run(scenario, roles[role]));
}
