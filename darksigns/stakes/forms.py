from typing import Any

from django import forms
from django.db.models import Q

from campaigns.core import outcomes
from campaigns.core.forms import Chips, CommandForm, Line, Pick
from campaigns.core.models import Role, Seat
from darksigns.matches.models import Match


class StakeForm(CommandForm):
    """Takes on the fields of whichever `effect` it is opened with."""

    template_name = "darksigns/stake_form.html"
    submit = "Set the stake"

    match = forms.ModelChoiceField[Match](
        None,
        to_field_name="key",
        widget=forms.HiddenInput,
        error_messages={"invalid_choice": "That match is not in this campaign."},
    )
    effect = forms.ChoiceField(required=False, widget=forms.HiddenInput)
    backer = Pick(Seat, ~Q(role=Role.SPECTATOR), label="If", empty_label="The players", initial="")
    result = Chips(label="Should", choices=[("win", "Win"), ("lose", "Lose")], initial="win")
    words = Line(
        "Then",
        200,
        "The ferryman forgets your faces",
        help_text="Everyone in the match reads this.",
    )

    def prepare(self) -> None:
        match: Any = self.fields["match"]
        match.queryset = Match.in_full().filter(home=self.seat.room_id)
        self.outcomes = {each.command: each for each in outcomes.open_to(self.seat)}
        effect: Any = self.fields["effect"]
        effect.choices = [(name, name) for name in self.outcomes]
        self.outcome = self.outcomes.get(self["effect"].value())
        self.its_fields = self.outcome.form(seat=self.seat).fields if self.outcome else {}
        self.fields |= self.its_fields

    def arguments(self) -> dict[str, Any]:
        own = {name: self.cleaned_data[name] for name in ("match", "backer", "words")}
        payout = self.outcome and {
            "command": self.outcome.command,
            "data": {name: self[name].data for name in self.its_fields},
            "summary": self.outcome.describe(**{n: self.cleaned_data[n] for n in self.its_fields}),
        }
        return {**own, "on_win": self.cleaned_data["result"] == "win", "payout": payout}
