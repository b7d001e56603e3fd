import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import test from "node:test";

import { checkAccessibility, host, phone, press, see, take, World } from "./harness.js";

test(
	"a teacher runs a class of browsers and a console, through a restart and a change of machine",
	World.test([], async (world) => {
		const teacher = await world.open();
		const code = await host(teacher, { Piles: "6", Title: "Class 7b" });
		const projector = await world.open(`#watch/${code}`, { context: teacher.context() });
		const ada = await world.join(code, "=Ada", phone);
		await see(projector, "=Ada");
		const zoe = world.console("--name", "Zoë", "--join", code);
		await see(projector, "Zoë");
		const cy = await world.join(code, "Cy");
		await see(teacher, "3 entrants: 2 rounds, about");
		await checkAccessibility(teacher, "host");
		await teacher.getByText("Show the host's key").click();
		const key = await teacher.getByText(new RegExp(`^${code}\\w{32}$`)).textContent();
		await press(teacher, "Start");
		await see(cy, "You sit this round out");
		await projector.locator(".boards a").waitFor();
		assert.ok(!(await projector.content()).includes(key));
		await checkAccessibility(projector, "projector");

		await take(ada, 1, 6);
		await see(ada, "Your last game: =Ada wins");
		await press(teacher, "Pause");
		await see(ada, "paused");
		assert.equal(await ada.getByRole("button", { name: "Resign" }).count(), 0);
		await world.server.kill();
		await world.startServer();
		const laptop = await world.open();
		await laptop.getByLabel("Code").fill(key);
		await laptop.keyboard.press("Enter");
		await laptop.getByText("Help or remove an entrant").click();
		await laptop.getByRole("combobox").selectOption({ label: "Cy" });
		await press(laptop, "Let back in");
		const [pass] = (await laptop.getByText("Pass for Cy:").textContent()).match(/\w{6}-\w{6}/);
		const cyAgain = await world.join(code, "Borrowed");
		await cyAgain.getByLabel("Pass").fill(pass);
		await press(cyAgain, "Join");
		await see(cyAgain, "You sit this round out");
		await press(laptop, "Continue");
		zoe.type("6");
		await see(ada, "Your last match: 1–1 against Zoë");
		await checkAccessibility(ada, "entrant-phone");

		await press(laptop, "End now");
		await see(ada, "The tournament is over");
		await zoe.expect(/The tournament is over/);
		await laptop.getByText("Download the results").click();
		const [file] = await Promise.all([laptop.waitForEvent("download"), press(laptop, "standings.csv")]);
		assert.match(readFileSync(await file.path(), "utf8"), /^\ufeffrank,.*1,"Zoë",2,1,0\r\n2,"'=Ada",1,1,0/s);
		await see(projector, "The tournament is over");
		await press(projector, "List its games");
		await projector.getByRole("link", { name: "Game 2: Zoë wins" }).click();
		await see(projector, "1. Zoë took 6.");
	}),
);

test(
	"a class of 30 fits on a projector, which shows who is away",
	World.test([], async (world) => {
		const teacher = await world.open();
		const code = await host(teacher);
		const projector = await world.open(`#watch/${code}`, { viewport: { width: 1366, height: 768 } });
		const students = Array.from({ length: 30 }, (_, number) => {
			const socket = connect(world.port, "127.0.0.1")
				.on("error", () => {})
				.resume();
			socket.write(`{"type":"hello","protocol":1,"name":"Student ${number + 1}"}\n{"type":"join","code":"${code}"}\n`);
			return socket;
		});
		await see(projector, "30 entrants");
		await checkAccessibility(projector, "class-arriving");
		await press(teacher, "Start");
		await projector.locator(".boards a").nth(14).waitFor();
		students[6].destroy();
		await see(projector, "1 away.");
		assert.match(await projector.locator(".boards").textContent(), /Student 7 away/);
		assert.equal(await projector.locator("tbody tr:visible").count(), 30);
		for (const part of await projector.locator(".boards, table").all()) {
			const { y, height } = await part.boundingBox();
			assert.ok(y + height <= 768, `it ends at ${y + height}`);
		}
		await checkAccessibility(projector, "class-playing");
	}),
);

test(
	"an entrant whose answer is lost enters once, and a second tab is another entrant",
	World.test([], async (world) => {
		const teacher = await world.open();
		const code = await host(teacher);
		const context = await world.browser.newContext();
		let answers = 0;
		await world.filterReplies(context, ({ type }, hangUp) => {
			if (type === "entered" && ++answers === 1) hangUp();
			return type === "welcome" || answers > 1;
		});
		await see(await world.join(code, "Ada", { context }), /You are in, as .?Ada.?\.$/);
		assert.equal(answers, 2);
		await see(await world.join(code, "Ada", { context }), "Ada (2)");
	}),
);
