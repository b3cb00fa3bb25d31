let words = {};

export function useWords(given, language) {
  words = given;
  document.documentElement.lang = language;
}

// The server finds every literal that is passed to this, and sends its translation.
export const _ = (english, details = {}) =>
  (words[english] ?? english).replace(/{(\w+)}/g, (_all, name) => details[name]);

// As on a Norwegian sheet: 950, 2050, 10 000.
export const number = (points) =>
  Math.abs(points) < 10000 ? String(points) : String(points).replace(/\B(?=(\d{3})+$)/g, "\u00a0");
