import json
from pathlib import Path

import pytest

from scorer import (
    PRESETS,
    BadWrittenGame,
    Game,
    Join,
    Keep,
    Rename,
    Reseat,
    Retire,
    Rules,
    ScorerError,
    Skip,
    Turn,
    read_game,
    write_game,
)
from scorer.notation.lines import UndoLine, read_line, read_players

SAMPLES = Path(__file__).parent / "samples"
NORWEGIAN = """Spillere A og B
kast 1 1 3 4 5 6
legg til side 1 1 5
kast 3 3 3
Legg  til side: 3 3 3
KAST 2 2 4 4 6 6
behold 2 2 4 4 6 6
noter
kast 2 2 3 3 4 6
omgang 350
bom
angre
"""
GAME = """players A, B
throw 1 1 3 4 5 6
keep 1 1 5
throw 3 3 3
keep 3 3 3
throw 2 2 4 4 6 6
keep 2 2 4 4 6 6
bank
throw 2 2 3 3 4 6   # a bust ends the turn by itself
turn 350
bust
undo
"""


@pytest.mark.parametrize(
    "text",
    [
        GAME,
        NORWEGIAN,
        "\ufeff" + GAME.replace("\n", "\r\n\r\n"),
        *(GAME.replace("\n", end) for end in "\r\v\f\x85\u2028\u2029"),
        "Hytta, påsken 2024\n=====\n\n" + GAME,
        *(f"{title}\n{GAME}" for title in ("End of summer", "Kast på hytta 2024")),
        GAME.replace("players ", "players: = "),
        GAME.replace("players ", "players = ").replace("turn ", "turn="),
        GAME.replace("players A, B", "Spillere \N{EN DASH} A, B,  #hytta"),
        GAME.replace("players A, B", "players\tA\t\tB\t# hytta, påska og sommeren"),
        "format 3\n" + GAME.replace("A, B", "A and B"),
        "".join(f"{line.replace(', ', ' ').replace(' ', ';', 2)};;\n;;\n" for line in GAME.splitlines()),
        GAME.upper(),
        GAME.replace("1 1 3 4 5 6", "1-1-3,4, 5\N{EN DASH}6").replace("3 3 3", "333"),
        GAME.replace(" ", "\u00a0"),
        GAME.replace("throw ", "\tThrow: "),
    ],
)
def test_the_same_game_however_it_is_typed(text):
    game = read_game(text)
    assert (game.players, game.turns, game.seat) == (["A", "B"], [[2050, 350], [0]], 2)


@pytest.mark.parametrize(
    "name", ["A, B", "=1+1", "[b]", "<i>", "#1", 'say "hi"', "Blåbær", "x;y", "“q”", "{0}", "2", "undo"]
)
def test_everything_in_a_game_is_written_and_read_back(name):
    moves = [Turn(500), Join("new, one"), Reseat(name, 3), Skip(), Rename("Z", name + "!"), Retire(name)]
    game = Game.start([name, "Z"], PRESETS["zilch"]).play(*moves)
    assert read_game(write_game(game)) == game


@pytest.mark.parametrize(
    "line",
    [
        "“short”,",
        "preset = „short“ finish = \u2018equal turns\u2019",
        "short",
        "opening=500 target=5000",
        "opening: 500, target 5 000",
        "Åpning = 500 mål = 5000",
        "Opening = 500, target = 5 000",
        "standard; opening=500, target=5,000",
    ],
)
def test_a_rules_line(line):
    assert (
        read_game(f"rules {line}\nplayers A").rules == read_game(f"players A\nrules {line}").rules == PRESETS["short"]
    )


