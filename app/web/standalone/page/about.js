// Whether Titusen is on the phone, whether there is an update, and the way to the self-check and the licences.

import { Dialog } from "../../page/dialogs.js";
import { button, byId, el, text } from "../../page/dom.js";
import { cameraIsAwaited, installed, takeUpdate, whenInstallingChanges } from "./installing.js";
import { ROOT } from "./offline.js";
import { _ } from "./words.js";

const onHomeScreen = () => matchMedia("(display-mode: standalone)").matches;
const whereItIs = () =>
  installed.refused || cameraIsAwaited() || _("Titusen is on this phone, and works with no internet.");

// On the board, while there is more to fetch, and for the rest of that visit.
export function showInstalling() {
  if (installed.whole) return;
  const line = el("p.muted", { id: "installing", role: "status" });
  const draw = () => {
    line.textContent = `${whereItIs()} ${installed.whole && !onHomeScreen() ? _("Add it to the home screen from the browser's menu.") : ""}`;
  };
  byId("sheet").after(line);
  whenInstallingChanges(draw);
  draw();
}

export async function openAbout() {
  const kept = await navigator.storage?.persisted?.();
  const go = (page) => () => location.assign(new URL(page, ROOT));
  const { list, update } = installed;
  new Dialog(_("On this phone"), { large: true }).show(
    text("", whereItIs()),
    !onHomeScreen() && text("", _("Add it to the home screen from the browser's menu.")),
    !onHomeScreen() &&
      text(
        "muted",
        _(
          "On an iPhone it then has saved games of its own, and must be opened once with the internet. A backup moves your games there.",
        ),
      ),
    text(
      "",
      kept
        ? _("The browser has promised to keep your games.")
        : _("The browser may clear your games if it needs the room, so make a backup now and then."),
    ),
    update && text("", _("A new version is here. It takes over at the first start with no game in progress.")),
    update && button(_("Update now"), () => takeUpdate(update), "main"),
    button(_("Self-check"), go("check.html")),
    button(_("Source and licences"), go("licences.html")),
    list && text("muted", _("version {version}", { version: list.version })),
  );
}
