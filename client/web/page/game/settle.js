/** Longer than the gap within a double tap. */
const SETTLE_MS = 600;

/** @type {WeakMap<HTMLElement, number>} */
const timers = new WeakMap();

/**
 * Call it when buttons appear or move. For a moment they take no taps, so that one meant for what was there before does
 * nothing. The board and its bar stay live.
 * @param {HTMLElement} screen
 */
export function settle(screen) {
	screen.classList.add("settling");
	clearTimeout(timers.get(screen));
	timers.set(
		screen,
		setTimeout(() => screen.classList.remove("settling"), SETTLE_MS),
	);
}

/** Whether the player has the focus on nothing that they could be using. */
export const isFocusFree = () => document.activeElement?.matches("body, main, :disabled, [hidden] *") ?? true;

/** Waits as long, so that a second Enter does not press it either. @param {HTMLElement} control */
export function focusWhenSettled(control) {
	setTimeout(() => {
		if (isFocusFree()) control.focus({ preventScroll: true });
	}, SETTLE_MS);
}
