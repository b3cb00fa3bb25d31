// An element for each part of a form. `holder` is the dialog's own: its `tap`, its `keypad`, and its field.

import { box, button, diceToTap, el, withDice } from "../dom.js";
import { pictureOf } from "../link.js";
import { _ } from "../words.js";
import { aimingCheck } from "./aim.js";
import { graphOf } from "./graph.js";
import { sheetOf } from "./score-sheet.js";

const TONES = { question: "open" };

const words = ({ dice }, sentence) => (dice ? withDice(sentence) : sentence);
const detailOf = ({ detail }) => detail && el("span.muted.detail", {}, withDice(detail));

const DRAWERS = {
  FormText: (part) =>
    el(
      `${part.look === "heading" ? "h3" : "p"}.${part.look === "remark" ? "muted" : ""}.${TONES[part.tone] ?? part.tone}`,
      {},
      words(part, part.text),
    ),
  FormButton: (part, holder) =>
    button(
      [el("span.label", {}, words(part, part.label)), detailOf(part)],
      () => holder.tap(part),
      `${part.look}.${part.narrow ? "fit" : ""}.${part.detail ? "tall" : ""}`,
      { "aria-label": part.described || null, "aria-pressed": part.look === "chosen" ? "true" : null },
    ),
  FormSwitch: (part, holder) =>
    button([el("span.label", {}, part.label), detailOf(part)], () => holder.tap(part), "tall.switch", {
      role: "switch",
      "aria-checked": String(part.on),
    }),
  FormRow: ({ parts, columns }, holder) =>
    el(columns ? "div.grid" : "div.row", { "--columns": columns }, partsOf(parts, holder)),
  FormCard: ({ parts, tone }, holder) => box(tone ? "card.asks" : "card", partsOf(parts, holder)),
  FormField: ({ label }, holder) => {
    holder.field.placeholder = label;
    holder.field.setAttribute("aria-label", label);
    return holder.fieldsPlace;
  },
  FormKeypad: ({ keypad }, holder) => holder.keypad(keypad),
  FormDice: ({ dice, taps, unsure, lost }, holder) =>
    diceToTap(dice, (place) => holder.tap({ tap: taps[place] }), { unsure, lost, mayAdd: taps.length > dice.length }),
  FormPicture: (part, holder) =>
    part.tap === null
      ? pictureOf({ name: part.name }, { class: "enlarged" })
      : button(pictureOf({ name: part.name }), () => holder.tap(part), "picture", {
          "aria-label": _("Show the picture larger"),
        }),
  FormTable: (part) => {
    const row = ([first, ...rest]) =>
      el(
        "tr",
        {},
        el("th", { scope: "row" }, words(part, first)),
        rest.map((cell) => el("td", {}, cell)),
      );
    const titles = part.titles.map((title) => (title ? el("th", { scope: "col" }, title) : el("td")));
    return el("table.figures", {}, titles.length > 0 && el("tr.muted", {}, titles), part.rows.map(row));
  },
  FormGraph: ({ graph }) => graphOf(graph),
  FormSheet: ({ game }) => sheetOf(game),
  FormAim: aimingCheck,
};

export const partsOf = (parts, holder) => parts.map((part) => DRAWERS[part.kind](part, holder));
