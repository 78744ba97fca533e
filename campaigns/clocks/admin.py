from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.core.admin import ContentAdmin

from .commands import FREE
from .models import Clock


@admin.register(Clock)
class ClockAdmin(ContentAdmin):
    """A clock added here starts secret."""

    can_add = True
    list_display = ["name", "filled", "segments", "campaign"]
    search_fields = ["name"]
    fields = ["name", "segments", "filled"]
    readonly_fields = ["filled"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Clock]:
        return super().get_queryset(request).filter(FREE)
