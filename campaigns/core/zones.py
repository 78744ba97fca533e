from functools import cache
from zoneinfo import available_timezones


@cache
def names() -> list[str]:
    """Time zones named after places, and UTC."""
    placed = (name for name in available_timezones() if "/" in name)
    return ["UTC", *sorted(name for name in placed if not name.startswith(("Etc/", "SystemV/")))]


def choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in names()]
