// The oldest open question, and what the camera has assumed.

import { box, button, diceToTap, draw, el, text, withDice } from "../dom.js";
import { openForm } from "../forms/forms.js";
import { pictureOf, state } from "../link.js";
import { _ } from "../words.js";
import { answer } from "./actions.js";

const MOST_ANSWERS = 4; // in sight at once

const openWhole = (question) => () => openForm("question", { id: question.id });

export function drawQuestions() {
  const [question] = state.view.game?.questions ?? [];
  draw("questions", question, () => question && card(question));
  document.body.classList.toggle("asking", Boolean(question));
}

function card(question) {
  const { id, dice, choices, picture } = question;
  const fix = (place) => openForm("asked_die", { id, dice, place });
  const answers = choices.map((choice) => button(withDice(choice.label), answer(question, choice)));
  const more = button(_("More…"), openWhole(question), answers.length > MOST_ANSWERS ? "quiet" : "quiet.if-short");
  if (answers.length > MOST_ANSWERS) answers.splice(MOST_ANSWERS - 1, answers.length, more);
  else if (dice.length && !picture && answers.length < MOST_ANSWERS) answers.push(more);
  const enlarge = { "aria-label": _("Show the picture larger") };
  return box(
    "card.asks",
    box(
      "row",
      el("h3", {}, withDice(question.text)),
      picture && button(pictureOf({ name: picture }), openWhole(question), "picture", enlarge),
    ),
    dice.length > 0 && diceToTap(dice, fix, { unsure: question.unsure, mayAdd: question.may_add }),
    answers.length > 0 && box("answers", answers),
  );
}

export const noteCard = (note) =>
  box(
    `row.assumed.${note.kind}`,
    text("open", withDice(note.text)),
    (note.choices.length > 0 || note.dice.length > 0) && button(_("Change…"), openWhole(note), "quiet.fit"),
  );
