from typing import Any

from campaigns.core.forms import CommandForm, Line
from characters.rolldown.sheet.forms import Dice
from characters.rolldown.sheet.rules import written

USUAL = "2d6"


class Weight(Dice):
    """How believable a piece of evidence is, cleaned to the way that it is stored."""

    def __init__(self, **kwargs: Any) -> None:
        help_text = "As the GM rules: 2d4 doubtful, 2d6 credible, 2d8 compelling."
        super().__init__("Its dice", USUAL, help_text=help_text, **kwargs)

    def clean(self, value: Any) -> Any:
        return written(*super().clean(value))


class Exhibit(CommandForm):
    """SOC-4: a turn brings in one piece of evidence at most."""

    evidence = Line("New evidence", 60, "The ship's log", half=True, required=False)
    dice = Weight(required=False)

    def exhibit(self) -> dict[str, str]:
        return {"evidence": self.so_far("evidence"), "dice": self.so_far("dice") or USUAL}
