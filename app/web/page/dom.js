// Builds the page's parts. Text always goes in as text, so that a name can never become markup.

import { _ } from "./words.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const drawn = new Map();

export const byId = (id) => document.getElementById(id);
export const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
export const range = (count) => Array.from({ length: count }, (_value, index) => index);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
}

const present = (children) =>
  children.flat(Infinity).filter((child) => child !== false && child != null && child !== "");

// `shape` is a tag with classes, as in "p.muted".
export function el(shape, attributes = {}, ...children) {
  const [tag, ...classes] = shape.split(".");
  const node = fill(document.createElement(tag), attributes, children);
  node.classList.add(...classes.filter(Boolean));
  return node;
}

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
export const box = (classes, ...children) => el(`div.${classes}`, {}, children);
export const text = (classes, ...children) => el(`p.${classes}`, {}, children);
export const put = (node, ...children) => node.replaceChildren(...present(children));

export const button = (label, onclick, classes = "", attributes = {}) =>
  el(`button.${classes}`, { type: "button", onclick, ...attributes }, label);

// For a pad. A browser gives no click for a tap that overlaps another.
export function key(label, action, attributes = {}) {
  const ontouchend = (event) => {
    if (!event.cancelable) return; // it was a scroll
    event.preventDefault();
    action();
  };
  return button(label, action, "", { ontouchend, ...attributes });
}

export const die = (value) =>
  svg(
    "svg",
    { viewBox: "0 0 100 100", class: value ? "die" : "die blank", role: "img", "aria-label": value || "?" },
    svg("rect", { x: 2, y: 2, width: 96, height: 96, rx: 18 }),
    PIPS[value].map((pip) => svg("circle", { cx: 26 + 24 * (pip % 3), cy: 26 + 24 * Math.floor(pip / 3), r: 9.5 })),
  );

export const smallDice = (values) => el("span.small-dice", {}, values.map(die));

// `tap` gets a die's place, or the one after the last if `mayAdd`.
export function diceToTap(values, tap, { unsure = [], scoring = [], lost = false, mayAdd = false } = {}) {
  const look = (place) => (unsure.includes(place) ? "unsure" : scoring.includes(place) ? "scoring" : lost && "lost");
  return box(
    "dice",
    values.map((value, place) => button(die(value), () => tap(place), look(place) || "")),
    mayAdd && button(die(0), () => tap(values.length), "", { "aria-label": _("Add a die") }),
  );
}

// "1-5" reads as a range, so dice in a sentence are drawn.
export const withDice = (sentence) =>
  sentence
    .split(/\b([1-6](?:-[1-6])+)\b/)
    .map((part, place) => (place % 2 ? smallDice(part.split("-").map(Number)) : part));

// Redraws a section only if what it shows has changed, so that a tap on it is not lost to a change elsewhere.
export function draw(id, shown, build) {
  const now = JSON.stringify([document.documentElement.lang, shown]);
  if (drawn.get(id) === now) return false;
  put(byId(id), build());
  drawn.set(id, now);
  return true;
}

// A browser in private mode may refuse storage.
export function remembered(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(name, value);
    return localStorage.getItem(name);
  } catch {
    return value ?? null;
  }
}
