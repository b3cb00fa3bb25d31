// The turn in play: the totals, the dice, the advice and the buttons.

import { choose, fixableDice, pickFace, typeDice, typePoints } from "./dialogs.js";
import { box, button, byId, die, draw, el, range, smallDice, text, withDice } from "./dom.js";
import { pictureOf, send, state } from "./link.js";
import { openTurn } from "./mending.js";
import { attempt } from "./moments.js";
import { openNewGame } from "./new-game.js";
import { takePhoto } from "./photo.js";
import { _, number } from "./words.js";

const LONG_TITLE = 20; // letters

const tap = (command, fields) => () => attempt(() => send(command, fields));
const thrower = (game) => game.players[game.seat - 1];

export function drawBoard() {
  const { game, camera, unsaved, notices } = state.view;
  byId("title").textContent = game?.headline ?? "Titusen";
  byId("title").classList.toggle("long", byId("title").textContent.length > LONG_TITLE);
  byId("situation").textContent = game?.situation ?? "";
  const trouble = camera.source === "phone" && !state.camera_phone ? "" : camera.trouble;
  draw("messages", [unsaved, notices, trouble, camera.scoring], () => messages([unsaved, trouble], notices));
  const playing = game && !game.over;
  const standings = game?.players.map(({ turns: _turns, ...player }) => player);
  draw("stake", playing && game.hand.points, () => playing && stake(game.hand));
  draw("totals", [standings, !game?.podium], () => game && !game.podium && totals(standings));
  draw("questions", [game?.questions, game?.notes], () => game && questions(game));
  draw("said", [game?.bust, game?.hand.remark], () => game && said(game));
  draw("dice", [game?.hand, playing], () => playing && dice(game.hand));
  draw("aside", [game?.hand.kept, game?.hand.taken_over, playing], () => playing && tray(game.hand));
  draw("advice", [game?.advice, game?.buttons, playing], () => playing && advice(game));
  draw("actions", [game?.buttons, game?.over, !game?.podium], () => actions(game));
  if (game?.questions.length && byId("questions").dataset.first !== String(game.questions[0].id)) {
    byId("questions").dataset.first = game.questions[0].id;
    byId("questions").scrollIntoView({ block: "nearest" });
  }
}

function messages(lasting, notices) {
  const dismiss = (notice) => button(_("OK"), tap("DismissNotice", { text: notice }), "fit");
  const resume = button(_("Throws do not count now. Tap to go on scoring."), tap("SetScoring", { on: true }), "main");
  const lines = [
    ...(state.view.camera.scoring ? [] : [resume]),
    ...lasting.filter(Boolean).map((line) => text("loss", line)),
    ...notices.map((notice) => box("row", text("", notice), dismiss(notice))),
  ];
  return lines.length > 0 && box("card", lines);
}

const stake = (hand) => [el("span.muted", {}, _("This turn")), el("b.figure", {}, number(hand.points))];

function totals(players) {
  const columns = players.length === 4 ? 2 : Math.min(players.length, 3);
  const card = (player) =>
    box(
      `player.${player.throwing ? "throwing" : ""}.${player.retired ? "retired" : ""}`,
      text("one-line", player.leading && el("span.gain", { title: _("In the lead") }, "★ "), player.name),
      el("b.figure", {}, number(player.total)),
    );
  return el(`div.totals.${players.length < 3 ? "roomy" : ""}`, { "--columns": columns }, players.map(card));
}

function questions(game) {
  const card = (prompt, asks) => {
    const { revision } = state;
    const confirm = (values) => send("ConfirmDice", { question: prompt.id, dice: values }, revision);
    const doubted = asks || prompt.unsure.length > 0;
    const answer = ({ key, label }) => button(withDice(label), tap("Answer", { question: prompt.id, choice: key }));
    return box(
      asks ? "card.asks" : "card",
      box(
        "row",
        el(asks ? "h3" : "p", {}, withDice(prompt.text)),
        doubted && prompt.picture && pictureOf({ name: prompt.picture }),
      ),
      doubted && prompt.dice.length > 0 && fixableDice(prompt.dice, confirm, prompt.unsure),
      prompt.choices.length > 0 && box("wrap", prompt.choices.map(answer)),
    );
  };
  const cards = [...game.questions.map((each) => card(each, true)), ...game.notes.map((each) => card(each, false))];
  return cards.length > 0 && box("stack", cards);
}

