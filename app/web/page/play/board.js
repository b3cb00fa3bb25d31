// Where the game stands: whose turn it is, the totals, and what Titusen has to say.

import { filming, startFilming } from "../camera.js";
import { box, button, byId, draw, el, text } from "../dom.js";
import { state } from "../link.js";
import { _, number } from "../words.js";
import { dropWhatIsStale, tap, typed, whenTyped } from "./actions.js";
import { drawHand } from "./hand.js";
import { drawQuestions, noteCard } from "./questions.js";
import { openSheet } from "./sheet.js";

const LONG_TITLE = 20; // letters
const MOST_COLUMNS = 5;

let cameraWorked = false;

export function drawBoard() {
  const { game, camera, unsaved, notices } = state.view;
  // It may still say that another phone is the camera.
  if (cameraWorked && camera.state !== "working" && !filming()) byId("lens").hidden = true;
  cameraWorked = camera.state === "working";
  dropWhatIsStale();
  byId("title").textContent = game?.headline ?? "Titusen";
  byId("title").classList.toggle("long", byId("title").textContent.length > LONG_TITLE);
  byId("situation").textContent = game?.situation ?? "";
  const points = game && !game.over && (typed || number(game.hand.points));
  const standings = game?.players.map(({ turns: _turns, ...player }) => player);
  draw("stake", points, () => points && [el("span.muted", {}, _("This turn")), el("b.figure", {}, points)]);
  draw("totals", standings, () => game && totals(standings));
  draw("messages", [unsaved, notices, camera, game?.notes, filming()], messages);
  drawQuestions();
  drawHand();
}

function messages() {
  const { game, camera, unsaved, notices } = state.view;
  const dismiss = (notice) => button(_("OK"), tap("DismissNotice", { text: notice }), "fit");
  const film = button(_("Use this phone as the camera"), () => startFilming(true), "quiet");
  const paused = _("Throws do not count now. Tap to go on scoring.");
  const lines = [
    !camera.scoring && button(paused, tap("SetScoring", { on: true }), "main"),
    unsaved && text("loss", unsaved),
    camera.source !== "phone" && camera.trouble && text("loss", camera.trouble),
    camera.missing && !filming() && box("row.missing", text("muted", camera.missing), film),
    ...notices.map((notice) => box("row", text("", notice), dismiss(notice))),
    ...(game?.notes.slice(0, 1).map(noteCard) ?? []),
  ].filter(Boolean);
  return lines.length > 0 && box("stack", lines);
}

function totals(players) {
  const count = players.length;
  const columns = count <= 3 ? count : Math.min(MOST_COLUMNS, Math.ceil(count / 2));
  const card = (player) =>
    el(
      `span.player.${player.throwing || player.winner ? "throwing" : ""}.${player.retired ? "retired" : ""}`,
      { "--colour": `var(--series-${player.colour})` },
      el("span.name.one-line", {}, player.name),
      el("b.figure", {}, number(player.total)),
      el("span.note.one-line", {}, player.note),
    );
  const shape = { "--columns": columns, "--rows": Math.ceil(count / columns) };
  return button(players.map(card), openSheet, "totals", shape);
}

whenTyped(drawBoard);
