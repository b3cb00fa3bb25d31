// This phone's own language: the one chosen on it, or else whichever of its locales Titusen speaks.

import { remembered } from "../dom.js";

let own = remembered("language") ?? "";
let onChosen = () => {};

export const hasOwnLanguage = () => own !== "";
export const chosenLanguage = () => own || navigator.languages.join(",");

export function whenLanguageIsChosen(listener) {
  onChosen = listener;
}

export function chooseLanguage(code) {
  own = remembered("language", code);
  return onChosen();
}
