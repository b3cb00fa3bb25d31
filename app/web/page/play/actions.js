// What the board's buttons and keys do: each sends a command, or opens a form that will.

import { enterTyped, openForm } from "../forms/forms.js";
import { afterKey, isComplete } from "../forms/keypad.js";
import { send, state } from "../link.js";
import { attempt } from "./moments.js";

export let typed = ""; // on the board's own keypad
let typedFor = null; // the turn
let entering = Promise.resolve();
let onTyped = () => {};

const game = () => state.view.game;
const turn = () => String([game()?.id, game()?.seat, game()?.round_in_play, !game()?.keypad]);

export const tap = (command, fields) => () => attempt(() => send(command, fields));
export const typeThrow = () => openForm("throw");
export const typeTotal = () => openForm("total");
export const fixDie = (place) => openForm("fix_die", { place });
export const openTurn = (player, round) => openForm("turn", { player, round });
export const answer = (question, choice) => tap("Answer", { question: question.id, choice: choice.key });
export const advise = () => (game().buttons.ask_advice ? tap("AskAdvice")() : openForm("advice"));

export function whenTyped(listener) {
  onTyped = listener;
}

export function setTyped(text) {
  typed = text;
  onTyped();
}

export function dropWhatIsStale() {
  if (typed && typedFor !== turn()) typed = "";
}

// A key that comes while the last total is on its way belongs to the next turn.
export async function type(key) {
  await entering;
  const { keypad } = game();
  if (!keypad) return;
  if (!typed) typedFor = turn();
  setTyped(afterKey(keypad, typed, key));
  if (isComplete(keypad, typed)) await bank();
}

export async function bank() {
  await entering;
  if (!typed) return tap("BankTurn")();
  entering = attempt(async () => (await enterTyped(typed)) && setTyped(""));
  return entering;
}

export const throwOn = () =>
  attempt(async () => {
    if (!game().hand.waits) return typeThrow();
    await send("KeepDice");
    if (!game().over && !game().hand.waits && game().buttons.then_type) await typeThrow();
  });
