// What the page does by itself when a form's button asks for it.

import { filming, startFilming, stopFilming } from "../camera.js";
import { chooseLanguage, hasOwnLanguage } from "../device/language.js";
import { calling, setCalling } from "../device/voice.js";
import { dialogInFront } from "../dialogs.js";
import { byId } from "../dom.js";
import { ask, state } from "../link.js";
import { takePhoto } from "../photo.js";
import { openSheet } from "../play/sheet.js";
import { showCode } from "./code.js";
import { closeForms, offerAbility, openForm } from "./forms.js";

const RESTORING_MS = 120000;

offerAbility("language", chooseLanguage, hasOwnLanguage);
offerAbility("speech", () => setCalling(!calling(), state.view.game?.headline ?? "Titusen"), calling);
offerAbility("filming", () => (filming() ? stopFilming() : void startFilming(true)), filming);
offerAbility("photo", takePhoto);
offerAbility("phones", showCode);
offerAbility("restore", () => byId("backup").click());
offerAbility("sheet", () => {
  closeForms();
  openSheet();
});
offerAbility("keyboard", null, () => matchMedia("(any-pointer: fine)").matches || undefined);

byId("backup").addEventListener("change", ({ target }) => {
  const [file] = target.files;
  const restore = async () => {
    const told = await ask("/restore", { body: file, query: { name: file.name }, patience: RESTORING_MS });
    await openForm(told.name, told.args);
  };
  target.value = "";
  if (file) dialogInFront()?.attempt(restore);
});
