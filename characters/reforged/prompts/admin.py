from django.contrib import admin

from campaigns.core.admin import ContentAdmin

from .models import Deck


@admin.register(Deck)
class DeckAdmin(ContentAdmin):
    list_display = ["__str__", "size", "campaign"]
    search_fields = ["text"]
    fields = ["occasion", "text"]
    readonly_fields = ["occasion"]

    @admin.display(description="prompts")
    def size(self, deck: Deck) -> int:
        return len(deck.lines)
