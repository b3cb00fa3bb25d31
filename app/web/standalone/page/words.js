// The stand-alone page has a catalogue of its own, since it must speak before Python has started.

import { remembered } from "../../page/dom.js";
import catalogues from "./catalogues.js";

const SAME_AS = { no: "nb", nn: "nb" };

export function language() {
  const codes = [remembered("language"), ...navigator.languages].map((tag) => tag?.split("-")[0].toLowerCase());
  return codes.map((code) => SAME_AS[code] ?? code).find((code) => code === "en" || code in catalogues) ?? "en";
}

export const _ = (english, details = {}) =>
  (catalogues[language()]?.[english] || english).replace(/{(\w+)}/g, (_all, name) => details[name]);
