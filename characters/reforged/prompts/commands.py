from campaigns.core.context import Context, subscribe
from campaigns.core.facts import CampaignFounded
from characters.reforged import game

from .models import Deck
from .stock import STOCK


@subscribe(CampaignFounded, game.KEY)
def copy_the_stock(ctx: Context, fact: CampaignFounded) -> None:
    for occasion, stock in STOCK.items():
        Deck.objects.create(occasion=occasion, text="\n".join(stock.lines))
