from django.contrib import admin

from campaigns.core.admin import ContentAdmin

from .models import Clock


@admin.register(Clock)
class ClockAdmin(ContentAdmin):
    """A clock added here starts secret."""

    can_add = True
    list_display = ["name", "filled", "segments", "campaign"]
    search_fields = ["name"]
    fields = ["name", "segments", "filled"]
    readonly_fields = ["filled"]
