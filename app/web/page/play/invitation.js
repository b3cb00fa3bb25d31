// Where Titusen is waiting for a phone, the first to come is the camera. It is told why before it is turned on.

import { filming, startFilming } from "../camera.js";
import { box, button, byId, draw, remembered, text } from "../dom.js";
import { phone, state } from "../link.js";
import { _ } from "../words.js";

const READING_MS = 5000;

let timer = null; // while the invitation stands
let begun = false;

const wanted = () => state.view.camera.source === "phone" && ["", phone].includes(state.camera_phone);

function answer(film) {
  clearTimeout(timer);
  timer = null;
  if (film && wanted() && !filming()) startFilming(false);
  drawInvitation();
}

export function drawInvitation() {
  if (!begun && wanted()) {
    if (remembered("filming") === "yes") startFilming(false);
    else if (remembered("filming") !== "no") timer = setTimeout(() => answer(true), READING_MS);
  }
  begun = true;
  if (timer && (filming() || !wanted())) return answer(false);
  const decline = () => {
    remembered("filming", "no");
    answer(false);
  };
  byId("messages").classList.toggle("inviting", Boolean(timer));
  draw("invitation", Boolean(timer), () => timer && card(decline));
}

const card = (decline) =>
  box(
    "card.asks",
    text("", _("Titusen needs a camera to read the dice, so this phone is about to ask for its own.")),
    box(
      "row",
      button(_("Not this phone"), decline),
      button(_("Start the camera"), () => answer(true), "main"),
    ),
    text("muted", _("The pictures go only to Titusen, and not to the internet.")),
  );
