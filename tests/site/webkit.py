"""The site in WebKitGTK, which is the engine of an iPhone's browsers, but not their build of it.

    micromamba create -p PREFIX -c conda-forge webkit2gtk4.1

Its driver gives only a private session, so a page of our own frames the site, and reports to the host.
"""

import json
import os
import signal
import subprocess
import tempfile

from tests.site.host import StaticHost
from tests.site.trials import READ_PHOTO

PATIENCE_S = 3600
_FRAME = b"""<!doctype html><iframe src="index.html?players=A,B" width="390" height="664"></iframe><script>
const frame = document.querySelector("iframe");
frame.onload = () => frame.contentDocument.head.append(
  Object.assign(frame.contentDocument.createElement("script"), { type: "module", src: "trial.js" }));
</script>"""
_TRIAL = """
const report = (found) => fetch(`report?${encodeURIComponent(JSON.stringify(found))}`);
const failures = () => localStorage.getItem("titusen failures");
try {
  while (!window.titusen) {
    if (document.querySelector("#curtain button")) throw new Error(failures());
    await new Promise((done) => setTimeout(done, 200));
  }
  const photos = [];
  for (const name of PHOTOS) photos.push(await (READ_PHOTO)(name));
  for (const move of MOVES) await titusen.move(move);
  const { totals, winners } = await titusen.game();
  report({ photos, totals, winners, failures: failures() });
} catch (error) {
  report({ error: String(error) });
}
""".replace("READ_PHOTO", READ_PHOTO)


def play_in_webkit(site, prefix, photos):
    """Reads the photos and begins a game; is killed; and ends the game with the site gone from the host."""
    host, names = StaticHost(site), [f"photo-{place}{path.suffix}" for place, path in enumerate(photos)]
    host.replaced = {name: path.read_bytes() for name, path in zip(names, photos, strict=True)} | {"trial.html": _FRAME}
    with tempfile.TemporaryDirectory() as home:
        first = _visit(host, prefix, home, names, ["throw 1 1 1 2 3 4", "keep 1 1 1", "bank", "turn 1200"])
        host.replaced |= {path.relative_to(site).as_posix(): None for path in site.rglob("*")}
        second = _visit(host, prefix, home, [], ["turn 9000", "bust"])
    host.stop()
    return first, second


def _visit(host, prefix, home, photos, moves):
    host.replaced["trial.js"] = (
        _TRIAL.replace("PHOTOS", json.dumps(photos)).replace("MOVES", json.dumps(moves)).encode()
    )
    folders = {f"XDG_{kind}_HOME": f"{home}/{kind}" for kind in ("DATA", "CACHE", "CONFIG")}
    command = ["xvfb-run", "-a", next(prefix.glob("libexec/webkit*/MiniBrowser")), f"{host.address}trial.html"]
    with subprocess.Popen(command, env=os.environ | folders, process_group=0, stderr=subprocess.DEVNULL) as browser:
        try:
            found = json.loads(host.reports.get(timeout=PATIENCE_S))
        finally:
            os.killpg(browser.pid, signal.SIGKILL)
    assert "error" not in found, found["error"]
    return found
