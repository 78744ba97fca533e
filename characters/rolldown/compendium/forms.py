from typing import Any

from django import forms

from campaigns.core.forms import Pick

from .models import Entry


def with_summary(entry: Entry) -> str:
    return f"{entry} · {entry.summary}" if entry.summary else str(entry)


class PickEntry(Pick):
    """A menu of the entries that the seat may see. With an `empty_label`, none may be chosen."""

    widget: Any = forms.Select

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"describe": with_summary, **kwargs})
        self.empty_label = self.empty_label or "Choose…"
