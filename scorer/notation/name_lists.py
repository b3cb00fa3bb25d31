"""Names on a line, as people list them and as Titusen writes them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from scorer.errors import BadName

_DOUBLE = '"“”„‟«»'
_SINGLE = "'\u2018\u2019\u201a\u2039\u203a"
_AND = r"(?<![^\s,;])(?:og|and|&)(?=\s)"
_END = rf"(?=\s*(?:[,;#]|$)|\t|\s+{_AND})"
# Each language has its own quotes, and phones mix them. A single one is also an apostrophe, as in 't Hart.
_QUOTED = re.compile(
    rf'"((?:[^"]|"")*)"{_END}|[{_DOUBLE}](.*?)[{_DOUBLE}]{_END}|[{_SINGLE}](.*?)[{_SINGLE}]{_END}',
    re.IGNORECASE | re.DOTALL,
)
_AND_WORD = re.compile(_AND, re.IGNORECASE)
_DOUBTFUL_COMMENT = re.compile(r"#(\d|\s*\d+\s*[,;]|(?![\s#])[^#]*[,;])")
_WORD = re.compile(r"[^\s,;#]+|#")


class _Piece(NamedTuple):
    kind: str  # "word", "quoted", "comma", "and", "tab" or "space"
    text: str


def read_names(text: str, split: bool = True) -> list[str]:
    """What stands between the commas of a line. With `split`, and no comma, a tab, `og`, `and` or `&` parts them."""
    pieces = _pieces(text, split, comments=True)
    if split and not any(piece.kind == "comma" for piece in pieces):
        return [_name(part) for part in _parted(pieces, "and", "tab") if part] or [""]
    return [_name(part) for part in _parted(pieces, "comma")]


def read_list(text: str, split: bool = True, comments: bool = True) -> list[str]:
    """A table's players. With `split`, the list may also end as a sentence does: `Åse, Bjørn og Per`."""
    if not split:
        return read_names(text, split)
    if bracketed := re.fullmatch(r"\s*[\[(]([^\[\]()]*,[^\[\]()]*)[\])]\s*(#.*)?", text):
        text = bracketed[1]
    *first, last = _parted(_pieces(text, split, comments), "comma")
    if not first:
        return [_name(part) for part in _parted(last, "and", "tab") if part] or [""]
    if any(piece.kind == "and" for part in first for piece in part):  # teams: Åse og Bjørn, Per og Kari
        return [*map(_name, first), _name(last[1:] if last[0].kind == "and" else last)]
    return [*map(_name, first), *(_name(part) for part in _parted(last, "and") if part)]


def check_comment(text: str) -> None:
    """`Player #2, Cy` is not meant as a comment, and `#2024, at the cabin` is."""
    if not _DOUBTFUL_COMMENT.search(text):
        return
    rest = text[sum(len(piece.text) for piece in _scan(text, split=True, comments=True)) :]
    if _DOUBTFUL_COMMENT.match(rest):
        raise BadName(
            "'{text}' could be a comment or part of a name: quote the name, or take the comment away", text=rest[:20]
        )


def write_names(names: Iterable[str]) -> str:
    return ", ".join(
        name
        if re.fullmatch(r"\w[\w .'-]*", name) and not _AND_WORD.search(f"{name} ")
        else '"' + name.replace('"', '""') + '"'
        for name in names
    )


def _scan(text: str, split: bool, comments: bool) -> list[_Piece]:
    """All of the text up to its comment. A quote counts only where a name can begin."""
    pieces, at, begins = list[_Piece](), 0, True
    while at < len(text) and not (comments and text[at] == "#"):
        if text[at].isspace() or text[at] in ",;":
            piece = _Piece("comma" if text[at] in ",;" else "tab" if split and text[at] == "\t" else "space", text[at])
        elif begins and (quoted := _QUOTED.match(text, at)):
            piece = _Piece("quoted", quoted[0])
        elif begins and text[at] in _DOUBLE:
            raise BadName("a quoted name must end with a quote, and then a comma or the end of the line")
        else:
            word = _WORD.match(text, at)
            assert word
            piece = _Piece("and" if split and _AND_WORD.match(text, at) else "word", word[0])
        pieces.append(piece)
        at, begins = at + len(piece.text), piece.kind in ("comma", "tab", "and") or (begins and piece.kind == "space")
    return pieces


def _pieces(text: str, split: bool, comments: bool) -> list[_Piece]:
    """Without a comma at the end, or the empty cells that a spreadsheet adds."""
    pieces = _scan(text, split, comments)
    while pieces and pieces[-1].kind in ("comma", "tab", "space"):
        pieces.pop()
    return pieces


def _parted(pieces: list[_Piece], *kinds: str) -> list[list[_Piece]]:
    parts: list[list[_Piece]] = [[]]
    for piece in pieces:
        if piece.kind in kinds:
            parts.append([])
        elif parts[-1] or piece.kind not in ("space", "tab"):
            parts[-1].append(piece)
    return parts


def _name(part: list[_Piece]) -> str:
    text = "".join(piece.text for piece in part).strip()
    match [piece.kind for piece in part if piece.kind not in ("space", "tab")]:
        case ["quoted"]:
            return text[1:-1].replace('""', '"') if text[0] == text[-1] == '"' else text[1:-1]
        case ["quoted", *_]:
            raise BadName("a quoted name must end with a quote, and then a comma or the end of the line")
    return text
