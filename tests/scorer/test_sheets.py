"""Score sheets, as spreadsheets save them and as people paste them."""

import pytest

from scorer import BadWrittenGame, Rules, read_game

PASTED = "Åse\tPer\n1500\t0\n350\t1200\n50\t\n"


@pytest.mark.parametrize(
    "text",
    [
        PASTED,
        PASTED + "1900\t1200\n",
        PASTED + "Total\t1900\t1200\n",
        PASTED.replace("\t", ",").replace("1500", '"1,500"').replace("\n", "\r\n"),
        PASTED.replace("\t0", "\tbom").replace("1500", "1\u00a0500,00").replace("350", "300+50"),
        "Hytta\n10 000\n\n" + PASTED.replace("\t0", "\t-"),
        "sep=;\nRunde;Åse;Per;\n1.;1500;0;\n;;;\n2.;350;1200;\n3.;50;;\n4.;;;\nSum:;1900;1200;\nSnitt;633;600;",
        "\t\tÅse\tPer\n\t1\t1500\t0\n\t2\t350\t1200\n\t3\t50\n\t\t1900\t1200",
        "Dato;Åse;Per;Notes\n24.12.;1500;0;ok\n;350;1200;\n;50;;late\n;;;the end",
        "#, Åse, Per\nRound 1, 1500, 0\nRound 2, 350, 1200\nRound 3, 50,",
        "Round;Åse;Per;Notes\nHandicap;;\n1;1500;0\n2;350;1200\n3;50;\nRules;short;;as last year",
        "Spillere;Åse;Per\n1;1500;0\n2;350;1200\n3;50;",
        '# at the cabin, "Easter\n"Åse\n",Per,Notes\n1500,0,"late,\n50,50"\n350,1200\n50',
        "Hytta\n\t1\t2\t3\nÅse\t1500\t350\t50\nPer\t0\t1200",
        "rules opening = 500\nNavn;Runde 1;Runde 2;Runde 3;Sum\nÅse;1500;350;50;1900\nPer;0;1200;;1200",
        "Turn;Åse;Per\n1;1500;0\n2;1850;1200\n3;1900;\nTotal;1900;1200",
    ],
)
def test_the_same_sheet_however_it_comes(text):
    game = read_game(text)
    assert (game.players, game.turns, game.seat) == (["Åse", "Per"], [[1500, 350, 50], [0, 1200]], 2)


def test_a_sheet_takes_its_rules_from_a_row_or_from_the_caller():
    sheet = "A;B\n350;0\n50;500"
    assert read_game(f"rules opening = 350\n{sheet}") == read_game(sheet, Rules(opening=350))
    assert read_game(f"{sheet}\nRegler;opening = 350, target = 500").winners == [2]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A;B\n1000;0\n1500;1200", "could be turns or running totals"),
        ("A;B\n1000;0\n50;0\nTotal;1000;50", "line 4: A's turns add up to 1050, not 1000"),
        ("A;B\n350;0", "line 2: 350 is 650 short of the opening.*'rules opening = 0"),
        ("A;B\n10000;0\n50;0", "line 3: the game is over"),
        ("A;B\n1000;0\n50;O", "line 3: 'O' is not a number"),
        ("rules opening = 0\nA;B\nI000;50\n50;0", "line 3: 'I000' is not a number"),
        ("A;B\n1000;0;50", "line 2: .* column that has no name"),
        ("A;;B\n1000;0;50", "line 1: .* cannot be empty"),
        ("A;A total;B\n1000;1000;0", "'A total' seems to hold totals"),
        ("Round;A;B\n2;50;0\n1;1000;0", "line 2: round 1 is due here, not '2'"),
        ("A;B\n1000;0\nTotal;1000;0\n50;0", "line 4: there are points under the totals"),
        ("1000;0\n50;0", "names in the row above"),
        ("A;\n1000;\n50;\n1050;", "line 4: this could be a turn or the total"),
        ("rules finish = exact\nA;B\n10050;0", "line 3: under these rules the turn counts 0, not 10050"),
        ("players\tA\tB\n1000\t0", "line 2: round 1 is due here, not '1000'"),
        ("A;B\n1000;0\nLeft the game;9;A", "line 3: the sheet has no round 9"),
        ("A;B\n1000;0\nNew rules;opening = 0", "line 3: write this as in"),
        ("A;B\n1000;0\nWon at once;1;B;111111", "line 3: these dice do not end the turn"),
        ("players A, B\n1000, 0", "line 2: '1000,' is not a move"),
        *((f"A;B\n1000;0\n{error};1000\n50;0", "line 3: '#.*' is not a number") for error in ("#N/A", "#VERDI!")),
        ('A;B\n1000;0\n50;"0\n50;0', "line 3: '0 50;0' is not a number"),
        pytest.param('A;B\n1000;0\n"50;0\n' + "50;0\n" * 30_000, "line 3: a quote is opened", id="a long open quote"),
    ],
)
def test_a_sheet_that_is_in_doubt_is_refused_with_the_cause(text, words):
    with pytest.raises(BadWrittenGame, match=words):
        read_game(text)
