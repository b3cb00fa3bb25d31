// The code that lets the next phone in.

import { Dialog, keepAddress } from "../dialogs.js";
import { box, button, el, text } from "../dom.js";
import { ask, newCode } from "../link.js";
import { _ } from "../words.js";

export async function showCode() {
  const first = await ask("/code");
  const dialog = new Dialog(_("Phones"), { large: true });
  const renew = () => {
    const sure = new Dialog(_("New code")).withCancel();
    const accept = async () => {
      show(await newCode(), 0);
      keepAddress();
    };
    sure.show(text("", _("Every other phone must then scan again.")));
    sure.foot.append(button(_("Make a new code"), () => sure.finish(accept), "main"));
  };
  const show = (code, place) =>
    dialog.show(
      el("h3", {}, _("Scan the code with another phone")),
      el("img.code", { src: code.codes[place].picture, alt: _("QR code") }),
      text("muted", code.codes[place].address),
      code.help.map((line) => text("", line)),
      box(
        "row",
        code.codes.length > 1 && button(_("Try another network"), () => show(code, (place + 1) % code.codes.length)),
        button(_("New code"), renew),
      ),
    );
  show(first, 0);
}
