"""One admin for every table. A GM changes their campaigns' entries, and copies shared ones."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.core.admin import ContentAdmin, ContentInline

from .models import Entry


class PartInline(ContentInline):
    can_add = True


class EntryAdmin(ContentAdmin):
    can_add = True
    search_fields = ["name", "description"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [*([] if obj else ["room"]), *(column.name for column in self.model.columns())]

    def get_inlines(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [
            type("Inline", (PartInline,), {"model": part, "exclude": ["room"]})
            for part in self.model.part_models().values()
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).order_by("folded")

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_foreignkey(db_field, request, required=True, **kwargs)

    def has_change_permission(self, request: HttpRequest, obj: Entry | None = None) -> bool:
        return not (obj and obj.is_shared) and super().has_change_permission(request, obj)
