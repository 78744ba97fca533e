from django.contrib import admin

from campaigns.core.admin import ContentAdmin

from .models import Trace


@admin.register(Trace)
class TraceAdmin(ContentAdmin):
    list_display = ["phrase", "holder", "positive", "campaign"]
    list_select_related = ["room__campaign", "holder"]
    search_fields = ["phrase"]
    fields = ["phrase", "positive", "permanent"]
    readonly_fields = ["positive", "permanent"]
