from django.contrib import admin

from campaigns.core.admin import ContentAdmin, ContentInline

from .models import Arc, ArcStep


class StepInline(ContentInline):
    model = ArcStep
    fields = ["text", "done"]
    readonly_fields = ["done"]


@admin.register(Arc)
class ArcAdmin(ContentAdmin):
    list_display = ["title", "actor", "campaign"]
    list_select_related = ["room__campaign", "actor__record"]
    search_fields = ["title"]
    fields = ["title", "climax"]
    inlines = [StepInline]
