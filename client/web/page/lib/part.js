/** A context for a part of a screen, which ends with the screen or before it. @type {(context: SceneContext, root?: HTMLElement) => {context: SceneContext, end: () => void}} */
export function partOf(context, root = context.root) {
	const life = new AbortController();
	context.signal.addEventListener("abort", () => life.abort(), { signal: life.signal });
	return { context: { ...context, root, signal: life.signal }, end: () => life.abort() };
}
