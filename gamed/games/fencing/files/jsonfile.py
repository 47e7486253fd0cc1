"""Parses a file of JSON, as people paste and edit it."""

import json
import re

from gamed.games.fencing.files import refusals

_CALLBACK = re.compile(r"\s*+(?:\w++\s*+\()?\s*+")
_ODD_SPACES = r"\xa0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff"
# All that is sound, then a slip outside any string: a comma before a bracket, or odd spaces.
# The groups are atomic, since Python before 3.11.5 repeats others wrongly (gh-106052).
_SLIP = re.compile(
    rf'((?>[^",{_ODD_SPACES}]++|"(?>[^"\\]++|\\.?)*+"?|,(?!\s*+[\]}}]))*+)(?:,|[{_ODD_SPACES}]*+)',
    re.DOTALL,
)
_MORE_JSON = re.compile(r'\s*+[,:"\[\]{}]')


def parse(text: str, most_slips: int) -> object:
    """It may be wrapped in a call, as in `ipuz({...})`, and other text may follow it."""
    text = _SLIP.sub(r"\1 ", text, count=most_slips)
    start = callback.end() if (callback := _CALLBACK.match(text)) else 0
    try:
        value, end = json.JSONDecoder(strict=False).raw_decode(text, start)
        if more := _MORE_JSON.match(text, end):
            raise json.JSONDecodeError("Expecting the end", text, more.end() - 1)
    except RecursionError:
        raise refusals.too_large("it is nested too deeply") from None
    except json.JSONDecodeError as error:
        raise refusals.not_a_puzzle(f"it is not JSON ({_cause(error)})") from None
    except ValueError:
        raise refusals.too_large("a number in it has thousands of digits") from None
    return value


def _cause(error: json.JSONDecodeError) -> str:
    found = error.doc[error.pos : error.pos + 1]
    if not found or error.msg.startswith("Unterminated"):
        return f"it is cut short at line {error.lineno}"
    return f"line {error.lineno} has {found!r}: {error.msg[0].lower()}{error.msg[1:]}"
