import { el } from "../lib/dom.js";
import { preference } from "../lib/storage.js";

/** In hertz. */
const TUNES = { turn: [660], start: [440, 554, 660] };
const NOTE_SECONDS = 0.11;
const FADE_SECONDS = 0.3;

let isMuted = preference("sound") === "off";
/** @type {AudioContext | undefined} */
let audio;

// A browser lets a page make sound only from a click or a key, and a phone takes that back when it sleeps.
function wakeAudio() {
	if (isMuted || !window.AudioContext) return;
	audio ??= new AudioContext();
	// Without a sound device the game goes on in silence.
	if (audio.state !== "running") audio.resume().catch(() => {});
}
addEventListener("click", wakeAudio, { capture: true });
addEventListener("keydown", wakeAudio, { capture: true });

/** @type {(output: AudioContext, pitch: number, time: number) => void} */
function strike(output, pitch, time) {
	const tone = new OscillatorNode(output, { frequency: pitch });
	const volume = new GainNode(output, { gain: 0 });
	volume.gain.setValueAtTime(0, time);
	volume.gain.linearRampToValueAtTime(0.15, time + 0.01);
	volume.gain.exponentialRampToValueAtTime(0.001, time + FADE_SECONDS);
	tone.connect(volume).connect(output.destination);
	tone.start(time);
	tone.stop(time + FADE_SECONDS);
}

/** @param {keyof typeof TUNES} tune */
export function chime(tune) {
	if (isMuted || !audio) return;
	for (const [index, pitch] of TUNES[tune].entries()) strike(audio, pitch, audio.currentTime + index * NOTE_SECONDS);
}

export function soundButton() {
	const toggle = el("button", { type: "button", className: "quiet sound", title: "Sound", "aria-label": "Sound" });
	const draw = () => toggle.setAttribute("aria-pressed", String(!isMuted));
	toggle.onclick = () => {
		isMuted = !isMuted;
		preference("sound", isMuted ? "off" : "on");
		draw();
		wakeAudio();
		chime("turn");
	};
	draw();
	return toggle;
}
