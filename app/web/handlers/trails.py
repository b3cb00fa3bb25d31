"""A trail of forms as JSON, which a phone holds and hands back."""

from __future__ import annotations

import dataclasses
import inspect
from types import GenericAlias, NoneType, UnionType
from typing import Any, get_args, get_type_hints

from app.forms.context import KINDS
from app.forms.steps import Address
from app.forms.trail import Trail
from app.play.commands import MendCommand
from app.web.handlers.requests import field, malformed
from app.web.handlers.taps import command_of
from scorer.rules import Rules

MOST_OPEN = 12  # forms
_OBJECTS = GenericAlias(tuple, (dict, ...))


def written(trail: Trail) -> dict[str, Any]:
    forms = [
        {"name": each.name, "args": {name: _plain(value) for name, value in each.args.items()}, "typed": each.typed}
        for each in trail.addresses
    ]
    return {"forms": forms, "game": trail.game}


def trail_of(fields: dict[str, Any]) -> Trail:
    forms = field(fields, "forms", _OBJECTS)
    if len(forms) > MOST_OPEN:
        raise malformed("forms")
    return Trail(tuple(map(address_of, forms)), field(fields, "game", str))


def address_of(fields: dict[str, Any], revision: int | None = None) -> Address:
    """Not one of the window's own forms, which name files and addresses on the computer."""
    name, given = field(fields, "name", str), {"revision": revision} | field(fields, "args", dict)
    if name not in KINDS or not KINDS[name].build.__module__.startswith("app.forms."):
        raise malformed("name")
    kinds, (_context, *wanted) = (
        get_type_hints(KINDS[name].build),
        inspect.signature(KINDS[name].build).parameters.values(),
    )
    args = {each.name: _argument(given, each.name, kinds[each.name], each.default) for each in wanted}
    return Address(name, args, field(fields, "typed", str) if "typed" in fields else "")


def _plain(value: object) -> object:
    if isinstance(value, MendCommand):
        return {"command": type(value).__name__, **dataclasses.asdict(value)}
    return value.settings() if isinstance(value, Rules) else value


def _argument(given: dict[str, Any], name: str, kind: Any, default: object) -> object:
    if given.get(name) is None and default is not inspect.Parameter.empty:
        return default
    if isinstance(kind, UnionType):
        kind = next(each for each in get_args(kind) if each is not NoneType)
    if kind is Rules:
        return Rules.from_settings(field(given, name, dict))
    if kind is not MendCommand:
        return field(given, name, kind)
    if not isinstance(mend := command_of(field(given, name, dict)), MendCommand):
        raise malformed(name)
    return mend
