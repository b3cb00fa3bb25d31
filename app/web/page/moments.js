// Marks what has just happened: briefly on the screen, and aloud if this phone is the caller.

import { byId, remembered } from "./dom.js";
import { state } from "./link.js";
import { _ } from "./words.js";

const SHOWN_MS = 2200;
const REFUSAL_MS = 4000;
const MOST_CALLS = 8; // more at once is a phone catching up, and only the last of them matters
const TAGS = { nb: ["nb", "no", "nn"] };

let heard = null;
let timer = 0;

export const calling = () => remembered("caller") === "on";

function flash(message, bad, ms) {
  const banner = byId("moment");
  banner.textContent = message;
  banner.classList.toggle("bad", bad);
  clearTimeout(timer);
  timer = setTimeout(() => banner.replaceChildren(), ms);
}

// Does what a tap asks, or says why not.
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    flash(error.message, true, REFUSAL_MS);
  }
}

// Only a voice on the phone itself: another would send the words away, and needs the internet.
function voice() {
  const tags = TAGS[document.documentElement.lang] ?? [document.documentElement.lang];
  return window.speechSynthesis?.getVoices().find((each) => each.localService && tags.includes(each.lang.slice(0, 2)));
}

function say(sentence) {
  const chosen = voice();
  if (!chosen) return;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(sentence), { voice: chosen, lang: chosen.lang }));
}

export function setCalling(on) {
  if (on && !voice()) throw new Error(_("This phone has no voice for the language. Add one in its settings."));
  remembered("caller", on ? "on" : "off");
  if (on) say(state.view.game?.headline ?? "Titusen");
}

export function markEvents() {
  const { events } = state.view;
  const last = events.at(-1)?.serial ?? 0;
  const fresh = heard?.run === state.run ? events.filter((event) => event.serial > heard.serial) : [];
  heard = { run: state.run, serial: last };
  const news = fresh.length > MOST_CALLS ? fresh.slice(-1) : fresh;
  const banners = news.map((event) => event.banner).filter(Boolean);
  const bust = news.some((event) => event.kind === "Busted");
  if (banners.length) flash(banners.join("\n"), bust, SHOWN_MS);
  if (calling() && news.length) say(news.map((event) => event.speech).join(" "));
}

// Browsers fetch their voices when first asked, and speak only once a tap has made them.
window.speechSynthesis?.getVoices();
document.addEventListener("click", () => calling() && say(" "), { once: true });
