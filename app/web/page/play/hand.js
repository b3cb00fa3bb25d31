// The turn in play: the dice or the keys for a total, what is set aside, the advice and the buttons.

import { box, button, die, draw, el, range, smallDice, text, withDice } from "../dom.js";
import { openForm } from "../forms/forms.js";
import { BACKSPACE, keyButton } from "../forms/keypad.js";
import { state } from "../link.js";
import { takePhoto } from "../photo.js";
import { _, number } from "../words.js";
import { advise, bank, fixDie, tap, throwOn, type, typed, typeThrow, typeTotal } from "./actions.js";

export function drawHand() {
  const { game, camera } = state.view;
  const playing = game && !game.over;
  const keypad = playing && (game.shows_keypad || typed) && game.keypad;
  const reads = camera.state === "working";
  draw("said", [game?.bust, game?.warning, game?.hand.remark], () => game && said(game));
  draw("dice", [keypad || game?.hand, playing], () => playing && (keypad ? keys(keypad) : dice(game.hand)));
  draw("aside", [game?.hand.kept, game?.hand.taken_over, playing], () => playing && tray(game.hand));
  draw(
    "advice",
    [game?.advice, game?.buttons, game?.shows_keypad, playing, reads, camera.scoring],
    () => playing && advice(game, reads),
  );
  draw("actions", [game?.buttons, game?.over, !game?.podium, !keypad, typed], () => actions(game, keypad));
}

const said = (game) => [
  game.bust && text("loss.strong", game.bust.text),
  game.warning && text("loss", game.warning),
  game.hand.remark && text("muted", withDice(game.hand.remark)),
];

const keys = (keypad) =>
  box(
    "keys",
    [...keypad.keys.slice(0, 5), BACKSPACE, ...keypad.keys.slice(5)].map((key) => keyButton(key, type, "board")),
  );

function dice(hand) {
  const column = (place) => {
    const value = hand.dice[place];
    if (!value) return box("", button(die(0), typeThrow, "", { "aria-label": _("Type the dice") }), box("fix"));
    const pressed = {
      "aria-pressed": String(hand.picked.includes(place)),
      "data-place": place,
      "data-repeats": "pick",
    };
    return box(
      "",
      hand.waits
        ? button(die(value), tap("PickDie", { place }), hand.scoring.includes(place) ? "scoring" : "", pressed)
        : button(die(value), () => fixDie(place), "lost"),
      button(_("change"), () => fixDie(place), "fix"),
    );
  };
  return box("dice", range(hand.dice.length || hand.dice_left).map(column));
}

function tray(hand) {
  const kept = hand.kept.map((keep) => el("span", {}, smallDice(keep.dice), ` ${number(keep.points)}`));
  const taken = hand.taken_over > 0 && el("span", {}, _("Taken over: {points}", { points: number(hand.taken_over) }));
  return box("tray", (kept.length > 0 || taken) && [el("span.muted", {}, _("Set aside")), taken, kept]);
}

// One that is not allowed can still be tapped, and then says why.
const offer = (id, { label, allowed, advised }, action, usual = "") =>
  button(label, action, advised ? "main" : allowed ? usual : "barred", { id });

function advice({ advice: given, buttons, shows_keypad }, reads) {
  const { scoring } = state.view.camera;
  const label = buttons.ask_advice ? _("Advise me") : given && withDice(given.text);
  return box(
    "row",
    label
      ? button(label, advise, "quiet")
      : !buttons.take_over && box("hint", shows_keypad && text("muted", _("Type the turn's total."))),
    buttons.take_over && offer("take-over", buttons.take_over, tap("TakeOver")),
    reads || !scoring
      ? button(
          scoring ? _("Pause") : _("Go on scoring"),
          tap("SetScoring", { on: !scoring }),
          scoring ? "quiet.side" : "main.side",
        )
      : button(_("Take a photo"), takePhoto, "quiet.side"),
  );
}

function actions(game, keypad) {
  const opening = (label, form, look = "") => button(label, () => openForm(form), look);
  if (!game) return box("row.first", opening(_("New game"), "new_game", "main"));
  const { throw_on, undo, redo, optional } = game.buttons;
  const usual = optional ? "quiet" : "";
  const step = (id, label, command, what) =>
    button(label, tap(command), what ? usual : "barred", { id, "data-repeats": id, title: what || null });
  const history = [step("undo", _("Undo"), "Undo", undo), step("redo", _("Redo"), "Redo", redo)];
  const what = text("muted.one-line.what", withDice(undo || redo || "\u00a0"));
  if (game.over) {
    const again = box("row.first", opening(_("Rematch"), "rematch", "main"), opening(_("New game"), "new_game"));
    const afterwards = [opening(_("Print or share"), "export"), opening(_("Look back"), "review")];
    return box("stack", game.podium && again, box("row.rest", game.podium && afterwards, history), what);
  }
  const write = { label: _("Write {points}", { points: typed }), allowed: true, advised: true };
  return box(
    "stack",
    box(
      "row.first",
      offer("throw-on", throw_on, throwOn, usual),
      offer("bank", typed ? write : game.buttons.bank, bank, usual),
    ),
    box(
      "row.rest",
      keypad
        ? box(
            "row.total",
            keypad.signs.map((sign) => keyButton(sign, type, "board")),
          )
        : button(_("Type a total"), typeTotal, `total.${usual}`, { id: "total" }),
      button(_("Bust"), tap("BustTurn"), usual, { id: "bust" }),
      history,
    ),
    what,
  );
}
