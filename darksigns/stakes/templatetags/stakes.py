from django import template

from darksigns.matches.models import Match
from darksigns.stakes.models import Stake

register = template.Library()


@register.simple_tag
def stakes_on(match: Match) -> list[Stake]:
    """Anyone in the match may read these. Show a stake's `payout` to its campaign's GM only."""
    if match.home_id is None:
        return []
    return list(match.stakes.filter(archived=False).select_related("backer", "payout"))


@register.filter
def terms(stakes: list[Stake]) -> str:
    return " ".join(stake.key for stake in stakes)
