// The sheet, with the latest round on top where a thumb can reach it, and the podium.

import { Dialog } from "../dialogs.js";
import { box, button, draw, el, text } from "../dom.js";
import { graphOf } from "../forms/graph.js";
import { sheetOf } from "../forms/score-sheet.js";
import { state } from "../link.js";
import { _, number } from "../words.js";
import { openTurn } from "./actions.js";

const ROUNDS_ON_THE_BOARD = 30;

let whole = null; // the dialog with all of it

export function drawSheet() {
  const { game } = state.view;
  const columns = game?.players.map(({ name, handicap, turns }) => [name, handicap, turns.slice(-ROUNDS_ON_THE_BOARD)]);
  const changed = draw("sheet", [columns, game?.remarks], () => (game ? latest(game) : welcome()));
  draw("podium", game?.podium, () => game?.podium && podium(game.podium));
  draw("story", game?.podium, () => game?.podium && el("div.card", { tabindex: 0 }, story(game.podium)));
  document.body.classList.toggle("finished", Boolean(game?.podium));
  if (changed && whole) game ? whole.show(sheetOf(game, openTurn)) : whole.leave();
}

export function openSheet() {
  const onLeft = () => {
    whole = null;
  };
  whole = new Dialog(_("Score sheet"), { large: true, onLeft });
  whole.show(sheetOf(state.view.game, openTurn));
}

const welcome = () => box("card", text("", _("Start a game, and the sheet is kept here.")));

const latest = (game) =>
  (game.rounds > 0 || game.players.some((player) => player.handicap)) && [
    sheetOf(game, openTurn, ROUNDS_ON_THE_BOARD),
    game.rounds > ROUNDS_ON_THE_BOARD && button(_("Earlier rounds"), openSheet, "quiet.earlier"),
  ];

// It stands under the places on an upright screen, and beside them on a wide one.
const story = ({ feats, graph, ended_early }) =>
  box(
    "stack.story",
    ended_early && text("muted", _("The game was ended early.")),
    feats.map((feat) => text(feat.tone, `${feat.label}: ${number(feat.points)} (${feat.who})`)),
    graph.traces[0].values.length > 1 && graphOf(graph, false),
  );

function podium(shown) {
  const line = (place) =>
    el(
      "div.place",
      { "--colour": `var(--series-${place.colour})` },
      el("span.one-line", {}, `${place.place}. ${place.name}`),
      el("b.figure", {}, number(place.total)),
    );
  return box("card", shown.places.map(line), story(shown));
}
