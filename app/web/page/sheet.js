// The sheet, with the latest round on top where a thumb can reach it, and the podium.

import { box, button, draw, el, range, svg, text } from "./dom.js";
import { state } from "./link.js";
import { openTurn } from "./mending.js";
import { attempt } from "./moments.js";
import { _, number } from "./words.js";

const ROUNDS_AT_A_TIME = 30;
const COLOURS = 6; // in the theme's series
const CHART = { width: 300, height: 130, left: 40, top: 8 };

let roundsShown = ROUNDS_AT_A_TIME;

export function drawSheet() {
  const { game } = state.view;
  const columns = game?.players.map(({ number: player, name, handicap, turns }) => {
    return { player, name, handicap, turns: turns.slice(-roundsShown) };
  });
  draw("sheet", [columns, roundsShown, game?.struck], () =>
    game ? game.rounds > 0 && sheet(columns, game) : welcome(),
  );
  draw("podium", game?.podium, () => game?.podium && podium(game.podium));
}

const welcome = () => box("card", text("", _("Start a game, and every phone at the table shows it.")));

function sheet(columns, { rounds, struck }) {
  const row = (round) =>
    el(
      "tr",
      {},
      el("th", {}, round),
      columns.map((column) => el("td", {}, cell(column, round))),
    );
  const names = columns.map((column) => el("th.one-line", {}, column.name));
  const starts = columns.map((column) => el("th.figure", {}, column.handicap ? `+${number(column.handicap)}` : ""));
  const turns = columns.flatMap((column) => column.turns);
  const more = () => {
    roundsShown += ROUNDS_AT_A_TIME;
    drawSheet();
  };
  return box(
    "stack",
    el(
      `table.${columns.length > 4 ? "crowded" : ""}`,
      { "--players": columns.length },
      el("tr", {}, el("th"), names),
      range(Math.min(rounds, roundsShown)).map((back) => row(rounds - back)),
      columns.some((column) => column.handicap) && el("tr", {}, el("th"), starts),
    ),
    struck.map((line) => text("loss", line)),
    rounds > roundsShown && button(_("Earlier rounds"), more, "quiet"),
    text(
      "muted",
      _("Tap a turn to see or change it."),
      turns.some((turn) => turn.unsettled) && ` ${_("Turns marked ? are not settled.")}`,
      turns.some((turn) => turn.revised) && ` ${_("Titusen has changed the turns marked * afterwards.")}`,
    ),
  );
}

function cell(column, round) {
  const turn = column.turns.find((each) => each.round === round);
  if (!turn) return null;
  const open = () => attempt(() => openTurn(column.player, round));
  const place = { "data-turn": `${column.player}-${round}` };
  if (turn.struck !== null) return button(el("s.muted.figure", {}, number(turn.struck)), open, "", place);
  const points = turn.outcome === "skip" ? "–" : turn.points ? number(turn.points) : _("bust");
  const mark = turn.unsettled ? "?" : turn.revised && "*";
  return button(
    [
      el(
        `span.muted.figure.${["bank", "skip"].includes(turn.outcome) ? "" : "loss"}`,
        {},
        points,
        mark && el("span.open", {}, mark),
      ),
      el("b.figure", {}, number(turn.total)),
    ],
    open,
    turn.unsettled ? "unsettled" : "",
    place,
  );
}

const colour = (place) => `var(--series-${place.number % COLOURS})`;

function podium({ places, best_turn, worst_bust, ended_early }) {
  const line = (place) => {
    const swatch = el("i");
    swatch.style.background = colour(place);
    const name = el("span.one-line", {}, `${place.place}. ${place.name}`);
    return box("place", swatch, name, el("b.figure", {}, number(place.total)));
  };
  const told = (feat) => ({ ...feat, points: number(feat.points) });
  return box(
    "card",
    places.map(line),
    ended_early && text("muted", _("The game was ended early.")),
    places[0].line.length > 1 && chart(places),
    best_turn && text("gain", _("Best turn: {name}, {points} in round {round}", told(best_turn))),
    worst_bust && text("loss", _("Worst bust: {name} lost {points} in round {round}", told(worst_bust))),
  );
}

function chart(places) {
  const totals = places.flatMap((place) => place.line);
  const [low, high] = [Math.min(0, ...totals), Math.max(50, ...totals)];
  const rounds = places[0].line.length - 1;
  const x = (round) => CHART.left + ((CHART.width - CHART.left - 2) * round) / rounds;
  const y = (total) => CHART.top + ((CHART.height - 3 * CHART.top) * (high - total)) / (high - low);
  const level = (total) => [
    svg("path", { d: `M${x(0)} ${y(total)}H${x(rounds)}`, stroke: "var(--raised)" }),
    svg("text", { x: x(0) - 4, y: y(total) + 3, "text-anchor": "end" }, number(total)),
  ];
  const trace = (place) => {
    const points = place.line.map((total, round) => `${x(round)},${y(total)}`).join(" ");
    return svg("polyline", { points, fill: "none", stroke: colour(place), "stroke-width": 2 });
  };
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${CHART.width} ${CHART.height}`, role: "img", "aria-label": _("Totals") },
    [0, high].map(level),
    places.map(trace).reverse(),
    svg("text", { x: x(rounds), y: CHART.height - 2, "text-anchor": "end" }, _("Round {round}", { round: rounds })),
  );
}
