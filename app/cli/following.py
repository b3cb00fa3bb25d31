"""`follow`."""

from __future__ import annotations

import re
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from app.cli.main import Mistake, warn
from app.cli.sheet import print_sheet
from app.cli.watching import camera_page, opened, run_to_end
from app.following.follower import Follower
from app.following.questions.prompts import Kind, Prompt
from app.following.replay import SUFFIX, BadRecording, replay
from app.play.commands import DismissNotice, UseModel
from app.play.runtime import Runtime
from app.storage import folders
from app.storage.files import load_rules, read_text
from app.storage.recordings import LARGEST_RECORDING
from app.storage.settings import Settings
from app.storage.store import Store
from scorer.editing.mending import with_lines
from scorer.errors import ScorerError
from scorer.game import Game
from scorer.notation.lines import read_players
from scorer.rules import STANDARD, Rules


def follow(options: Namespace) -> None:
    players, rules = read_players(options.players), load_rules(options.rules) if options.rules else None
    if not options.source.lower().endswith(SUFFIX):
        _follow_pictures(Game.start(players, rules or STANDARD), options)
    elif options.record:
        raise Mistake(f"{options.source} is a recording already; leave --record out")
    else:
        follower = _replayed(Path(options.source), players, rules)
        follower.end()
        _report(follower, options.json)


def _follow_pictures(game: Game, options: Namespace) -> None:
    settings = Settings(Store(folders.data()), language="en", rotation=options.rotate or 0)
    with (
        opened(options) as source,
        closing(_Recorder(options.record)) as recorder,
        Runtime(settings, attended=False) as runtime,
    ):
        runtime.open_game(game, record=recorder.write)
        runtime.apply(UseModel(options.model or "", remember=False))
        server = camera_page(runtime, options)
        loop = runtime.open_camera(options.source, source)
        try:
            run_to_end(loop, source, server, lambda: _pass_notices_on(runtime))
        finally:  # what was followed before a source broke is not lost
            _report(runtime.finish(), options.json)
    if recorder.failure:
        raise recorder.failure


def _pass_notices_on(runtime: Runtime) -> None:
    for text in runtime.view().notices:
        warn(text)
        runtime.apply(DismissNotice(text))


class _Recorder:
    def __init__(self, path: Path | None) -> None:
        self.failure: Mistake | None = None
        self._path = path
        if path and path.suffix.lower() != SUFFIX:  # which also keeps it off the film, and lets `follow` know it
            raise Mistake(f"--record {path}: the name of a recording must end in {SUFFIX}")
        try:
            self._file = path.open("w", encoding="utf-8", newline="\n", buffering=1) if path else None
        except OSError as error:
            raise self._cannot_write(error) from error

    def write(self, line: str) -> None:
        """A disk that fills up ends the recording, and not the game."""
        if self._file and not self.failure:
            try:
                self._file.write(line + "\n")
            except OSError as error:
                self.failure = self._cannot_write(error)

    def close(self) -> None:
        if self._file:
            with suppress(OSError):  # every line was flushed as it came
                self._file.close()

    def _cannot_write(self, error: OSError) -> Mistake:
        return Mistake(f"the recording cannot be written to {self._path}: {error.strerror}")


def _replayed(path: Path, players: tuple[str, ...], rules: Rules | None) -> Follower:
    def start(recorded: Game) -> Game:
        if players in (recorded.first_players, tuple(recorded.players)) and rules in (None, recorded.first_rules):
            return recorded
        return with_lines(Game.start(players, rules or recorded.first_rules, recorded.first_seat), recorded.lines)

    try:
        return replay(re.split(r"\r\n?|\n", read_text(path, LARGEST_RECORDING)), start)
    except (BadRecording, ScorerError) as error:
        raise Mistake(f"{path}: {error}") from error


def _report(follower: Follower, as_json: bool) -> None:
    slow = [prompt for prompt in follower.assumptions if prompt.kind is Kind.TOO_SLOW]
    questions = [*follower.questions, *slow[:1]]
    found = {"questions": questions, "settled": follower.settled, "assumptions": follower.assumptions}
    print_sheet(follower.game, as_json, **{name: _listed(prompts) for name, prompts in found.items()})
    for prompt in [] if as_json else questions:
        print(f"Not settled at {prompt.time:.1f} s: {prompt.text}")


def _listed(prompts: Sequence[Prompt]) -> list[dict[str, object]]:
    return [
        {"time": round(prompt.time, 2), "kind": prompt.kind.value, "text": prompt.text, "values": prompt.dice}
        for prompt in prompts
    ]
