import { box, button, el, fill, setText } from "../lib/dom.js";

const PAGE_MS = 8000;

/** A list in a box of fixed size. It shows as many items as fit, and turns its pages by itself. */
export class PagedList {
	#list = el("ul");
	#range = button("", () => this.#turn());
	/** @type {HTMLElement[]} */
	#items = [];
	#first = 0;
	#timer = 0;

	/**
	 * @param {SceneContext} context
	 * @param {string} title
	 * @param {string} className
	 */
	constructor({ signal }, title, className) {
		this.#range.title = "Next page";
		this.element = box(`paged ${className}`, box("paged-title", el("h2", {}, title), this.#range), this.#list);
		const observer = new ResizeObserver(() => this.#draw());
		observer.observe(this.#list);
		this.rewind();
		signal.addEventListener("abort", () => {
			observer.disconnect();
			clearTimeout(this.#timer);
		});
	}

	/** @param {HTMLElement[]} items */
	show(items) {
		this.#items = items;
		this.#draw();
	}

	rewind() {
		this.#turn(0);
	}

	#turn(first = this.#first + this.#list.childElementCount) {
		clearTimeout(this.#timer);
		this.#timer = setTimeout(() => this.#turn(), PAGE_MS);
		this.#first = first;
		this.#draw();
	}

	// Names wrap, so only the browser can tell how many fit.
	#draw() {
		const list = fill(this.#list);
		if (list.clientHeight === 0) return;
		if (this.#first >= this.#items.length) this.#first = 0;
		for (const item of this.#items.slice(this.#first)) {
			list.append(item);
			if (list.scrollHeight <= list.clientHeight || list.childElementCount === 1) continue;
			item.remove();
			break;
		}
		this.#range.hidden = list.childElementCount === this.#items.length;
		setText(this.#range, `${this.#first + 1}–${this.#first + list.childElementCount} of ${this.#items.length}`);
	}
}