def test_given_rules_replace_the_written_ones():
    assert read_game("players A\nrules short", Rules(opening=0)).rules == Rules(opening=0)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no game here"),
        ("turn 1000", "line 1: name the players"),
        ("players A, a", "line 1: two players"),
        ("players A,,B", "cannot be empty"),
        ('players "A', "quote"),
        ("players A\n\nthrow 1 2 3 4 5 7", "line 3: a die shows 1 to 6, not 7"),
        ("players A\nturn 1025", "line 2: .* multiple of 50"),
        ("players A\nturn 10 50", "not a number"),
        ("players A\nturn 500", "line 2: 500 is 500 short of the opening"),
        ("players A\nbank 500", "nothing follows"),
        ("players A\nroll 1", "'roll' is not a move"),
        ("players A\nundo", "no move to undo"),
        ("players A\nbust\nrules short", "before its first move"),
        ("players A\nrules openning = 500", "nearest is 'opening'"),
        ("players A\nretire B", "nobody in this game"),
        ("players A\njoin Åse og Bjørn", "one name or several"),
        ("players A\nhandicap A", "handicap A, 2000"),
        ("players A\nrules combinations = 1117:500", "line 2: .* the nearest is '1116'"),
        ('format 1\nplayers A\njoin "B\nturn 50', "line 3: a quoted name"),
        ("players " + "A og " * 5000, "at most 20000 characters"),
        ("players A\nrules short, please", "no preset 'please'"),
        ("players A\nbust\nrules short", "later change is written 'new rules'"),
        ("players A, B\nbust\nstart B", "before the first move"),
        ("players A, B\nstart C", "nobody in this game is called C"),
        ("players A\nnew rules", "no rule is changed"),
        ("players A\nnew rules dice = 4", "neither 5 nor 6"),
        ("players A\nturn 1000+", "not a number"),
        ("players A\nturn 1000-350", "not a number"),
        ("players A\nturn -500+100", "not a number"),
        *((f"players A\nturn{gap}50{gap}300", "not a number") for gap in ("\t", "  ", ", ", ";")),
        ("players A\nturn 0 350", "not a number"),
        ("players A\nturn - 500", "not a number"),
        ("players A\nturn 1000\nmend A, 1, 50, 300", "write this as in"),
        ("players A\nhandicap\tA\t2\t500", "write this as in"),
        *((f"players Ann, {name}, Cy", "quote the name") for name in ("Player #2", "Player # 2", "C#", "Team #one")),
        ("players A\njoin Player #2", "quote the name"),
        *((f"{title}\nplayers A", "if these are house rules") for title in ("Husregler: kort", "opening = 0", "Zilch")),
        ("players A\nopening = 500", "if these are house rules"),
        *((f"{move}\nplayers A", "name the players first") for move in ("turn 1OOO", "join B")),
        ("Opening: 500\nplayers A", "if these are house rules"),
        ("format 4\nplayers A", "newer Titusen"),
    ],
)
def test_mistakes_name_their_line_and_cause(text, words):
    with pytest.raises(BadWrittenGame, match=words):
        read_game(text)


@pytest.mark.parametrize(
    ("line", "players"),
    [
        ("Åse og Bjørn", ["Åse", "Bjørn"]),
        ("Åse Marie OG Bjørn and Per & Liv", ["Åse Marie", "Bjørn", "Per", "Liv"]),
        ("\tÅse\t\tBjørn\t\t", ["Åse", "Bjørn"]),
        ("Åse, Bjørn og Per", ["Åse", "Bjørn", "Per"]),
        ("Ann, Bob, and Cy", ["Ann", "Bob", "Cy"]),
        ("Ann,Bob,and Cy,", ["Ann", "Bob", "Cy"]),
        ('Åse, "Bjørn og Per"', ["Åse", "Bjørn og Per"]),
        ('Åse, "B, the elder" & “Per”', ["Åse", "B, the elder", "Per"]),
        ("Åse og Bjørn, Per og Kari", ["Åse og Bjørn", "Per og Kari"]),
        ("Åse og Bjørn, Per, og Kari", ["Åse og Bjørn", "Per", "Kari"]),
        ('„A, B“, ”C, D”, »E, F«, “G, H"', ["A, B", "C, D", "E, F", "G, H"]),
        ("\u2018O\u2019Neil, Jr\u2019, \u201aA, B\u2018, 'C, D'", ["O\u2019Neil, Jr", "A, B", "C, D"]),
        ("'t Hart, Ola «Kongen» Dahl", ["'t Hart", "Ola «Kongen» Dahl"]),
        ('["Ann", "Bob"]', ["Ann", "Bob"]),
        ("A; B;;", ["A", "B"]),
        ('"Åse og Bjørn"', ["Åse og Bjørn"]),
        ("«Åse og Bjørn» og Per", ["Åse og Bjørn", "Per"]),
        ('"A, B"\tC', ["A, B", "C"]),
        ("Åse og Bjørn, Per\tOla", ["Åse og Bjørn", "Per Ola"]),
        ("Åse og Bjørn; Per", ["Åse og Bjørn", "Per"]),
        ("Bogdan Anders", ["Bogdan Anders"]),
        ("\ufeffKari\u00a0og\u00a0Ola\r\n", ["Kari", "Ola"]),
    ],
)
def test_names_are_split_as_people_mean_them(line, players):
    assert read_game(f"players {line}").players == list(read_players(line)) == players


def test_after_the_players_flag_a_hash_is_part_of_a_name():
    assert read_players("Ann, Player #2, Cy") == read_players("Ann\nPlayer #2\nCy\n") == ("Ann", "Player #2", "Cy")


def test_a_line_break_of_any_kind_in_a_name_that_the_first_release_stored():
    assert read_game('format 1\nplayers A\njoin "Kari\u2028Dahl\v"\nturn 1000\n').players == ["A", "Kari Dahl"]


