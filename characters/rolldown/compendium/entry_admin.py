"""One admin for every table. A GM changes their campaigns' entries, and copies shared ones."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.db import models
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from campaigns.core.admin import ContentAdmin
from campaigns.core.context import Context, acting
from campaigns.core.models import Room
from campaigns.core.refusal import Refused
from campaigns.core.words import counted

from . import mentions
from .admin_parts import Shelved, ShownInFilter, SourceFilter, campaigns, inline_for, is_owner
from .commands import curating
from .models import Entry

MOST_FILTERS = 5


class CampaignActionForm(ActionForm):
    # Its choices are the caller's, so the view fills them in and `act` checks the answer.
    campaign = forms.CharField(label="for", required=False, widget=forms.Select)


def _action(name: str, label: str, step: Callable[..., object]) -> Any:
    def act(model_admin: "EntryAdmin", request: HttpRequest, chosen: QuerySet[Any]) -> None:
        model_admin.act(request, chosen, step)

    act.__name__ = name
    return admin.action(description=label)(act)


class EntryAdmin(Shelved, ContentAdmin):
    section = "Rolldown compendium"
    change_form_template = "admin/compendium/change_form.html"
    search_fields = ["name", "description"]
    list_display = ["name", "in_brief", "campaign", "players"]
    action_form = CampaignActionForm
    actions: Any = [
        _action("adopt", "Copy into the campaign, to change", curating.entry_adopt),
        _action("duplicate", "Duplicate", curating.entry_duplicate),
        _action("show", "Show to players", partial(curating.entry_secrecy_set, secret=False)),
        _action("keep", "Keep from players", partial(curating.entry_secrecy_set, secret=True)),
        _action("put_away", "Put away, or hide if shared", curating.entry_put_away),
    ]

    @classmethod
    def of(cls, model: type[Entry]) -> type["EntryAdmin"]:
        """The admin of one table, with its own fields, filters and inline rows."""
        columns, parts = model.columns(), model.part_models().values()
        facets = [c.name for c in columns if c.choices or isinstance(c, models.BooleanField)]
        options = {
            "fields": [column.name for column in columns],
            "list_filter": [ShownInFilter, SourceFilter, *facets[:MOST_FILTERS]],
            "inlines": [inline_for(part) for part in parts],
        }
        return type(f"{model.__name__}Admin", (cls,), options)

    @admin.display(description="in brief")
    def in_brief(self, entry: Entry) -> str:
        return entry.summary

    @admin.display(description="campaign", ordering="room")
    def campaign(self, row: Any) -> str:
        return "Shared" if row.is_shared else str(row.room)

    @admin.display(description="players see it", boolean=True, ordering="secret")
    def players(self, entry: Entry) -> bool:
        return not entry.secret

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).prefetch_related(*self.model.part_models())

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        facets = (
            f"{name}__{test}" for name in self.list_filter[2:] for test in ("exact", "isnull")
        )
        return lookup in (ShownInFilter.parameter_name, SourceFilter.parameter_name, *facets)

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        """The only foreign key is the campaign."""
        rooms = Room.objects.filter(key__in=campaigns(request))
        owner = is_owner(request)
        nobody = "Shared by every campaign on this server" if owner else None
        return db_field.formfield(
            queryset=rooms, required=not owner, empty_label=nobody, initial=rooms.first()
        )

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if form.instance.edition and any(each.has_changed() for each in (form, *formsets)):
            form.instance.edition = ""  # It is the owner's now, and no release will replace it.
            form.instance.save()
        if change and form.instance.is_shared and "name" in form.changed_data:
            old = form.initial["name"]
            if left := mentions.follow_shared(self.model, old, form.instance.name):
                entries = counted(left, "entry", "entries")
                warning = f"Campaigns have {entries} of their own in which it is still {old}."
                self.message_user(request, warning, messages.WARNING)

    def edited(self, ctx: Context, before: Entry) -> None:
        mentions.follow(ctx, self.model, before.name, self.model.objects.get(pk=before.pk).name)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response: Any = super().changelist_view(request, extra_context)
        if form := (getattr(response, "context_data", None) or {}).get("action_form"):
            choices = [(key, str(seat.room)) for key, seat in campaigns(request).items()]
            form.fields["campaign"].widget.choices = choices
            form.initial["campaign"] = request.GET.get("campaign")
        return response  # type: ignore[no-any-return]

    def act(self, request: HttpRequest, chosen: QuerySet[Any], step: Callable[..., object]) -> None:
        """All or nothing, as one change that the campaign's log can undo."""
        seat = campaigns(request).get(request.POST.get("campaign", ""))
        try:
            if seat is None:
                raise Refused("Choose one of your Rolldown campaigns.")
            with acting(seat, "content_edit", undoable=True) as ctx:
                here = list(self.model.visible_to(seat).filter(pk__in=chosen))
                for entry in chosen.exclude(pk__in=[entry.pk for entry in here]):
                    if step is not curating.entry_duplicate:
                        raise Refused(f"{entry} is not in {seat.room}. Duplicate it to add it.")
                    here.append(entry)
                for entry in here:
                    step(ctx, entry=entry)
        except Refused as refusal:
            self.message_user(request, f"Nothing was changed. {refusal}", messages.ERROR)
        else:
            done = counted(len(here), "entry", "entries")
            self.message_user(request, f"Done for {done}. The log of {seat.room} can undo it.")

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if entry := kwargs.get("obj"):
            seats = campaigns(request).values()
            users = [s for s in seats if self.model.visible_to(s).filter(pk=entry.pk).exists()]
            context |= {"used_by": users, "copy_url": entry.admin_url("copy", entry.pk)}
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.copy_view))
        name = f"{self.opts.app_label}_{self.opts.model_name}_copy"
        return [path("<path:object_id>/copy/", view, name=name), *super().get_urls()]

    def copy_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        """Open a campaign's own copy of a shared entry, or with `duplicate` a second entry."""
        seat = campaigns(request).get(request.POST.get("campaign", ""))
        if seat is None or not object_id.isdecimal():
            raise Http404
        # After a double tap, the shared entry has given way to the first tap's copy.
        shared = self.model.objects.filter(room=None, pk=object_id)
        wanted = Q(pk=object_id) | Q(replaces__in=shared.values("key"))
        with acting(seat, "content_edit", undoable=True) as ctx:
            if (entry := self.model.visible_to(seat).filter(wanted).first()) is None:
                raise Http404
            if "duplicate" in request.POST:
                entry = curating.entry_duplicate(ctx, entry=entry)
            elif entry.is_shared:
                entry = curating.entry_adopt(ctx, entry=entry)
        return redirect(entry.admin_url("change", entry.pk))
