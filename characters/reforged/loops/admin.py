from django.contrib import admin

from campaigns.core.admin import ContentAdmin

from .models import Loop


@admin.register(Loop)
class LoopAdmin(ContentAdmin):
    list_display = ["name", "holder", "kind", "campaign"]
    list_select_related = ["room__campaign", "holder"]
    search_fields = ["name"]
    fields = ["name", "source_name", "reset", "dice", "source", "source_level"]
    readonly_fields = ["dice", "source", "source_level"]
