import { box, button, die, el, key, put, range, text } from "./dom.js";
import { _, number } from "./words.js";

const FACES = [1, 2, 3, 4, 5, 6];
const LONGEST_TOTAL = 6; // digits

export class Dialog {
  constructor(title, ...content) {
    this.body = box("stack", content);
    this.problem = el("p.loss", { role: "alert" });
    const close = button("✕", () => this.close(), "fit.quiet", { "aria-label": _("Close") });
    const top = box("stack.top", box("row", el("h2", {}, title), close), this.problem);
    this.node = el("dialog", { tabindex: -1, onclose: () => this.node.remove() }, box("stack", top, this.body));
    document.body.append(this.node);
    this.node.showModal();
    this.node.focus();
  }

  show(...content) {
    put(this.body, content);
  }

  close() {
    this.node.close();
  }

  // Says why, if it is refused. A second tap meanwhile does nothing.
  async attempt(action) {
    if (this.busy) return false;
    this.busy = true;
    try {
      this.problem.textContent = "";
      await action();
      return true;
    } catch (error) {
      this.problem.textContent = error.message;
      return false;
    } finally {
      this.busy = false;
    }
  }

  async finish(action) {
    if (await this.attempt(action)) this.close();
  }
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

const faces = (choose) => FACES.map((face) => key(die(face), () => choose(face), { "data-face": face }));

export function choose(title, options, note = "") {
  const dialog = new Dialog(title, note && text("", note));
  dialog.body.append(...options.map(([label, action]) => button(label, () => dialog.finish(action))));
}

export function pickFace(accept, remove) {
  const dialog = new Dialog(_("What does the die show?"));
  dialog.show(
    box(
      "pad",
      faces((face) => dialog.finish(() => accept(face))),
    ),
    remove && button(_("It is no die"), () => dialog.finish(remove)),
  );
}

// With a `count`, the last die ends it.
export function typeDice(title, count, accept, extra) {
  const dialog = new Dialog(title);
  const shown = box("dice");
  const dice = [];
  const redraw = () =>
    put(
      shown,
      range(count ?? 6).map((place) => die(dice[place] ?? 0)),
    );
  const done = () => dialog.finish(() => accept([...dice]));
  const add = (face) => {
    if (dice.length < (count ?? 6)) dice.push(face);
    redraw();
    if (dice.length === count) done();
  };
  const back = () => {
    dice.pop();
    redraw();
  };
  redraw();
  dialog.show(
    shown,
    box("pad", faces(add)),
    box("row", key("⌫", back, { "aria-label": _("Delete") }), extra?.(dialog), !count && button(_("OK"), done, "main")),
  );
}

export function typePoints(title, accept) {
  const dialog = new Dialog(title);
  const shown = box("typed.figure");
  let digits = "";
  const change = (typed) => {
    digits = typed.slice(0, LONGEST_TOTAL);
    shown.textContent = digits && number(Number(digits));
  };
  const keys = [..."123456789", "00", "0"].map((more) => key(more, () => change(digits + more)));
  const back = key("⌫", () => change(digits.slice(0, -1)), { "aria-label": _("Delete") });
  const done = () => (digits ? dialog.finish(() => accept(Number(digits))) : dialog.close());
  dialog.show(shown, box("pad", keys, back), button(_("OK"), done, "main"));
}

export function typeName(title, name, accept) {
  const dialog = new Dialog(title);
  const field = el("input", { value: name, "aria-label": _("Name"), autocapitalize: "words", autocomplete: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    dialog.finish(() => accept(field.value));
  };
  dialog.show(el("form.row", { onsubmit }, field, el("button.main.fit", {}, _("OK"))));
  field.focus();
}

// Dice that can each be changed or taken away with a tap, and added to.
export function fixableDice(values, change, unsure = []) {
  const without = (place) => values.filter((_value, other) => other !== place);
  const fix = (place) =>
    pickFace(
      (face) => change(values.map((value, other) => (other === place ? face : value))),
      values.length > 1 && (() => change(without(place))),
    );
  const add = () => pickFace((face) => change([...values, face]));
  return box(
    "dice",
    values.map((value, place) => button(die(value), () => fix(place), unsure.includes(place) ? "unsure" : "")),
    values.length < 6 && button(die(0), add, "", { "aria-label": _("Add a die") }),
  );
}
