import pytest

from scorer import PRESETS, BadWrittenGame, Game, Join, Rename, Reseat, Retire, Rules, Skip, Turn, read_game, write_game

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
        "\ufeff" + GAME.replace("\n", "\r\n\r\n"),
        GAME.replace("\n", "\r"),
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
    "line", ["short", "opening=500 target=5000", "Opening = 500, target = 5 000", "standard; opening=500, target=5,000"]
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
        ("format 3\nplayers A", "newer Titusen"),
    ],
)
def test_mistakes_name_their_line_and_cause(text, words):
    with pytest.raises(BadWrittenGame, match=words):
        read_game(text)
