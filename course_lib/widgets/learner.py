"""Call a learner's function, which may be unwritten, raise, print or never return."""

import re
import reprlib
from collections.abc import Callable
from typing import Any, NamedTuple

from course_lib.running.calls import contained
from course_lib.running.limits import Stopped, call_limited
from course_lib.widgets.notes import in_words

UNWRITTEN = "returns None. Is it still to be written, or is a return missing?"

_brief = reprlib.Repr()  # it also sorts sets, so that they read alike on every run
_brief.maxlist = _brief.maxtuple = _brief.maxset = _brief.maxdict = 50
_brief.maxstring = _brief.maxother = 200


class Outcome(NamedTuple):
    value: Any
    trouble: str  # ends the sentence 'Your function ...'; empty if it returned
    printed: str


def run(action: Callable[[], Any], seconds: float = 1) -> Outcome:
    value, trouble = None, ""
    try:
        with contained({}) as output:
            value = call_limited(action, seconds)
    except Stopped:
        trouble = "was stopped, because it ran for too long. Does every loop end?"
    except NotImplementedError:
        trouble = "is still to be written."
    except (Exception, SystemExit) as error:
        trouble = f"stopped with an error. {in_words(error):.300}"
    return Outcome(value, trouble, output.getvalue())


def brief(value: object) -> str:
    """A repr of modest length, without the addresses that change from run to run."""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", _brief.repr(value))[:1000]
