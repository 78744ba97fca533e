from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.core.admin import ContentAdmin
from factions.turns.models import Leader


@admin.register(Leader)
class LeaderAdmin(ContentAdmin):
    """Only a leader who is a bare name has anything to edit here."""

    list_display = ["name", "faction", "campaign"]
    list_select_related = ["room__campaign", "faction"]
    fields = ["name", "faction"]
    readonly_fields = ["faction"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Leader]:
        return super().get_queryset(request).exclude(name="")
