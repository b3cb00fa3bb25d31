// One turn with its throws and their pictures, and every way to change it.

import { choose, closeDialogs, Dialog, fixableDice, typeDice, typePoints } from "./dialogs.js";
import { box, button, el, smallDice, text } from "./dom.js";
import { ask, pictureOf, send, state } from "./link.js";
import { _, number } from "./words.js";

const SHIFTING = ["StrikeThrow", "GiveTurn", "AddTurn", "RemoveTurn"];

export async function openTurn(player, round) {
  const load = () => ask("/turn", { query: { player, round } });
  const turn = await load();
  const dialog = new Dialog(turn.title);
  const where = { player, round };
  const finished = turn.outcome !== "open";
  const scored = (each) => JSON.stringify(each.throws.map(({ line, dice }) => [line, dice]));

  // The camera may have changed the turn since it was opened, and then its throws have other numbers.
  const mend = async (command, fields) => {
    const options = await effects(command, fields);
    if (scored(await load()).slice(0, scored(turn).length - 1) !== scored(turn).slice(0, -1)) {
      throw new Error(_("This turn has changed meanwhile. Open it again."));
    }
    confirm(command, options);
  };
  const direct = (command, fields) => () => dialog.attempt(() => mend(command, fields));
  const total = (title, command) => () => typePoints(title, (points) => mend(command, { ...where, points }));
  const addThrow = (place) => () =>
    typeDice(_("The missing throw"), null, (dice) => mend("AddThrow", { ...where, place, dice }));
  const others = state.view.game.players.filter((other) => other.number !== player && !other.retired);
  const give = (other) => [other.name, () => mend("GiveTurn", { ...where, to: other.number })];

  const card = ({ line, dice, kept, keeps, picture, unsettled, revised, struck }, place) => {
    const keepRow = (keep) => [
      [smallDice(keep.dice), ` ${number(keep.points)}`],
      () => mend("ChangeKeep", { line, dice: keep.dice }),
    ];
    const more = [
      [_("Strike this throw out"), () => mend("StrikeThrow", { line })],
      [_("Add a throw before it"), addThrow(place)],
      place > 0 && [_("It was the next player's throw"), () => mend("SplitTurn", { line })],
    ];
    return box(
      unsettled ? "card.asks" : "card",
      picture && pictureOf({ name: picture }),
      fixableDice(dice, (values) => mend("ChangeThrow", { line, dice: values })),
      struck && text("loss", _("Struck out: {reason}", { reason: struck })),
      revised && text("open", _("Titusen changed this afterwards.")),
      box(
        "row",
        kept &&
          button([`${_("Kept")} `, smallDice(kept.dice), ` ${number(kept.points)}`], () =>
            choose(_("What was kept?"), keeps.map(keepRow)),
          ),
        !kept && text(keeps.length ? "" : "loss", keeps.length ? " " : _("Bust")),
        button(_("More…"), () => choose(turn.title, more.filter(Boolean)), "fit"),
      ),
    );
  };
  const rarer = [
    [_("A turn is missing before it"), total(_("The missing turn's total"), "AddTurn")],
    finished && [_("Remove this turn"), () => mend("RemoveTurn", where)],
    finished && turn.throws.length > 0 && [_("The next turn's throws belong to it"), () => mend("JoinTurns", where)],
  ];
  dialog.show(
    text(
      "muted",
      _("Points: {points}.", { points: number(turn.points) }),
      turn.throws.length > 0 && ` ${_("Tap a die to change it.")}`,
    ),
    turn.struck && text("loss", _("Struck out: {reason}", { reason: turn.struck })),
    turn.throws.map(card),
    box(
      "wrap",
      finished && button(_("Change the total"), total(turn.title, "ChangeTotal")),
      button(_("Add a throw"), addThrow(turn.throws.length)),
      others.length === 1 &&
        button(_("This was {name}'s turn", others[0]), direct("GiveTurn", { ...where, to: others[0].number })),
      others.length > 1 && button(_("Someone else's turn"), () => choose(_("Whose turn was it?"), others.map(give))),
      button(_("More…"), () => choose(turn.title, rarer.filter(Boolean))),
    ),
  );
}

// Where a turn comes or goes, the later ones can move with it or stay. Both are offered if they differ.
async function effects(command, given) {
  const ways = SHIFTING.includes(command) ? [true, false].map((shift) => ({ ...given, shift })) : [given];
  const tried = await Promise.allSettled(
    ways.map(async (fields) => ({
      fields,
      ...(await ask("/preview", { body: JSON.stringify({ command, ...fields }) })),
    })),
  );
  const [first, second] = tried.map((each) => each.value).filter(Boolean);
  if (!first) throw tried[0].reason;
  return second && String(second.lines) !== String(first.lines) ? [first, second] : [first];
}

function confirm(command, options) {
  if (!options[0].lines.length) return;
  const dialog = new Dialog(_("What this changes"));
  const apply = async ({ fields, revision }) => {
    try {
      await send(command, fields, revision);
      closeDialogs();
    } catch (error) {
      if (error.status === 409) show(await effects(command, fields));
      throw error;
    }
  };
  const heading = ({ fields }) =>
    fields.shift ? _("Later turns move round the table") : _("Later turns stay with their players");
  const show = (all) =>
    dialog.show(
      all.map((option) =>
        box(
          "card",
          all.length > 1 && el("h3", {}, heading(option)),
          option.lines.map((line) => text("", line)),
          button(_("Change it"), () => dialog.attempt(() => apply(option)), "main"),
        ),
      ),
    );
  show(options);
}
