// What is done now and then: players, the game's length, the camera, the code and the language.

import { filming, startFilming, stopFilming } from "./camera.js";
import { choose, closeDialogs, Dialog, typeName, typePoints } from "./dialogs.js";
import { box, button, el, text } from "./dom.js";
import { ask, download, newCode, play, send, state } from "./link.js";
import { openTurn } from "./mending.js";
import { calling, setCalling } from "./moments.js";
import { openNewGame } from "./new-game.js";
import { takePhoto } from "./photo.js";
import { _, number } from "./words.js";

const quoted = (name) => `"${name.replace(/\s+/g, " ").replaceAll('"', '""')}"`;

async function playAndClose(line, revision) {
  await play(line, revision);
  closeDialogs();
}

export function openMenu() {
  const { game, camera } = state.view;
  const playing = game && !game.over;
  const dialog = new Dialog(_("Menu"));
  const item = (label, action) => button(label, () => dialog.finish(action));
  const thrower = playing && game.players[game.seat - 1];
  const following = camera.following ? _("Let me tap Throw on and Bank myself") : _("Follow the whole game by camera");
  dialog.show(
    box(
      "wrap",
      item(_("Show the code"), async () => showCode(await ask("/code"))),
      item(calling() ? _("Stop calling the game") : _("Call the game aloud"), () => setCalling(!calling())),
      filming()
        ? item(_("Stop being the camera"), stopFilming)
        : item(_("Use this phone as the camera"), () => void startFilming(true)),
      playing && item(_("Take a photo"), takePhoto),
      playing && camera.state === "working" && item(_("Read the dice that lie there"), () => send("ReadThese")),
      camera.source !== "" && item(following, () => send("SetFollowing", { on: !camera.following })),
      game && item(_("Players"), openPlayers),
      playing && item(_("Change the turn in play"), () => openTurn(thrower.number, game.round)),
      playing && game.buttons.draw_starter && item(_("Draw who starts"), () => send("DrawStarter")),
      playing && item(_("Change the target"), () => changeTarget(game)),
      playing && item(_("End the game now"), endEarly),
      item(_("New game"), openNewGame),
      item(_("Language"), chooseLanguage),
      game && item(_("Save the recording"), () => download("/recording")),
    ),
  );
}

function changeTarget(game) {
  typePoints(_("The target is {target}. Change it to:", { target: number(game.target) }), (points) =>
    play(`target ${points}`),
  );
}

function endEarly() {
  const { revision } = state;
  const note = _("The turn in play is dropped, and the highest total wins.");
  choose(_("End the game now"), [[_("Yes"), () => play("end", revision)]], note);
}

async function chooseLanguage() {
  const { languages } = await ask("/choices");
  choose(
    _("Language"),
    Object.entries(languages).map(([code, name]) => [name, () => send("SetLanguage", { code })]),
  );
}

function openPlayers() {
  const { game } = state.view;
  const join = () => typeName(_("Add a player"), "", (name) => playAndClose(`join ${quoted(name)}`));
  new Dialog(
    _("Players"),
    game.players.map((player, place) =>
      button(`${place + 1}. ${player.name}`, () => openPlayer(player, place + 1), "one-line"),
    ),
    !game.over && button(_("Add a player"), join, "main"),
  );
}

function openPlayer(player, seat) {
  const { revision, view } = state;
  const { over, players } = view.game;
  const name = quoted(player.name);
  const dialog = new Dialog(player.name);
  const move = (label, line, madeFor) => button(label, () => dialog.attempt(() => playAndClose(line, madeFor)));
  const rename = () => typeName(_("Rename"), player.name, (typed) => playAndClose(`rename ${name}, ${quoted(typed)}`));
  const handicap = () => typePoints(_("Handicap"), (points) => playAndClose(`handicap ${name}, ${points}`));
  const modes = { always: _("always"), on_request: _("on request"), off: _("off") };
  const advise = async (mode) => {
    await send("SetAdvice", { name: player.name, mode });
    closeDialogs();
  };
  const mode = ([value, label]) =>
    button(label, () => dialog.attempt(() => advise(value)), value === player.advice ? "main" : "");
  dialog.show(
    box(
      "wrap",
      button(_("Rename"), rename),
      !over && [
        player.retired
          ? move(_("Come back into the game"), `return ${name}`)
          : move(_("Leave the game"), `retire ${name}`),
        seat > 1 && move(_("Move up a seat"), `seat ${name}, ${seat - 1}`),
        seat < players.length && move(_("Move down a seat"), `seat ${name}, ${seat + 1}`),
        player.turns.length === 0 && button(_("Handicap"), handicap),
        player.throwing && move(_("Skip this turn"), "skip", revision),
      ],
    ),
    text("muted", _("Advice")),
    box("row", Object.entries(modes).map(mode)),
  );
}

function showCode(first) {
  const dialog = new Dialog(_("Scan the code with another phone"));
  const renew = () =>
    choose(
      _("Make a new code"),
      [[_("Yes"), async () => show(await newCode(), 0)]],
      _("Every other phone must then scan again."),
    );
  const show = (code, place) =>
    dialog.show(
      el("img.code", { src: code.codes[place].picture, alt: _("QR code") }),
      text("muted", code.codes[place].address),
      code.help.map((line) => text("", line)),
      box(
        "wrap",
        code.codes.length > 1 && button(_("Try another network"), () => show(code, (place + 1) % code.codes.length)),
        button(_("Make a new code"), renew),
      ),
    );
  show(first, 0);
}
