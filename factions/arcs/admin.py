from django.contrib import admin

from campaigns.core.admin import ContentAdmin
from factions.turns.models import Scheme

from .models import Goal


@admin.register(Goal)
class GoalAdmin(ContentAdmin):
    list_display = ["text", "faction", "campaign"]
    list_select_related = ["room__campaign", "faction"]
    fields = ["text"]


@admin.register(Scheme)
class SchemeAdmin(ContentAdmin):
    list_display = ["step", "portent", "campaign"]
    list_select_related = ["room__campaign", "step"]
    fields = ["portent"]
