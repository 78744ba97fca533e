from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.module_loading import autodiscover_modules


class CompendiumConfig(AppConfig):
    name = "characters.rolldown.compendium"

    def ready(self) -> None:
        from .shipping import load  # It needs the models.

        # Importing its `content` module is how an app registers its tables.
        autodiscover_modules("content")
        post_migrate.connect(load, sender=self)