const said = (game) => [
  game.bust && el("h3.loss", {}, game.bust.text),
  game.hand.remark && text("muted", game.hand.remark),
];

function dice(hand) {
  const fix = (place) => {
    const { revision } = state;
    pickFace((value) => send("FixDie", { place, value }, revision));
  };
  const column = (place) => {
    const value = hand.dice[place];
    if (!value) return box("", button(die(0), typeThrow, "", { "aria-label": _("Type the dice") }), box("fix"));
    const pressed = { "aria-pressed": String(hand.picked.includes(place)), "data-place": place };
    return box(
      "",
      hand.waits
        ? button(die(value), tap("PickDie", { place }), "", pressed)
        : button(die(value), () => fix(place), "lost"),
      button(_("change"), () => fix(place), "fix"),
    );
  };
  return box("dice", range(hand.dice.length || hand.dice_left).map(column));
}

function tray(hand) {
  const kept = hand.kept.map((keep) => el("span", {}, smallDice(keep.dice), ` ${number(keep.points)}`));
  const taken = hand.taken_over > 0 && el("span", {}, _("Taken over: {points}", { points: number(hand.taken_over) }));
  const open = () => attempt(() => openTurn(thrower(state.view.game).number, state.view.game.round));
  if (!kept.length && !taken) return box("tray");
  return el("div.tray", { onclick: open }, el("span.muted", {}, _("Set aside")), taken, kept);
}

function advice(game) {
  if (game.buttons.ask_advice && !game.advice) return button(_("Advise me"), tap("AskAdvice"), "quiet");
  if (!game.advice) return button("", null, "quiet", { disabled: true, "aria-hidden": "true" });
  const line = (option) => [`${_("Keep")} `, smallDice(option.dice), ` ${option.then}`];
  const { options, note } = game.advice;
  const open = () => {
    const { revision } = state;
    const pick = (option) => () => send("PickKeep", { dice: option.dice }, revision);
    const rows = options.map((option) => [[line(option), text("muted", option.cost)], pick(option)]);
    choose(_("Advice"), rows, note);
  };
  return button(options.length ? line(options[0]) : game.advice.text, open, "quiet");
}

function typeThrow() {
  const { revision, view } = state;
  const photo = (dialog) =>
    button(_("Take a photo"), () => {
      dialog.close();
      takePhoto();
    });
  const title = _("What did {name} throw?", { name: thrower(view.game).name });
  typeDice(title, view.game.hand.dice_left, (values) => send("TypeThrow", { dice: values }, revision), photo);
}

async function throwOn() {
  if (!state.view.game.hand.waits) return typeThrow();
  await send("KeepDice");
  const { game, camera } = state.view;
  if (!game.over && !game.hand.waits && camera.state !== "working") typeThrow();
}

function typeTotal() {
  const { revision, view } = state;
  const title = _("What did {name} get this turn?", { name: thrower(view.game).name });
  typePoints(title, (points) => send("TypeTotal", { points }, revision));
}

function actions(game) {
  const newGame = (look) => button(_("New game"), () => attempt(openNewGame), look);
  if (!game) return box("stack", newGame("main"));
  const { throw_on, bank, take_over, undo, redo } = game.buttons;
  // One that is not allowed can still be tapped, and then says why.
  const offer = (id, { label, allowed, advised }, action) =>
    button(label, action, advised ? "main" : allowed ? "" : "barred", { id });
  const history = [
    button(_("Undo"), tap("Undo"), "", { id: "undo", disabled: !undo, title: undo }),
    button(_("Redo"), tap("Redo"), "", { id: "redo", disabled: !redo, title: redo }),
  ];
  const what = text("muted.one-line", undo || redo || "\u00a0");
  if (game.over) {
    const again = game.podium && box("row.first", button(_("Rematch"), tap("Rematch"), "main"), newGame(""));
    return box("stack", again, box("row.rest", history), what);
  }
  return box(
    "stack",
    take_over && offer("take-over", take_over, tap("TakeOver")),
    box(
      "row.first",
      offer("throw-on", throw_on, () => attempt(throwOn)),
      offer("bank", bank, tap("BankTurn")),
    ),
    box(
      "row.rest",
      button(_("Turn's total"), typeTotal, "", { id: "total" }),
      button(_("Bust"), tap("BustTurn"), "", { id: "bust" }),
      history,
    ),
    what,
  );
}
