from django.contrib import admin

from campaigns.core.admin import ContentAdmin

from .models import Entry


@admin.register(Entry)
class EntryAdmin(ContentAdmin):
    list_display = ["text", "kind", "age", "campaign"]
    search_fields = ["text", "portent"]
    fields = ["text", "portent", "pinned", "age"]
    readonly_fields = ["age"]
