"""What the entries' admin is built from: who may touch what, inline rows and filters."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin
from django.db import models
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from campaigns.core.admin import CampaignFilter, ContentInline, Scoped, in_reach
from campaigns.core.admin_site import gm_seats
from campaigns.core.models import Seat
from characters.rolldown import game

from .models import Part


def campaigns(request: HttpRequest) -> dict[str, Seat]:
    """The caller's GM seats at Rolldown tables, by their room's key."""
    return {seat.room.key: seat for seat in gm_seats(request).values() if game.seated(seat)}


def is_owner(request: HttpRequest) -> bool:
    return bool(getattr(request.user, "is_superuser", False))


class Suggesting(forms.TextInput):
    """Free text, with the compendium's names on offer."""

    template_name = "admin/compendium/suggesting.html"

    def __init__(self, names: Callable[[], Iterable[str]]) -> None:
        super().__init__()
        self.names = names

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        listed = {**(attrs or {}), "list": f"names-{name}"}
        return {**super().get_context(name, value, listed), "names": self.names()}


class Shelved(Scoped):
    """What entries and their inline rows have in common."""

    formfield_overrides = {models.TextField: {"widget": forms.Textarea({"rows": 4})}}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        reached = Q(pk__in=in_reach(request, self.model))
        shared = Q(room=None, archived=False) if is_owner(request) else Q()
        rows: QuerySet[Any] = self.model._default_manager.filter(reached | shared)
        return rows

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if label := self.model.refers_to.get(db_field.name):
            model, room = apps.get_model(label), vars(request).get("edited_room")
            names = cache(lambda: sorted({each.name for each in in_reach(request, model, room)}))
            kwargs["widget"] = Suggesting(names)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_owner(request) or bool(campaigns(request))

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_change_permission(request, obj)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_owner(request) if obj and obj.is_shared else self.has_view_permission(request)


class PartFormSet(forms.BaseInlineFormSet[Any, Any, Any]):
    def delete_existing(self, obj: Any, commit: bool = True) -> None:
        obj.archive()


class PartInline(Shelved, ContentInline):
    formset = PartFormSet
    exclude = ["room"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_change_permission(request, obj)


def inline_for(part: type[Part]) -> type[PartInline]:
    stacked = {"template": admin.StackedInline.template, "fieldsets": part.fieldsets}
    return type("Inline", (PartInline,), {"model": part, **(stacked if part.fieldsets else {})})


class ShownInFilter(CampaignFilter):
    """One campaign's list: its own entries, and the shared ones that it uses."""

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, str(seat.room)) for key, seat in campaigns(request).items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if seat := campaigns(request).get(self.value() or ""):
            return queryset.filter(pk__in=queryset.model.visible_to(seat))
        return queryset.none() if self.value() else queryset


class SourceFilter(admin.SimpleListFilter):
    title = parameter_name = "source"
    SOURCES = {
        "own": ("A campaign's own", Q(room__isnull=False)),
        "starter": ("The starter setting", Q(starter=True)),
        "shared": ("Other shared entries", Q(room=None, starter=False)),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, label) for key, (label, _) in self.SOURCES.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(self.SOURCES.get(self.value() or "", ("", Q()))[1])
