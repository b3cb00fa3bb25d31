// After a week Chrome forgets that it was told to proceed, and a page that is open can then never connect again. That
// cannot be told from a computer that is asleep, where loading anew would only lose the board, so the player chooses.

import { box, button, byId, put, text } from "../dom.js";
import { _ } from "../words.js";

const PATIENCE_MS = 15000;

let timer = null;

function offer() {
  const why = _("If Titusen is running, the browser may need to be told to proceed again.");
  put(
    byId("reload"),
    box(
      "row",
      text("", why),
      button(_("Load the page again"), () => location.reload(), "main"),
    ),
  );
}

new MutationObserver(() => {
  if (byId("trouble").textContent) timer ??= setTimeout(offer, PATIENCE_MS);
  else {
    clearTimeout(timer);
    timer = null;
    put(byId("reload"));
  }
}).observe(byId("trouble"), { childList: true });