@pytest.mark.parametrize("text", ["format 1\nplayers Åse og Bjørn", "players Åse\tog Bjørn\n FORMAT: 2"])
def test_a_text_of_format_1_or_2_is_never_split(text):
    assert read_game(text).players == ["Åse og Bjørn"]


@pytest.mark.parametrize("sample", json.loads((SAMPLES / "format-1.json").read_text()), ids=lambda s: s["about"])
def test_what_the_first_release_stored_opens_whole(sample):
    """Each sample is a game that Titusen 0.1.0 played and wrote, with the sheet that it showed."""
    game = read_game(sample["text"])
    assert (game.turns, game.seat) == (sample["turns"], sample["seat"])
    for now, then in zip(game.players, sample["players"], strict=True):
        assert now.rstrip(" 23") == then.replace("\ufeff", "")
    assert write_game(game).startswith("format 1\n")


def test_a_number_is_added_only_to_a_name_that_needs_one():
    game = read_game('format 1\nplayers Kari, Olav\njoin "\ufeffKari"\njoin "\ufeffOla"\n')
    assert game.players == ["Kari", "Olav", "Kari 2", "Ola"]


@pytest.mark.parametrize("pasted", ["Kari\r\n", "\ufeffKari", " Ka\ufeffri\u2028", "\tKari\x85"])
def test_a_pasted_name_is_tidied_wherever_it_comes_in(pasted):
    for game in (Game.start([pasted]), Game.start("A").play(Join(pasted)), Game.start("A").play(Rename("A", pasted))):
        assert game.players[-1] == "Kari"
        assert write_game(game).endswith(" Kari\n")


def test_the_sample_of_format_2():
    text = (SAMPLES / "format-2.txt").read_text("utf-8")
    game = read_game(text)
    assert (game.totals, game.winners, game.rules.target, game.first_rules.target) == (
        [1500, 3100, 0],
        [2],
        5000,
        10_000,
    )
    assert write_game(game) == text
    assert read_game(text, Rules.from_settings({**game.first_rules.settings(), "target": 4000})).rules.target == 5000


@pytest.mark.parametrize(
    "line",
    ["end", "target 5000", "handicap A, 50", "retire A\nreturn A", "rules piggyback", "rules combinations = aa:50"],
)
def test_format_2_is_written_only_where_it_is_needed(line):
    assert write_game(read_game(f"players A, B\n{line}")).startswith("format 2\n")
    assert write_game(read_game(f"players A, B\n{line}\nundo".replace("rules", "bust #"))).startswith("format 1\n")


def test_the_sample_of_format_3():
    text = (SAMPLES / "format-3.txt").read_text("utf-8")
    game = read_game(text)
    assert (game.turns, write_game(game)) == ([[0, 0, 0], [1200, 600, 2100]], text)
    assert game.undo().turns == [[1100, 0, 750], [1200, 600, 2100]]


@pytest.mark.parametrize(
    "line",
    [
        "rules dice = 5",
        "rules extend = true",
        "rules first_bust = 500",
        "rules below_zero = false",
        "rules tie = play_off",
        "rules combinations = 111111:win",
        "start B",
        "turn -500",
        "new rules opening = 0, combinations = none, piggyback = false",
    ],
)
def test_what_needs_format_3(line):
    assert write_game(read_game(f"players A, B\n{line}")) == f"format 3\nplayers A, B\n{line}\n"


def test_the_sample_of_format_3_with_its_house_rules():
    text = (SAMPLES / "format-3-rules.txt").read_text("utf-8")
    game = read_game(text)
    assert (game.turns, game.winners, write_game(game)) == ([[-300, 0, 0], [1800, -500, 0]], [1], text)


@pytest.mark.parametrize(
    "line",
    [
        "combinations = 111111:10000 123:500 aaabb:1500, piggyback = true",
        "piggyback=ja combinations=XXYYY:1 500,321:500; 111111: 10,000",
        'combinations = { "111111" = 10.000, "123" = 500, aaabb = 1500 } piggyback = on',
    ],
)
def test_own_combinations_on_a_rules_line(line):
    expected = Rules(combinations={"111111": 10_000, "123": 500, "aaabb": 1500}, piggyback=True)
    assert read_game(f"players A\nrules {line}").rules == expected


def test_any_number_of_moves_can_be_undone():
    assert read_game("players A\nturn 1000\n" + "bust\n" * 300 + "undo\n" * 300).turns == [[1000]]


def test_one_line_is_read_on_its_own():
    assert read_line(" Behold 1-1-5  # alt\r\n") == Keep((1, 1, 5))
    assert read_line("angre") == UndoLine()
    for text, words in [
        ("keep 7", "1 to 6"),
        ("keep 1\nbank", "one move"),
        ("", "one move"),
        ("players B", "not a move"),
    ]:
        with pytest.raises(ScorerError, match=words):
            read_line(text)
