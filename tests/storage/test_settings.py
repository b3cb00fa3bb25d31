import pytest

from app.storage.settings import Settings
from app.storage.store import Store, StoreError
from scorer import Rules


def opened(home):
    return Settings.load(Store(home))


def remember(settings, name, **rules):
    settings.change("house_rules", {**settings.house_rules, name: rules})


def test_two_windows_keep_each_others_rules_and_settings(home):
    remember(opened(home), "Gamle", opening=0)
    one, other = opened(home), opened(home)
    remember(one, "Hytta", opening=350)
    one.change("advice", {"kari": "off"})
    one.change("speech", True)
    one.change("house_rules", {"Hytta": one.house_rules["Hytta"]})
    remember(other, "Jul", target=5000)
    other.change("advice", {"ola": "on_request"})
    other.change("rotation", 90)
    both = opened(home)
    assert both.named_rules() == other.named_rules() == {"Hytta": Rules(opening=350), "Jul": Rules(target=5000)}
    assert (both.advice, both.speech, both.rotation) == ({"kari": "off", "ola": "on_request"}, True, 90)
    one.reload()
    assert one.named_rules() == both.named_rules()


def test_rules_that_a_full_disk_refused_are_saved_with_the_next(home, monkeypatch):
    def full(*arguments):
        raise StoreError("full")

    settings = opened(home)
    remember(settings, "Gamle", opening=0)
    with monkeypatch.context() as patch:
        patch.setattr(Store, "update", full)
        remember(settings, "Hytta", opening=350)
    settings.reload()
    remember(settings, "Jul", target=5000)
    assert (list(opened(home).named_rules()), settings.store.notices) == (["Gamle", "Hytta", "Jul"], ["full"])


def test_other_rules_under_the_same_name_get_a_number(home):
    one, other = opened(home), opened(home)
    remember(one, "Hytta", opening=350)
    remember(other, "hytta", opening=500)
    assert opened(home).named_rules() == {"Hytta": Rules(opening=350), "hytta (2)": Rules(opening=500)}


@pytest.mark.parametrize(
    ("key", "value"), [("rotation", 45), ("rotation", False), ("first_choice", "x"), ("speech", 1), ("advice", [])]
)
def test_a_value_that_makes_no_sense_gives_the_default(home, key, value):
    store = Store(home)
    store.set(key, value)
    assert repr(Settings.load(store)) == repr(Settings(store))


def test_a_stored_number_still_works_and_is_not_asked_about(home):
    assert opened(home).first_choice == ""
    Store(home).set("camera", "1")
    assert (opened(home).camera, opened(home).first_choice) == ("1", "webcam")
