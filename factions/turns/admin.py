from django.contrib import admin

from campaigns.core.admin import ContentAdmin

from .models import Leader, Scheme


@admin.register(Leader)
class LeaderAdmin(ContentAdmin):
    list_display = ["name", "faction", "campaign"]
    list_select_related = ["room__campaign", "faction"]
    fields = ["name", "faction"]


@admin.register(Scheme)
class SchemeAdmin(ContentAdmin):
    list_display = ["step", "portent", "campaign"]
    list_select_related = ["room__campaign", "step"]
    fields = ["portent"]
