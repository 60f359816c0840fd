"""TOML tables into checked values, with messages that a person can act on."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from engine.files import read_limited, unicode_text
from engine.parameter import quoted
from engine.text import InputError, Text, _, suggestion

MOST_MEGABYTES = 1
# Leverlab lays a scenario out more widely than a person may. Under this first line, the limit allows for that.
LARGE_MARK, LARGE_MEGABYTES = "# A large scenario, laid out by Leverlab\n", 16


def wanted(description: Text, **limits: Any) -> msgspec.Meta:
    """Limits for a field, with the words that describe them in a refusal."""
    return msgspec.Meta(extra={"wanted": description}, **limits)


def read_toml(path: Path) -> dict[str, Any]:
    megabytes = MOST_MEGABYTES
    if path.is_file():
        with path.open("rb") as file:
            megabytes = (
                LARGE_MEGABYTES if file.read(99).startswith(LARGE_MARK.strip().encode()) else megabytes
            )
    try:
        return tomllib.loads(unicode_text(read_limited(path, megabytes)))
    except (ValueError, RecursionError) as error:
        raise InputError(_("This is not valid TOML: {cause}.", cause=error)) from None


def check_format(table: Mapping[str, Any], newest: int) -> None:
    version = table.get("format")
    if isinstance(version, int) and version > newest:
        raise InputError(
            _(
                "The file has format {version}, from a newer Leverlab; this one reads format {newest}.",
                version=version,
                newest=newest,
            )
        )


@cache
def fields_of(kind: Any) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(kind)}


def from_table[Table: msgspec.Struct](kind: type[Table], table: object, place: str = "") -> Table:
    """Convert key by key, so that a refusal can name the key. `place` is the table's own name."""
    if not isinstance(table, dict):
        raise InputError(_("“{key}” must be a table of keys and values.", key=place))
    prefix = f"{place}." if place else ""
    fields = fields_of(kind)
    for key in table.keys() - fields.keys():
        hint = suggestion(key, fields)
        raise InputError(_("There is no key “{key}”. {hint}", key=prefix + key, hint=hint))
    values = {}
    for key, field in fields.items():
        right = field.type.__metadata__[-1].extra["wanted"]
        if key in table:
            try:
                whole = isinstance(table[key], float) and table[key].is_integer()  # as in pulls = 1e6
                values[field.name] = msgspec.convert(int(table[key]) if whole else table[key], field.type)
            except msgspec.ValidationError, OverflowError:
                found = quoted(table[key])
                raise InputError(
                    _("“{key}” must be {wanted}, not {value}.", key=prefix + key, wanted=right, value=found)
                ) from None
        elif field.required:
            raise InputError(_("“{key}” is missing. It must be {wanted}.", key=prefix + key, wanted=right))
    return kind(**values)
