from django.contrib import admin

from campaigns.core.admin import ContentAdmin

from .models import Pool


@admin.register(Pool)
class PoolAdmin(ContentAdmin):
    list_display = ["name", "actor", "kind", "count", "size", "campaign"]
    list_select_related = ["room__campaign", "actor__record"]
    search_fields = ["name"]
    fields = ["name", "count", "maximum", "size"]
    readonly_fields = ["size"]
