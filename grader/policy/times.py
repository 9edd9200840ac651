"""Times as people, Ruby and Gradescope write them."""

import re
from datetime import datetime

# Before 3.11, `fromisoformat` takes neither Z, a space before the zone, nor nanoseconds.
_TIME = re.compile(
    r"(\d{4}-\d\d-\d\d)[Tt ](\d\d:\d\d)(:\d\d)?(?:\.(\d+))? *(?:([Zz]|UTC)|([+-]\d\d):?(\d\d)?)?",
    re.ASCII,
)


def is_written(text: str) -> bool:
    """Whether it has the shape of a time, be it a possible one or not."""
    return bool(_TIME.fullmatch(text.strip()))


def parse(text: str) -> datetime:
    """It has a zone only if the text has one. Raises `ValueError`."""
    if not (found := _TIME.fullmatch(text.strip())):
        raise ValueError(f"{text[:60]} is not a time")
    day, clock, seconds, fraction, utc, hours, minutes = found.groups("")
    zone = "+00:00" if utc else f"{hours}:{minutes or '00'}" if hours else ""
    return datetime.fromisoformat(f"{day}T{clock}{seconds or ':00'}.{fraction[:6]:0<6}{zone}")
