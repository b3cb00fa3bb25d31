from app.storage.records import HeadToHead, careers, family
from app.storage.store import Store
from scorer import read_game


def listings(home, *games):
    store = Store(home)
    for game in games:
        store.save(read_game(game.replace(" / ", "\n")), None)
    return store.listings()


def test_careers(home):
    found = listings(home, "players A, B / bust / turn 1000 / turn 10000 / bust", "players a / turn 2000 / bust / skip")
    first, _ = careers(record for listing in found for record in listing.records)
    assert (first.games, first.wins, first.best_turn, first.average_turn, first.bust_rate) == (1, 1, 10_000, 3000, 0.5)


def test_family_records(home):
    found = listings(
        home,
        "players Kari, Ola / turn 11000 / bust",
        "players Ola, kari, Per / turn 10000 / turn 10000 / bust",
        "players Ola, Kari / turn 1000 / turn 1500 / end",
        "players Per, Kari / turn 11000",
        "players Per / turn 10000",
    )
    records = family(found)
    assert [(p.name, p.games, p.wins, p.early_wins) for p in records.players] == [
        ("Kari", 3, 3, 1),
        ("Ola", 3, 1, 0),
        ("Per", 1, 0, 0),
    ]
    assert records.head_to_head == [
        HeadToHead(("Kari", "Ola"), 3, (3, 1)),
        HeadToHead(("Kari", "Per"), 1, (1, 0)),
        HeadToHead(("Ola", "Per"), 1, (1, 0)),
    ]
    assert (records.best_turn.name, records.best_turn.points, records.best_turn.game) == ("Kari", 11_000, found[-1])
    assert (records.finished, records.ended_early) == (4, 1)
    assert [listing.ended_early for listing in found] == [False, False, True, False, False]


def test_a_game_ended_in_its_last_round_is_marked(home):
    assert listings(home, "players A, B / turn 10000 / end")[0].ended_early


def test_a_handicap_is_in_the_total_and_in_no_turn(home):
    (record, _) = listings(home, "players A, B / handicap A, 2000 / turn 1000")[0].records
    assert (record.points, record.turns, record.best_turn, record.average_turn) == (3000, 1, 1000, 1000)


def test_no_games_make_no_records():
    assert (family([]).players, family([]).best_turn) == ([], None)
