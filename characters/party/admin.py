from django.contrib import admin

from campaigns.core.admin import ContentAdmin

from .models import Character


@admin.register(Character)
class CharacterAdmin(ContentAdmin):
    list_display = ["name", "concept", "player", "campaign"]
    list_select_related = ["room__campaign", "player"]
    search_fields = ["name", "concept"]
    fields = ["name", "concept", "player"]
