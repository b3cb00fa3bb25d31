// Keys for typing dice and points. What they are, and when enough has been typed, comes with the keypad.

import { box, die, key, put, range } from "../dom.js";
import { _ } from "../words.js";

export const BACKSPACE = "Backspace";

export function afterKey(keypad, typed, pressed) {
  if (pressed === BACKSPACE) return typed.slice(0, -1);
  return [...keypad.keys, ...keypad.signs].includes(pressed) ? (typed + pressed).slice(0, keypad.longest) : typed;
}

export const isComplete = (keypad, typed) =>
  keypad.complete !== "" && new RegExp(`^(?:${keypad.complete})$`).test(typed);

// Keys of one `group` may be tapped in quick succession.
export function keyButton(value, press, group, asDie = false) {
  const attributes = { "data-repeats": group };
  if (value === BACKSPACE) return key("⌫", () => press(value), { ...attributes, "aria-label": _("Delete") });
  if (asDie) return key(die(Number(value)), () => press(value), { ...attributes, "data-face": value });
  return key(value.replace("-", "−"), () => press(value), attributes);
}

// Gives the keys, with a `show` for what has been typed.
export function keypadOf(keypad, press, group) {
  const shown = box(keypad.faces ? "dice" : "typed.figure");
  const more = keypad.longest > 1 ? [BACKSPACE, ...keypad.signs] : [];
  const node = box(
    "stack",
    more.length > 0 && shown,
    box(
      "pad",
      keypad.keys.map((value) => keyButton(value, press, group, keypad.faces)),
      more.map((value) => keyButton(value, press, group)),
    ),
  );
  node.show = (typed) => {
    shown.classList.toggle("hint", !typed);
    const faces = () => range(keypad.longest).map((place) => die(Number(typed[place] ?? 0)));
    put(shown, keypad.faces ? faces() : typed || keypad.hint || "–");
  };
  return node;
}
