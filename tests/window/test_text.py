import pytest

pytestmark = pytest.mark.usefixtures("window")


@pytest.fixture
def window():
    import tests.window.driver  # noqa: F401


def dice_of(text, width=None):
    from app.window.widgets.typeset import Type, dice_in, label

    laid_out = label(text, Type(16, dice=True), width)
    laid_out.refresh()
    return list(dice_in(laid_out))


@pytest.mark.parametrize("name", ["[b]Ola[/b]", "[size=90]Ola", "[ref=0 66]Ola[/ref]", "&bl;Ola&amp;"])
def test_markup_in_a_name_stays_text_beside_dice(name):
    from app.window.widgets.typeset import width_of

    (one, at, _), (five, _, _) = dice_of(f"{name} 1-5")
    assert (one, five) == (1, 5)
    assert at - dice_of("1-5")[0][1] == pytest.approx(width_of(f"{name} ", 16, False), abs=1)


def test_each_run_of_dice_is_drawn_once_and_evenly_spaced():
    dice = dice_of("1-1-5, 6-6 or 1-1-5. But not 1-7 or 11-5")
    assert [value for value, _, _ in dice] == [1, 1, 5, 6, 6, 1, 1, 5]
    assert dice[1][1] - dice[0][1] == dice[2][1] - dice[1][1] > 1.1 * 16


def test_a_run_of_dice_wraps_as_one_word_unless_it_is_wider_than_the_line():
    assert len({down for _, _, down in dice_of("Keep these 1-2-3-4-5-6", 150)}) == 1
    narrow = dice_of("1-2-3-4-5-6", 70)
    assert [value for value, _, _ in narrow] == [1, 2, 3, 4, 5, 6]
    assert all(across < 70 for _, across, _ in narrow)


@pytest.mark.parametrize("start", ["Keep", "✓ in the spare font"])
def test_no_die_is_lost_or_sticks_out_wherever_the_line_breaks(start):
    for width in range(70, 330, 3):
        dice = dice_of(f"{start} 1-1-5, 6-6 or 4-4-4. Then\n2-2-2 and bank", width)
        assert [value for value, _, _ in dice] == [1, 1, 5, 6, 6, 4, 4, 4, 2, 2, 2]
        assert all(8 <= across <= width - 8 for _, across, _ in dice)


@pytest.mark.parametrize(
    ("word", "lines"), [("Anne-Margrethe", "Anne-\nMargrethe"), ("Wilhelmine", "Wilhe-\nlmine"), ("a.no/longer", None)]
)
def test_a_name_that_is_too_long_for_its_line_gets_a_hyphen_and_an_address_does_not(word, lines):
    from app.window.widgets.typeset import Type, label

    assert label(word, Type(16), 74).text == (lines or word)


@pytest.mark.parametrize("width", [-4, 0, 3, 40, 90])
def test_what_cannot_fit_in_the_least_size_ends_in_an_ellipsis(width):
    from app.window.widgets.typeset import Type, fit, size_of

    whole = "Bestefar Kristoffer den eldre kastet 1-1-5 og ga seg der"
    text, type_ = fit(whole, Type(20, dice=True), 11, width, 28)
    assert (type_.size, text[-1], whole.startswith(text[:-1])) == (11, "…", True)
    assert size_of(text, type_, width)[1] <= 28
