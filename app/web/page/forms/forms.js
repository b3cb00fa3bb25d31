// The forms that are open. Titusen builds them and does what is tapped; the page holds the trail, and draws.

import { Dialog, dialogInFront } from "../dialogs.js";
import { el, put, withDice } from "../dom.js";
import { ask, state, tap } from "../link.js";
import { refuse } from "../play/moments.js";
import { _ } from "../words.js";
import { handOver } from "./files.js";
import { afterKey, isComplete, keypadOf } from "./keypad.js";
import { partsOf } from "./parts.js";

const WORKING_MS = 120000;

let trail = { forms: [], game: "" };
const frames = []; // one for each form on the trail
let turns = 0; // counts the changes to the trail, so that an answer to an earlier one is known
let tapping = 0;

// What the page does by itself when a form's button names it. `on` gives its state, or undefined to leave it out.
const abilities = new Map();
export const offerAbility = (name, carryOut, on = () => false) => abilities.set(name, { carryOut, on });

const asked = (fields) => ({
  trail,
  abilities: Object.fromEntries([...abilities].map(([name, { on }]) => [name, on()])),
  ...fields,
});

// A phone's keyboard closes if its field leaves the page for even a moment, so all else is replaced around it.
function putAround(parent, nodes, field, place) {
  const kept = [...parent.children].find((child) => child.contains(field));
  const at = nodes.findIndex((node) => node.contains(place));
  for (const child of [...parent.childNodes]) if (child !== kept) child.remove();
  kept.before(...nodes.slice(0, at));
  kept.after(...nodes.slice(at + 1));
  if (kept !== field) putAround(kept, [...nodes[at].childNodes], field, place);
}

class Frame {
  constructor(key, small) {
    this.key = key;
    this.dialog = new Dialog("", { large: !small, onLeft: () => left(this) });
    this.field = el("input", { autocomplete: "off", autocorrect: "off", autocapitalize: "words" });
    this.fieldsPlace = el("span");
  }

  get typed() {
    return this.keys ? this.keys.typed : this.field.value;
  }

  set typed(text) {
    this.field.value = text;
    if (this.keys) this.keys.typed = text;
    this.keys?.node.show(text);
  }

  // Without `tapped`, the game has moved on under it, and what has been typed stays.
  draw(shown, tapped) {
    const { dialog, shown: old } = this;
    const typed = old && !tapped ? this.typed : shown.typed;
    this.shown = shown;
    if (!old || old.stamp !== shown.stamp) {
      this.keys = null;
      put(dialog.title, withDice(shown.form.title));
      if (dialog.back) put(dialog.back, _("Back")); // the language may be another now
      const parts = partsOf(shown.form.parts, this).flat();
      if (this.field.isConnected) putAround(dialog.body, parts, this.field, this.fieldsPlace);
      else {
        dialog.show(parts);
        this.fieldsPlace.replaceWith(this.field);
      }
      put(dialog.foot, partsOf(shown.form.foot, this));
      if (!old && shown.form.parts.some((part) => part.focused)) this.field.focus();
      if (!dialog.node.contains(document.activeElement)) dialog.node.focus();
      if (document.activeElement === this.field) this.field.scrollIntoView({ block: "nearest" });
    }
    this.typed = shown.problem && this.keys?.keypad.longest === 1 ? "" : typed;
    if (tapped || shown.problem || this.unanswered) dialog.problem.textContent = shown.problem;
    this.unanswered = false;
  }

  keypad(keypad) {
    this.keys = { keypad, typed: "", node: keypadOf(keypad, (key) => this.press(key), this.dialog.id) };
    return this.keys.node;
  }

  press(key) {
    const { form } = this.shown;
    if (this.dialog.busy) return;
    if (key === "Enter") return form.enter !== null && this.tap({ tap: form.enter });
    if (!this.keys) return form.digit !== null && /^\d$/.test(key) && this.tap({ tap: form.digit }, key);
    const { keypad } = this.keys;
    this.dialog.problem.textContent = /^\d$/.test(key) && !keypad.keys.includes(key) ? keypad.other_key : "";
    this.typed = afterKey(keypad, this.typed, key);
    return isComplete(keypad, this.typed) && this.press("Enter");
  }

  tap({ tap: number, local, value }, typed = this.typed) {
    return this.dialog.attempt(async () => {
      if (!local) return send({ stamp: this.shown.stamp, tap: number, typed });
      await abilities.get(local).carryOut(value);
      showFormAgain();
    });
  }
}

function left(frame) {
  const place = frames.indexOf(frame);
  for (const above of frames.splice(place)) above.dialog.close();
  trail = { ...trail, forms: trail.forms.slice(0, place) };
  turns++;
  showFormAgain();
}

export function closeForms() {
  frames[0]?.dialog.leave();
}

function present(shown, tapped) {
  trail = shown.trail;
  turns++;
  const keyOf = (form, place) =>
    JSON.stringify([form.name, shown.small && place === trail.forms.length - 1 && form.args]);
  const keys = trail.forms.map(keyOf);
  const differs = frames.findIndex((frame, place) => frame.key !== keys[place]);
  for (const frame of differs < 0 ? [] : frames.splice(differs)) frame.dialog.close();
  while (frames.length < keys.length) {
    frames.push(new Frame(keys[frames.length], shown.small && frames.length === keys.length - 1));
  }
  if (tapped) for (const [place, frame] of frames.slice(0, -1).entries()) frame.typed = trail.forms[place].typed;
  if (shown.form) frames.at(-1).draw(shown, tapped);
  else if (shown.problem) refuse(shown.problem);
  if (shown.pending) look({ wait: true }, WORKING_MS);
}

function count(taps) {
  tapping += taps;
  document.body.setAttribute("aria-busy", String(tapping > 0));
}

async function send(fields) {
  const then = frames.at(-1);
  count(1);
  const { shown } = await tap("/form/tap", asked({ typed: "", ...fields }), state.revision).finally(() => count(-1));
  if (then === frames.at(-1)) present(shown, true); // or the player has backed out meanwhile
  if (shown.file) await handOver(shown.file);
  return !shown.problem;
}

async function look(fields, patience) {
  const then = turns;
  try {
    const shown = await ask("/form", { body: JSON.stringify(asked(fields)), patience });
    if (then === turns && !tapping) present(shown, false);
  } catch (error) {
    if (then !== turns) return;
    frames.at(-1).unanswered = true;
    refuse(error.message);
  }
}

export function showFormAgain() {
  const shown = frames.at(-1)?.shown;
  if (frames.length && !tapping && (!shown || shown.live)) look({});
}

export const openForm = (name, args = {}) => send({ open: { name, args } }).catch((error) => refuse(error.message));

// What was typed on the board's own keypad. Gives whether it was taken.
export const enterTyped = (typed) => send({ typed });

export const pressInForm = (key) => frames.at(-1)?.dialog === dialogInFront() && frames.at(-1).press(key);
