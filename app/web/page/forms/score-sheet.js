// A game's sheet as a table, with the latest round on top. Its names stay in sight as it scrolls.

import { box, button, el, range, text } from "../dom.js";
import { _, number } from "../words.js";

const CROWDED = 5; // players

// With `openTurn`, each turn can be tapped.
export function sheetOf({ players, rounds, remarks }, openTurn = null, most = rounds) {
  const byRound = players.map((player) => new Map(player.turns.slice(-most).map((turn) => [turn.round, turn])));
  const row = (label, cells) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, label),
      cells.map((cell) => el("td", {}, cell)),
    );
  const turns = (round) =>
    row(
      round,
      players.map((player, seat) => cell(player, byRound[seat].get(round), openTurn)),
    );
  const start = ({ handicap }) => handicap > 0 && box("cell", lines(_("head start"), "muted", number(handicap)));
  const names = players.map((player) => el("th.one-line", { scope: "col" }, player.name));
  return [
    el(
      `table.sheet.${players.length >= CROWDED ? "crowded" : ""}`,
      { "--players": players.length },
      el("thead", {}, el("tr", {}, el("td"), names)),
      el(
        "tbody",
        {},
        range(Math.min(rounds, most)).map((back) => turns(rounds - back)),
        rounds <= most && players.some((player) => player.handicap) && row("0", players.map(start)),
      ),
    ),
    box(
      "remarks",
      remarks.map((line) => text("muted", line)),
      openTurn && rounds > 0 && text("muted", _("Tap a turn to see or change it.")),
    ),
  ];
}

const lines = (change, tone, total) => [el(`span.change.${tone}`, {}, change), el("b.figure", {}, total)];

function cell(player, turn, openTurn) {
  if (!turn) return null;
  const shown =
    turn.struck === null
      ? lines(turn.text + turn.mark, turn.tone, number(turn.total))
      : el("s.muted.figure", {}, turn.text + turn.mark);
  const look = turn.unsettled ? "cell.unsettled" : "cell";
  const place = { "data-turn": `${player.number}-${turn.round}` };
  return openTurn ? button(shown, () => openTurn(player.number, turn.round), look, place) : box(look, shown);
}
