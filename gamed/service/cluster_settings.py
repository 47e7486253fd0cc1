"""The `[cluster]` table of the settings."""

import os
import re
from importlib import import_module
from typing import Annotated

from pydantic import BeforeValidator, ConfigDict, SecretStr, model_validator

from gamed.server_urls import read_bus_url, read_database_url
from gamed.validation import Model
from protocols.refusal import Refusal

NODE_CHARACTERS = 32

VARIABLES = {"node": "GAMED_NODE", "database": "GAMED_DATABASE", "bus": "GAMED_BUS"}

_EXTRA = ("psycopg", "hiredis")


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("should be a text in quotes")
    return value.strip()


def _node(value: object) -> str:
    if not re.fullmatch(r"\w[\w.-]*", name := _text(value), re.ASCII):
        raise ValueError("should be a name of letters, digits, _, - and ., such as a or eu-1")
    if len(name) > NODE_CHARACTERS:
        raise ValueError(f"should have at most {NODE_CHARACTERS} characters")
    return name


def _database(value: object) -> str:
    return read_database_url(_text(value))


def _bus(value: object) -> str:
    read_bus_url(url := _text(value))
    return url


class ClusterSettings(Model):
    """Its faults are all its own, since pydantic's would quote a value, and so a password."""

    model_config = ConfigDict(hide_input_in_errors=True)

    node: Annotated[str, BeforeValidator(_node)]
    database: Annotated[SecretStr, BeforeValidator(_database)]
    bus: Annotated[SecretStr, BeforeValidator(_bus)]

    @model_validator(mode="before")
    @classmethod
    def _complete(cls, value: object) -> object:
        """What the table leaves out may be in the environment."""
        if not isinstance(value, dict):
            raise ValueError("should be one table, [cluster], with node, database and bus")
        given = {key: text for key, name in VARIABLES.items() if (text := os.environ.get(name))}
        return given | value


def check_cluster_extra() -> None:
    """Refuses unless the packages that only a cluster needs can be imported."""
    for package in _EXTRA:
        try:
            import_module(package)
        except ImportError:
            raise Refusal(
                "not_installed",
                f"[cluster] needs {package}, which cannot be imported: "
                "install gamed with its extra, as in pip install '.[cluster]'",
            ) from None
