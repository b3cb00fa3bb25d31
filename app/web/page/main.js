import { beOnlyACamera, drawLens } from "./camera.js";
import { drawAwake } from "./device/awake.js";
import "./device/contact.js";
import "./device/double-taps.js";
import { chosenLanguage, whenLanguageIsChosen } from "./device/language.js";
import { byId, sleep } from "./dom.js";
import "./forms/abilities.js";
import { openForm, showFormAgain } from "./forms/forms.js";
import { ask, follow, lookAgain, sender, showTrouble, state } from "./link.js";
import { drawBoard } from "./play/board.js";
import { drawInvitation } from "./play/invitation.js";
import "./play/keyboard.js";
import { markEvents } from "./play/moments.js";
import { drawSheet } from "./play/sheet.js";
import { _, useWords } from "./words.js";

async function loadWords() {
  for (;;) {
    try {
      const answer = await ask("/words", { query: { language: chosenLanguage() } });
      useWords(answer.words, answer.language);
      sender.language = answer.language;
      drawAwake();
      return answer;
    } catch (error) {
      showTrouble(error.message);
      await sleep(1000);
    }
  }
}

let drawnFor = "";

function onNews() {
  byId("menu").hidden = false;
  byId("menu").setAttribute("aria-label", _("Menu"));
  drawBoard();
  drawSheet();
  drawLens();
  drawInvitation();
  markEvents();
  const news = `${state.stamp} ${state.view.language}`;
  if (news !== drawnFor) showFormAgain();
  drawnFor = news;
}

whenLanguageIsChosen(async () => {
  await loadWords();
  await lookAgain();
  showFormAgain();
});
byId("menu").addEventListener("click", () => openForm("menu"));
loadWords().then(({ remote }) => {
  showTrouble("");
  if (remote) return follow(onNews);
  byId("situation").textContent = _("Titusen needs a camera to read the dice. Point this phone at the table.");
  return beOnlyACamera();
});
