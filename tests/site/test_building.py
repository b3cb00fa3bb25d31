"""What can be known of the site without building it."""

import ast
import os
import re
import sys

import polib
import pytest

from app.text import language
from app.web.standalone.builder import python_side, site
from app.web.standalone.builder.parts import PARTS
from tests.support import dice_picture, titusen
from vision import Reader

FILES = python_side.titusen_files()
TREES = {name: ast.parse(data) for name, data in FILES.items() if name.endswith(".py")}
# Those that a browser never reaches: the networks run in onnxruntime, the page draws the sheet's picture, and only
# the window can keep a film.
UNREACHED = {
    *(("app/capture/filming.py", name) for name in ("CAP_FFMPEG", "VideoWriter", "error")),
    *(("app/views/printout/picture.py", name) for name in ("ImageDraw", "ImageFont")),
    ("vision/detect/backends.py", "dnn"),
    ("vision/sources/frames.py", "utils"),
}


def names_used(module):
    """Each as (file, name, the keywords that it is called with)."""
    for file, tree in TREES.items():
        keywords = {
            node.func: {each.arg for each in node.keywords} for node in ast.walk(tree) if isinstance(node, ast.Call)
        }
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == module:
                yield file, node.attr, keywords.get(node, set())
            elif isinstance(node, ast.ImportFrom) and node.module == module:
                yield from ((file, each.name, set()) for each in node.names)


def names_offered(module):
    """Each with its parameters."""
    offered = {}
    for node in TREES[f"{module}.py"].body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            own = [node] if isinstance(node, ast.FunctionDef) else node.body
            offered[node.name] = {arg.arg for each in own for arg in ast.walk(each) if isinstance(arg, ast.arg)}
        elif isinstance(node, ast.Assign):
            offered |= {name.id: set() for to in node.targets for name in ast.walk(to) if isinstance(name, ast.Name)}
    return offered


@pytest.mark.parametrize(
    ("module", "one_use"), [("cv2", "resize"), ("onnxruntime", "InferenceSession"), ("PIL", "Image")]
)
def test_a_stand_in_has_every_name_and_keyword_that_the_site_uses(module, one_use):
    used, offered = list(names_used(module)), names_offered(module)
    lacking = {(file, name) for file, name, keywords in used if name not in offered or keywords - offered[name]}
    assert one_use in {name for _file, name, _keywords in used}
    assert lacking <= UNREACHED, f"add these to app/web/standalone/stand_ins/{module}.py"


def test_the_site_uses_no_part_of_numpy_that_is_left_out():
    used = {name for _file, name, _keywords in names_used("np")}
    assert ("zeros" in used, used & set(python_side.NOT_IN_NUMPY)) == (True, set())


def test_what_a_module_imports_at_once_is_in_the_site():
    there = {name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for name in TREES}
    libraries = {"numpy", "bs4", "platformdirs", "polib", *sys.stdlib_module_names}
    for file, tree in TREES.items():
        for node in tree.body:
            names = [each.name for each in node.names] if isinstance(node, ast.Import) else []
            for name in [node.module] if isinstance(node, ast.ImportFrom) else names:
                assert name in there or name.split(".")[0] in libraries, (file, name)


def test_the_networks_in_the_site_are_enough_to_read_with_and_none_is_for_opencv_or_training(tmp_path):
    for name, data in (networks := python_side.networks()).items():
        (tmp_path / name.removeprefix("models/")).write_bytes(data)
    assert Reader(model=tmp_path).read(dice_picture()) == Reader().read(dice_picture())
    assert all(name.endswith("-int8.onnx") for name in networks)


def test_the_catalogue_has_every_text_and_no_others():
    scripts = "".join(path.read_text("utf-8") for path in (site.FOLDER / "page").glob("*.js"))
    entries = polib.pofile(str(language.CATALOGUES / "nb" / "standalone.po"))
    assert {entry.msgid for entry in entries} == set(re.findall(r'\b_\(\s*"([^"]+)"', scripts))
    for entry in entries:
        assert entry.msgstr
        assert set(re.findall(r"{\w+}", entry.msgid)) == set(re.findall(r"{\w+}", entry.msgstr))


def refusal(*arguments, **settings):
    done = titusen("site", *arguments, env=os.environ | settings)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    return done.stderr


def test_a_folder_that_holds_something_else_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "holds another site" in refusal(tmp_path)
    assert "not a folder" in refusal(tmp_path / "index.html")
    assert "https://" in refusal(tmp_path / "new", "--source", "here")
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.skipif(os.name == "nt", reason="its stand-in for npm is a shell script")
@pytest.mark.parametrize(
    ("script", "words"),
    [
        (None, "needs npm; install Node.js"),
        ("echo no network >&2; exit 1", "cannot be fetched, which needs the internet (no network)"),
        ("echo other > pyodide.tgz", "not the file that was pinned"),
    ],
)
def test_a_part_that_cannot_be_had_as_it_was_pinned_stops_the_build(tmp_path, home, script, words):
    (cached := home / "cache" / "site-parts" / PARTS["Pyodide"].sha256).parent.mkdir(parents=True)
    cached.write_text("damaged")
    if script:
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "npm").chmod(0o755)
    assert words in refusal(tmp_path / "site", PATH=str(tmp_path))
    assert not (tmp_path / "site").exists()
