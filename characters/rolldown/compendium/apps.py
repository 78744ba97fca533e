from django.apps import AppConfig
from django.contrib import admin
from django.db.models.signals import post_migrate
from django.utils.module_loading import autodiscover_modules


class CompendiumConfig(AppConfig):
    name = "characters.rolldown.compendium"

    def ready(self) -> None:
        from .entry_admin import EntryAdmin
        from .shipping import load
        from .tables import TABLES

        # Importing its `content` module is how an app registers its tables.
        autodiscover_modules("content")
        for table in TABLES.values():
            admin.site.register(table.model, EntryAdmin.of(table.model))
        post_migrate.connect(load, sender=self)
