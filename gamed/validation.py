"""Checks what people write, in TOML files and room options, and names the place of each fault."""

import tomllib
from copy import deepcopy
from functools import cache
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from protocols.refusal import Refusal

FILE_BYTES = 2 * 1024 * 1024
FAULTS_SHOWN = 3

Count = Annotated[int, Field(gt=0, strict=True)]

# Marks an option that means nothing in a room that the lobby arranges.
HOSTED: dict[str, Any] = {"hosted": True}

# Marks one that means something only there.
ARRANGED: dict[str, Any] = {"arranged": True}

# Marks a setting that is read only at start-up.
AT_START: dict[str, Any] = {"at_start": True}


class Model(BaseModel):
    """
    The base of settings and room options. A key that is not known is a fault. A field's docstring
    is its description.
    """

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True
    )

    def adopt(self, other: Self) -> list[str]:
        """
        Takes the other's values in place, for all who hold these settings. It leaves those that are
        read only at start-up, and names any of them that differ.
        """
        waiting = []
        for name, field in type(self).model_fields.items():
            old, new = getattr(self, name), getattr(other, name)
            if field.json_schema_extra == AT_START:
                waiting += [name] * (old != new)
            elif isinstance(old, Model) and isinstance(new, Model):
                waiting += [f"{name}.{inner}" for inner in old.adopt(new)]
            else:
                vars(self)[name] = new
        return waiting


M = TypeVar("M", bound=BaseModel)


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_file(path), path)


def read_file(path: Path, most_bytes: int = FILE_BYTES) -> bytes:
    """No more of it than `parse_toml` needs to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(most_bytes + 1)
    except OSError as error:
        raise Refusal("bad_file", f"{path}: {error.strerror}") from None


def parse_toml(content: bytes, source: object, most_bytes: int = FILE_BYTES) -> dict[str, Any]:
    """Keys come back in lower case."""
    try:
        if len(content) > most_bytes:
            raise ValueError(f"larger than {most_bytes} bytes")
        text = TextIOWrapper(BytesIO(content), encoding="utf-8-sig").read()
        table: dict[str, Any] = _tidied(tomllib.loads(text))
    except UnicodeDecodeError:
        raise Refusal("bad_file", f"{source}: not UTF-8 text; save it as UTF-8") from None
    except RecursionError:
        raise Refusal("bad_file", f"{source}: nested too deeply") from None
    except ValueError as error:
        raise Refusal("bad_file", f"{source}: {error}") from None
    return table


def validate(model: type[M], values: object, source: object, *within: str) -> M:
    """`source` says where the values came from, and `within` under which keys."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        faults = [_describe(fault, within) for fault in error.errors()[:FAULTS_SHOWN]]
        if (more := error.error_count() - FAULTS_SHOWN) > 0:
            faults.append(f"and {more} more")
        raise Refusal("bad_value", f"{source}: {'; '.join(faults)}") from None


def checked_by(check: Any, *arguments: object) -> AfterValidator:
    """For a field that one of the daemon's own checks, which raise `Refusal`, tidies."""

    def validator(value: str) -> object:
        try:
            return check(value, *arguments)
        except Refusal as refusal:
            raise ValueError(refusal.detail) from None

    return AfterValidator(validator)


def advanced(
    title: str, default: Any, least: float | None = None, most: float | None = None
) -> Any:
    """A room option that the lobby's form folds away."""
    return Field(default, title=title, ge=least, le=most, json_schema_extra={"advanced": True})


def form_schema(model: type[BaseModel]) -> dict[str, Any]:
    """Its JSON Schema, with each enum's values put where the enum is used."""
    schema = deepcopy(_json_schema(model))
    enums = schema.pop("$defs", {})
    for field in schema["properties"].values():
        if reference := field.pop("$ref", None):
            field.update(type="string", enum=enums[reference.removeprefix("#/$defs/")]["enum"])
    return schema


@cache
def _json_schema(model: type[BaseModel]) -> dict[str, Any]:
    return model.model_json_schema()


def _describe(fault: ErrorDetails, within: tuple[str, ...]) -> str:
    steps = (f"[{s + 1}]" if isinstance(s, int) else f".{s}" for s in (*within, *fault["loc"]))
    place = repr("".join(steps).removeprefix("."))[1:-1]
    match fault["type"]:
        case "extra_forbidden":
            cause = "no such key"
        case "missing":
            cause = "missing"
        case "value_error":
            cause = fault["msg"].removeprefix("Value error, ")
        case _:
            cause = f"{fault['msg'].removeprefix('Input ')}, not {fault['input']!r:.40}"
    return f"{place}: {cause}" if place else cause


def _tidied(value: Any) -> Any:
    if isinstance(value, int) and value.bit_length() > 64:  # It may be too long even to print.
        raise ValueError("a number has too many digits")
    if isinstance(value, list):
        return [_tidied(item) for item in value]
    if not isinstance(value, dict):
        return value
    table = {}
    for key, item in value.items():
        if key.lower() in table:
            raise ValueError(f"{key!r} is given twice, in different letter case")
        table[key.lower()] = _tidied(item)
    return table
