import pytest

from app.storage.files import read_text
from scorer import ScorerError

TEXTS = ["players Å", "players Åse, Bjørn\n", "players Zoë, Šárka, André", "players “Æ”, Ø\r\nturn 1000 # 5 €", "ø", ""]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "cp1252"])
def test_short_files_keep_their_letters(tmp_path, encoding):
    for text in TEXTS[: -1 if "16" in encoding else None]:
        (tmp_path / "a.txt").write_bytes(("\ufeff" * ("16" in encoding) + text).encode(encoding))
        assert read_text(tmp_path / "a.txt") == text


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text"), (b" " * 1_000_001, "1 MB")],
    ids=["png", "long"],
)
def test_what_is_no_written_game_is_refused(tmp_path, data, words):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(ScorerError, match=words):
        read_text(tmp_path / "a.txt")
