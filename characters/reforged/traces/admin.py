from django.contrib import admin

from campaigns.core.admin import ContentAdmin

from .models import Anchor, Trace


@admin.register(Anchor)
class AnchorAdmin(ContentAdmin):
    list_display = ["name", "sort", "campaign"]
    search_fields = ["name"]
    fields = ["name", "sort"]


@admin.register(Trace)
class TraceAdmin(ContentAdmin):
    list_display = ["phrase", "holder", "positive", "campaign"]
    list_select_related = ["room__campaign", "holder"]
    search_fields = ["phrase"]
    fields = ["phrase", "scene", "positive", "permanent"]
    readonly_fields = ["positive", "permanent"]
