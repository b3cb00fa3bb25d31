"""Games and stores for the storage tests."""

import json
import random
import sqlite3
import zlib
from contextlib import closing
from functools import cache

from app.storage import summaries
from app.storage.database.tables import GameRow, Tables, connect_both
from app.storage.records import records_of
from app.storage.settings import Settings
from app.storage.store import Store
from app.storage.transfer.imports import import_files
from scorer import PRESETS, Game, Keep, Throw, Turn, read_game, write_game
from tests.support import play_casually

GAME = Game.start(["Å, B", "=1+1"], PRESETS["zilch"]).play(Turn(500), Throw((1, 1, 3, 4, 5, 6)), Keep((1,)))
EVENTFUL = read_game(
    """players "<b>Åse</b>", =Ola, Per
    rules opening = 0, piggyback = true, combinations = 222:1500
    handicap =Ola, 2000
    retire Per
    throw 2 2 2 3 4 6
    keep 2 2 2
    bank
    piggyback
    throw 1 3 4
    keep 1
    bank
    bust
    return Per
    target 5000
    turn 50
    turn 100
    end"""
)
FORMAT_1_FIELDS = ("name", "games", "wins", "points", "turns", "busts", "best_turn")


@cache
def sixty_games():
    """From a few moves, which share a page with other games, to some that fill three pages."""
    rng = random.Random(0)
    *_, long = play_casually(Game.start("ABCDEF"), rng)
    assert len(write_game(long)) > 2 * 4096
    lengths = [len(long.moves), 600, 300, *(rng.randrange(1, 120) for _ in range(9))] * 5
    return [Game.start([f"Åse {n}", *"BCDEF"]).play(*long.moves[:length]) for n, length in enumerate(lengths)]


def format_1_summary(game):
    return json.dumps([dict(zip(FORMAT_1_FIELDS, record, strict=False)) for record in records_of(game)])


def write_format_1(folder, games):
    """A store as the first release lays it out."""
    folder.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / "games.sqlite3")) as db, db:
        db.executescript(
            """CREATE TABLE games (id TEXT PRIMARY KEY, revision INTEGER NOT NULL, changed REAL NOT NULL,
                finished INTEGER NOT NULL, records TEXT NOT NULL, written TEXT NOT NULL);
            CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
            INSERT INTO settings VALUES ('language', '"nb"');
            PRAGMA user_version = 1;"""
        )
        distinct = {id(game): game for game in games}
        columns = {key: (game.state.over, format_1_summary(game), write_game(game)) for key, game in distinct.items()}
        for number, game in enumerate(games):
            game_id = random.Random(number).randbytes(16).hex()
            row = (game_id, 1.7e9 + number / 3, *columns[id(game)])
            db.execute("INSERT INTO games VALUES (?, 7, ?, ?, ?, ?)", row)


def write_format_2(folder, games):
    """A store as the second release lays it out."""
    write_format_1(folder, games)
    with closing(sqlite3.connect(folder / "games.sqlite3")) as db, db:
        db.executescript(
            """ALTER TABLE games ADD COLUMN deleted REAL;
            ALTER TABLE games ADD COLUMN note TEXT;
            CREATE INDEX games_in_order ON games (deleted, changed, id, finished, records);
            PRAGMA user_version = 2;"""
        )
        for rowid, game in enumerate(games, start=1):
            summary = summaries.pack(records_of(game))
            checked = f"{zlib.crc32(summary.encode()):08x}{summary}"
            db.execute("UPDATE games SET records = ? WHERE rowid = ?", (checked, rowid))
    (folder / "spare-settings.json").write_text(json.dumps({"language": '"nb"'}))


def texts(folder):
    return {game_id: written for game_id, *_, written in Store(folder).texts()}


def saved_games(folder):
    store = Store(folder)
    return [store.load(listing.id)[0] for listing in store.listings()]


def take(folder, *paths):
    return import_files(Settings.load(Store(folder)), paths)


def sql(folder, statement, *values):
    """Change the games as Titusen itself would: in both files, and with their checksums."""
    store = Store(folder)
    with closing(connect_both(store.path, store.copy_path)) as db:
        db.execute(statement, values)
        for row in db.execute("SELECT * FROM main.games").fetchall():
            Tables(db).put_game(GameRow(*row[:-1]))


def raw_sql(path, statement, *values):
    """On one file, behind Titusen's back."""
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()
