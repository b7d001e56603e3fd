// What a proposal would change, in words.
import { describe, titleOf } from "./rules.js";
import { clockText } from "../lib/wording.js";

/** @typedef {Omit<GameSettings, "clock"> & Partial<GameSettings>} Settings */

/** @type {(rules: Rules, showsCounts: boolean) => string} */
function pilesText({ piles }, showsCounts) {
	if (!Array.isArray(piles)) return `${piles.count} of ${piles.min} to ${piles.max} stones`;
	return showsCounts ? piles.join(", ") : `${piles.length} of a set size`;
}

/**
 * @param {Site} site
 * @param {Settings} now
 * @param {Settings} proposed
 * @param {(seat: number) => string} nameOf
 * @returns {{label: string, from: string, to: string}[]} `from` is empty where it would not help
 */
export function changesOf(site, now, proposed, nameOf) {
	/** @type {(label: string, textOf: (settings: Settings) => string) => {label: string, from: string, to: string}[]} */
	const change = (label, textOf) => {
		const [from, to] = [textOf(now), textOf(proposed)];
		return from === to ? [] : [{ label, from, to }];
	};
	const pilesOf = (/** @type {Settings} */ { rules, mode }) => pilesText(rules, mode === "beginner");
	return [
		...change("Game", ({ rules }) => titleOf(site, rules)),
		...change("Rule", ({ rules }) => describe(site, rules)).map((rule) => ({ ...rule, from: "" })),
		...change("Piles", ({ rules }) => pilesText(rules, true)).map((piles) => ({
			...piles,
			from: pilesOf(now) === pilesOf(proposed) ? "" : pilesOf(now),
			to: pilesOf(proposed),
		})),
		...change("Mode", ({ mode }) => (mode === "beginner" ? "Beginner" : "Advanced")),
		...change("Who starts", ({ first }) =>
			!first ? "taking turns" : first === "random" ? "by chance" : nameOf(first),
		),
		...change("Clock", ({ clock }) =>
			clock ? clockText(1000 * clock.seconds) + (clock.increment ? ` +${clock.increment} s a move` : "") : "none",
		),
		...change("Hints", ({ hints }) => (hints ? "allowed" : "off")),
	];
}
