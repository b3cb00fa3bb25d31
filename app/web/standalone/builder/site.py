"""Puts the site together, and writes it to a folder."""

from __future__ import annotations

import base64
import hashlib
import io
import json
import re
from contextlib import suppress
from pathlib import Path

import polib
from PIL import Image

from app.storage import folders
from app.storage.files import write_whole
from app.text.language import CATALOGUES
from app.web import page_routes
from app.web.standalone.builder.licences import licence_page, own_licence
from app.web.standalone.builder.parts import PARTS, Files, SiteError, zipped
from app.web.standalone.builder.python_side import own_files, python_parts

FORMAT = 1
FOLDER = Path(__file__).parents[1]
LIST = "version.json"
SOURCE = "source.zip"
_FOR_CAMERA = r"parts/(opencv|onnxruntime|jpeg|reader|demo)|licences\.html|icon-512"  # fetched while the game is played
_NOT_STORED = (SOURCE, "service-worker.js", ".nojekyll")
_WEIGHTS = (".onnx", ".pt", ".safetensors", ".mp4", ".npz")
_ORT_PAGES = 16_384  # of 64 kB. It reserves 4 GB otherwise, which iOS has been reported to refuse (onnxruntime#22086)


def build(folder: Path, source: str = "") -> Files:
    """`source` is the address of the source code; without it the site carries a copy. Raises `SiteError`."""
    old = _site_in(folder)
    if not Path(__file__).is_file():
        raise SiteError("this program holds no source code to build the site from; install Titusen with pip")
    try:
        files = _files(source)
        for name in sorted(files, key=lambda name: name == LIST):  # the list last: it tells phones of the update
            write_whole(folder / name, files[name], private=False)
        for name in old - files.keys():
            (folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise SiteError(f"{error.filename or folder} cannot be written: {error.strerror}") from error
    return files


def _site_in(folder: Path) -> set[str]:
    """The files of an earlier build, which this one replaces. Nobody else's are written over."""
    if folder.exists() and not folder.is_dir():
        raise SiteError(f"{folder} is a file, not a folder")
    with suppress(OSError, ValueError, KeyError, TypeError):
        names = {*json.loads((folder / LIST).read_bytes())["files"], SOURCE}
        return {name for name in names if (folder / name).resolve().is_relative_to(folder.resolve())}
    if (folder / "index.html").exists() and not (folder / "standalone").is_dir():
        raise SiteError(f"{folder} holds another site; give a new or empty folder")
    return set()


def _files(source: str) -> Files:
    parts = {name: part.files() for name, part in PARTS.items()}
    files = {**_page(), **_icons(), ".nojekyll": b""}
    files |= {f"parts/{name}": data for name, data in (_programs(parts) | python_parts(parts["Pyodide"])).items()}
    files["parts/demo.mp4"] = (folders.BUNDLED / "demo.mp4").read_bytes()
    files["licences.html"] = licence_page(files["licences.html"].decode(), source or SOURCE, parts)
    if not source:
        code = {name: data for name, data in own_files().items() if not name.endswith(_WEIGHTS)}
        files[SOURCE] = zipped(code | {"LICENSE": own_licence()})
    listed = {
        name: {
            "sha256": hashlib.sha256(data).hexdigest(),
            "size": len(data),
            "later": bool(re.match(_FOR_CAMERA, name)),
        }
        for name, data in sorted(files.items())
        if name not in _NOT_STORED
    }
    version = hashlib.sha256(json.dumps(listed).encode()).hexdigest()[:8]
    files[LIST] = json.dumps({"format": FORMAT, "version": version, "files": listed}, indent=1).encode()
    return files


def _page() -> Files:
    """The server's page as it is, but started by the stand-alone one's script."""
    shared = dict(page_routes.files())
    index = shared.pop("index.html").replace('"/page/', '"page/')
    index = _edited(index, r'<link rel="icon"[^>]*>\n', "")
    index = _edited(index, r'<script type="module"[^>]*></script>\n', (FOLDER / "top/head.html").read_text("utf-8"))
    index = _edited(index, r'(?=<p id="trouble")', '<p id="unstored" role="alert"></p>')
    index = _edited(index, r"</body>", (FOLDER / "top/curtain.html").read_text("utf-8") + "</body>")
    files = {f"page/{name}": text.encode() for name, text in shared.items() if not name.endswith(".html")}
    for path in (*FOLDER.glob("page/*"), *FOLDER.glob("worker/*")):
        files[f"standalone/{path.parent.name}/{path.name}"] = path.read_bytes()
    files |= {path.name: path.read_bytes() for path in FOLDER.glob("top/*") if path.stem not in ("head", "curtain")}
    words = {
        path.parent.name: {entry.msgid: entry.msgstr for entry in polib.pofile(str(path))}
        for path in sorted(CATALOGUES.glob("*/standalone.po"))
    }
    files["standalone/page/catalogues.js"] = f"export default {json.dumps(words)};\n".encode()
    felt = json.loads((folders.BUNDLED / "theme.json").read_bytes())["colours"]["felt"]
    files["index.html"] = index.encode()
    return files | {name: files[name].replace(b"$felt", felt.encode()) for name in ("index.html", "manifest.json")}


def _icons() -> Files:
    icons = {}
    for side in (192, 512):
        with Image.open(folders.BUNDLED / "icon.png") as icon:
            icon.resize((side, side), Image.Resampling.LANCZOS).save(packed := io.BytesIO(), "PNG")
        icons[f"icon-{side}.png"] = packed.getvalue()
    return icons


def _programs(parts: dict[str, Files]) -> Files:
    """Each becomes a module, with its WebAssembly in a file of its own."""
    pyodide, runtime, jpeg = parts["Pyodide"], parts["onnxruntime-web"], parts["jpeg-js"]
    opencv = parts["OpenCV.js"]["dist/opencv.js"].decode()
    before, inlined, after = re.split(r'"data:application/octet-stream;base64,([^"]+)"', opencv)
    factory = (
        before[before.index("var cv = (function") :]
        + '"opencv.wasm"'
        + after[: after.rindex("if (typeof exports === 'object' &&")]
    )
    loader = runtime["dist/ort-wasm-simd-threaded.mjs"].decode()
    lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
    return {
        "pyodide.js": pyodide["pyodide.mjs"],
        "pyodide-lock.json": json.dumps(lock).encode(),
        "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "pyodide.asm.wasm": pyodide["pyodide.asm.wasm"],
        "opencv.js": f"{factory}\nexport default cv;\n".encode(),
        "opencv.wasm": base64.b64decode(inlined),
        "onnxruntime.js": _edited(loader, "maximum:65536,", f"maximum:{_ORT_PAGES},").encode(),
        "onnxruntime.wasm": runtime["dist/ort-wasm-simd-threaded.wasm"],
        "jpeg-encoder.js": jpeg["lib/encoder.js"] + b"\nexport default JPEGEncoder;\n",
        "jpeg-decoder.js": jpeg["lib/decoder.js"] + b"\nexport default decode;\n",
    }


def _edited(text: str, pattern: str, new: str) -> str:
    edited, count = re.subn(pattern, lambda found: new, text)
    assert count == 1, pattern
    return edited
