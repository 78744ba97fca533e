from django.contrib import admin

from campaigns.core.admin import ContentAdmin

from .models import Faction


@admin.register(Faction)
class FactionAdmin(ContentAdmin):
    search_fields = ["name"]
    fields = ["name"]
