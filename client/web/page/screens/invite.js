import { box, button, complain, el, field } from "../lib/dom.js";

/** The code, the link and its QR code. @type {(site: Site, code: string) => HTMLElement} */
export function invitation(site, code) {
	const base = new URL(site.public_url || location.pathname, location.href);
	const link = `${base.href}${base.pathname.endsWith("/") || !site.public_url ? "" : "/"}#${code}`;
	const isOnlyHere = /^(localhost|127\..*|\[::1\]|0\.0\.0\.0)$/.test(base.hostname);
	const text = el("input", { readOnly: true, value: link, onfocus: () => text.select() });
	const copy = button("Copy the link", async () => {
		text.select();
		// Over plain HTTP a browser offers only the old way.
		const isCopied =
			(await navigator.clipboard?.writeText(link).then(
				() => true,
				() => false,
			)) || document.execCommand("copy");
		if (isCopied) copy.textContent = "Copied";
		else complain("Your browser did not allow copying. The link is selected: copy it by hand.");
	});
	const warning =
		"This link works on this machine only. Open this page by the machine's network address, or start the server with --public-url.";
	return box(
		"card",
		box(
			"invite",
			el("img", { src: `qr.svg?${encodeURIComponent(link)}`, alt: "The link as a QR code" }),
			box(
				"stack",
				el("p", { className: "soft" }, "Join with this code"),
				el("p", { className: "code" }, code),
				box("row form", field("or with this link", text), copy),
				isOnlyHere && el("p", { className: "warning" }, warning),
			),
		),
	);
}
