// Calls the game aloud, with a voice that is on the phone: another would send the words away, and needs the internet.

import { remembered } from "../dom.js";
import { _ } from "../words.js";

const TAGS = { nb: ["nb", "no", "nn"] };
const PASSING = ["canceled", "interrupted", "not-allowed", "audio-busy"]; // which say nothing about the voice

const broken = new Set(); // Android lists voices that are not installed, and they fail only when they are used
let onSilent = () => {};

export const calling = () => remembered("caller") === "on";

export function whenSilenced(listener) {
  onSilent = listener;
}

const noVoice = () => _("This phone has no voice for the language. Add one in its settings.");

function voice() {
  const tags = TAGS[document.documentElement.lang] ?? [document.documentElement.lang];
  const usable = (each) => each.localService && tags.includes(each.lang.slice(0, 2)) && !broken.has(each.voiceURI);
  return window.speechSynthesis?.getVoices().find(usable);
}

export function say(sentence) {
  const chosen = voice();
  if (!chosen) return;
  const onerror = ({ error }) => {
    if (PASSING.includes(error)) return;
    broken.add(chosen.voiceURI);
    if (voice()) return say(sentence);
    remembered("caller", "off");
    onSilent(noVoice());
  };
  const lang = chosen.lang.replace("_", "-");
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(sentence), { voice: chosen, lang, onerror }));
}

export function setCalling(on, greeting) {
  broken.clear(); // one may have been installed since
  if (on && !voice()) throw new Error(noVoice());
  remembered("caller", on ? "on" : "off");
  if (on) say(greeting);
}

// Browsers fetch their voices when first asked, and speak only once a tap has made them.
window.speechSynthesis?.getVoices();
document.addEventListener("click", () => calling() && say(" "), { once: true });
