import { closeDialogs, Dialog } from "./dialogs.js";
import { box, button, el, put, text } from "./dom.js";
import { ask, send, state } from "./link.js";
import { _, number } from "./words.js";

export async function openNewGame() {
  const { revision, view } = state;
  const choices = await ask("/choices");
  let names = view.game?.players.filter((player) => !player.retired).map((player) => player.name) ?? [];
  const dialog = new Dialog(_("New game"));
  const [seats, known, summary] = [box("stack"), box("wrap"), text("muted")];
  const plain = { autocomplete: "off", autocorrect: "off" };
  const field = el("input", {
    ...plain,
    id: "name",
    placeholder: _("Name"),
    "aria-label": _("Name"),
    autocapitalize: "words",
  });
  const combinations = el("input", {
    ...plain,
    id: "combinations",
    autocapitalize: "none",
    placeholder: "111111:10000 aaabb:1500",
  });
  const [piggyback, draw] = ["piggyback", "draw"].map((id) => el("input", { type: "checkbox", id }));
  const offered = choices.rules.map((rules, value) => el("option", { value, selected: rules.usual }, rules.name));
  const preset = el("select", { id: "rules", onchange: showRules }, offered);

  function showRules() {
    const { target, opening, settings } = choices.rules[preset.value];
    const figures = { target: number(target), opening: number(opening) };
    summary.textContent = opening
      ? _("First to {target}. Nothing is written until a player has {opening} in one turn.", figures)
      : _("First to {target}, with no opening.", figures);
    piggyback.checked = settings.piggyback;
    combinations.value = settings.combinations;
  }

  function seat(changed) {
    names = changed;
    const remove = (place) => () => seat(names.filter((_name, other) => other !== place));
    const line = (name, place) =>
      box(
        "row",
        button(`${place + 1}. ${name}`, null, "quiet.one-line"),
        button("✕", remove(place), "fit", { "aria-label": _("Delete") }),
      );
    put(seats, names.map(line));
    const free = choices.names.filter((name) => !names.includes(name));
    put(
      known,
      free.map((name) => button(`+ ${name}`, () => seat([...names, name]), "one-line")),
    );
  }

  function addTyped(event) {
    event?.preventDefault();
    if (field.value.trim()) seat([...names, field.value.trim()]);
    field.value = "";
  }

  async function start() {
    addTyped();
    const own = { piggyback: piggyback.checked, combinations: combinations.value };
    const rules = { ...choices.rules[preset.value].settings, ...own };
    await send("NewGame", { players: names, rules, draw: draw.checked }, revision);
    closeDialogs();
  }

  dialog.show(
    text("muted", _("Add everyone, in the order that they throw.")),
    seats,
    el("form.row", { onsubmit: addTyped }, field, el("button.fit", {}, _("Add"))),
    known,
    el("label.check", {}, draw, _("Draw who starts")),
    el("label", {}, _("Rules"), preset),
    summary,
    el("label.check", {}, piggyback, _("The next player may take over a bank's points and dice")),
    el("label", {}, _("Own combinations"), combinations),
    button(_("Start the game"), () => dialog.attempt(start), "main"),
  );
  seat(names);
  showRules();
}
