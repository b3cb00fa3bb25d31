// Starts the stand-alone page. This script must load in old browsers too, so that it can say what they lack.

import { dropCurtain, showProgress } from "./curtain.js";
import { noteFailure } from "./failures.js";
import { lacksToPlay, tooOld } from "./needs.js";
import { _, language } from "./words.js";

addEventListener("error", (event) => noteFailure(event.message));
addEventListener("unhandledrejection", (event) => noteFailure(event.reason));
document.documentElement.lang = language();
showProgress(_("Starting…"));
if (lacksToPlay().length) dropCurtain(tooOld(lacksToPlay()));
else
  import("./session.js")
    .then((session) => session.open())
    .catch((error) => {
      noteFailure(`loading: ${error}`);
      dropCurtain(
        _("Titusen could not be fetched. The first start needs the internet. ({reason})", { reason: error.message }),
      );
    });
