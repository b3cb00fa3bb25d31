// The same keys as in the window, for a laptop that shows the page.

import { isSecondPress } from "../device/double-taps.js";
import { dialogInFront } from "../dialogs.js";
import { openForm, pressInForm } from "../forms/forms.js";
import { BACKSPACE } from "../forms/keypad.js";
import { state } from "../link.js";
import { advise, answer, bank, setTyped, tap, throwOn, type, typed, typeThrow, typeTotal } from "./actions.js";

let pressing = Promise.resolve(); // a key waits for the form that the one before it opens

function bindings(game, key) {
  const bound = { m: () => openForm("menu"), u: tap("Undo"), r: tap("Redo"), Escape: () => setTyped("") };
  const asked = [...game.questions, ...game.notes].find((each) => each.choices.length);
  if (asked) Object.assign(bound, { y: answer(asked, asked.choices[0]), n: answer(asked, asked.choices.at(-1)) });
  if (game.over) return bound;
  Object.assign(bound, { b: bank, " ": throwOn, t: typeTotal, x: tap("BustTurn"), a: advise, p: tap("TakeOver") });
  bound.Enter = typed ? bank : throwOn;
  if (game.hand.waits) {
    if (game.hand.dice[key - 1]) bound[key] = tap("PickDie", { place: key - 1 });
  } else if (game.keypad) {
    if ([...game.keypad.keys, ...game.keypad.signs, BACKSPACE].includes(key)) bound[key] = () => type(key);
  } else if (/^\d$/.test(key)) bound[key] = () => typeThrow().then(() => pressInForm(key));
  return bound;
}

function press(key) {
  if (dialogInFront()) return pressInForm(key);
  return state?.view.game && bindings(state.view.game, key)[key]?.();
}

addEventListener("keydown", (event) => {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const onButton = event.target.matches("button:focus-visible") && ["Enter", " "].includes(key);
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || key === "Tab") return;
  if (event.target.matches("input") && key !== "Enter") return;
  if (key === "Escape" && dialogInFront()) return;
  const unwanted = event.repeat || isSecondPress(event, /^(\d|u|r|Backspace)$/.test(key));
  if (onButton && !unwanted && !typed) return;
  if (key === "Enter" || onButton) event.preventDefault();
  if (/^\d$/.test(key) && document.activeElement.matches("button")) document.activeElement.blur();
  if (!unwanted) pressing = pressing.then(() => press(key)).catch(reportError);
});
