"""The arguments, and turning a user's mistake into one plain message."""

from __future__ import annotations

import argparse
import errno
import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from scorer.errors import ScorerError

_SOURCE = "a camera number, a video file, a stream address or 'phone'"
_PLAYERS = "start a game, unless these players have one unfinished"
_PACKAGES = {"libGL": "libgl1", "libglib": "libglib2.0-0", "libgthread": "libglib2.0-0", "libxcb": "libxcb1"}


class Mistake(Exception):
    """Something for the user to put right."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Mistake(f"{message} (see '{self.prog} --help')")


def _host_and_port(text: str) -> tuple[str, int]:
    host, colon, port = text.rpartition(":")
    if not (colon and port.isdecimal() and int(port) < 65536):
        raise argparse.ArgumentTypeError(f"'{text}' is not HOST:PORT, such as 0.0.0.0:8443")
    return host.strip("[]") or "0.0.0.0", int(port)


def _model(folder: str) -> str:
    from vision import BadModel, Reader

    try:
        Reader(model=os.path.expanduser(folder))
    except BadModel as error:
        raise Mistake(error) from error
    return os.path.expanduser(folder)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="titusen", description="Keeps the score of the dice game 10 000, by camera or by hand.")
    commands = parser.add_subparsers(title="commands (with none, the app opens)", metavar="COMMAND")

    def command(name: str, module: str, summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.set_defaults(run=(module, name))
        if name not in ("demo", "serve"):
            sub.add_argument("--json", action="store_true", help="print JSON and nothing else")
        return sub

    parser.set_defaults(run=("window", "play"), rules=None, listen=None, rotate=None, model=None)
    parser.add_argument("--camera", metavar="SOURCE", help=_SOURCE)
    parser.add_argument("--players", metavar="A,B", help=_PLAYERS)
    command("demo", "window", "open the app on a rendered film of a game")
    serve = command("serve", "serve", "run the game with no window, for phones alone")
    serve.add_argument("--camera", default=argparse.SUPPRESS, metavar="SOURCE", help=f"{_SOURCE} (the default)")
    serve.add_argument("--players", default=argparse.SUPPRESS, metavar="A,B", help=_PLAYERS)
    serve.add_argument("--new-code", action="store_true", help="shut out the phones that have the old code")
    games = command("games", "games", "list, export or import the saved games")
    games.add_argument("--export", type=Path, metavar="DIR", help="write each game to a file of its own")
    games.add_argument(
        "--import",
        dest="imports",
        type=Path,
        nargs="+",
        action="extend",
        metavar="FILE",
        help="add written games, sheets, backups or folders of them",
    )
    games.add_argument(
        "--backup",
        type=Path,
        metavar="FILE",
        help="write every game and the settings to one file; --import restores it",
    )
    games.add_argument("--spreadsheet", type=Path, metavar="FILE", help="write every game's results to one CSV file")
    games.add_argument("--filming", choices=("on", "off"), help="keep a film of each game on this machine, or stop")
    games.add_argument("--films", type=Path, metavar="DIR", help="write each kept film, with its sheet beside it")
    read = command("read", "reading", "read the dice in photos")
    read.add_argument("photos", nargs="+", metavar="PHOTO")
    read.add_argument("--annotate", type=Path, metavar="DIR", help="write copies with the dice marked")
    watch = command("watch", "watching", "print each throw as it comes to rest")
    follow = command("follow", "following", "follow a whole game, and print its sheet")
    follow.add_argument("--players", metavar="A,B", required=True)
    follow.add_argument(
        "--record", type=Path, metavar="FILE", help="write the evidence to a .jsonl file to follow again"
    )
    advise = command("advise", "scoring", "rank the keeps of one throw")
    advise.add_argument("dice", nargs="+", metavar="DIE")
    advise.add_argument("--turn", default="0", metavar="N", help="the points already set aside in this turn")
    advise.add_argument("--alike", metavar="DICE", help="three or more alike set aside, which dice add to with extend")
    advise.add_argument("--scores", metavar="A,B", help="all totals in seat order; 0 has not opened, 0+ has")
    advise.add_argument("--seat", type=int, metavar="K", help="whose throw this is, from 1 (default: 1)")
    replay = command("replay", "scoring", "play a written game, and print its sheet")
    replay.add_argument("file", type=Path, metavar="FILE")
    site = command("site", "site", "build all of Titusen as a static site, for a phone's browser")
    site.add_argument("folder", type=Path, metavar="DIR")
    site.add_argument("--source", metavar="URL", help="link to the source code there, in place of a copy in the site")
    for sub in (watch, follow):
        sub.add_argument("source", metavar="SOURCE", help=_SOURCE)
    # SUPPRESS, so that a command's default does not undo the same flag given before the command.
    for sub in (parser, serve, watch, follow):
        sub.add_argument(
            "--listen",
            type=_host_and_port,
            default=argparse.SUPPRESS,
            metavar="HOST:PORT",
            help="where to serve the phone's page",
        )
    for sub in (parser, serve, read, watch, follow):
        sub.add_argument(
            "--rotate",
            type=int,
            choices=(0, 90, 180, 270),
            default=argparse.SUPPRESS,
            help="turn the picture clockwise",
        )
        sub.add_argument(
            "--model", type=_model, default=argparse.SUPPRESS, metavar="DIR", help="read with a reader that you trained"
        )
    for sub in (parser, serve, follow, advise, replay):
        sub.add_argument(
            "--rules", default=argparse.SUPPRESS, metavar="R", help="standard, short, farkle, zilch or a TOML file"
        )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, and give its exit status."""
    # Before OpenCV is imported, or opening a webcam on Windows takes many seconds.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    words = list(sys.argv[1:] if arguments is None else arguments)
    if "--scores" in words[:-1]:  # a first score below zero would be taken for a flag
        at = words.index("--scores")
        words[at : at + 2] = ["=".join(words[at : at + 2])]
    try:
        return _run(words)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 0
    finally:
        _flush_or_drop()


def _run(words: list[str]) -> int:
    try:
        options = _parser().parse_args(words)
        module, name = options.run
        return int(getattr(import_module(f"app.cli.{module}"), name)(options) or 0)
    except (Mistake, ScorerError) as error:
        warn(error)
    except ImportError as error:
        if not (library := re.search(r"(lib[\w+-]+?)(-[\d.]+)?\.so[.\d]*", str(error))):
            raise
        package = _PACKAGES.get(library[1])
        warn(
            f"the system library {library[0]} is missing"
            + (f"; on Debian or Ubuntu: sudo apt install {package}" if package else "")
        )
    return 2


def _flush_or_drop() -> None:
    """Output that nobody reads any more would fail Python's own last flush, and the exit status would be 120."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError as error:
            if error.errno not in (errno.EPIPE, errno.EIO, errno.EINVAL):  # a pipe, a terminal, a pipe on Windows
                raise
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def warn(message: object) -> None:
    with suppress(OSError):  # with nobody to tell, the exit status must still say it
        print(f"titusen: {printable(str(message))}", file=sys.stderr, flush=True)


def printable(text: str) -> str:
    """A terminal would obey the escape codes in a file's name or text, and reorder a line at a direction mark."""
    return re.sub(r"[\0-\t\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", lambda code: ascii(code[0])[1:-1], text)
