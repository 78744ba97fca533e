from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class NotifyConfig(AppConfig):
    name = "campaigns.notify"

    def ready(self) -> None:
        # Where an app declares its kinds of notice, and which of its facts call for one.
        autodiscover_modules("notices")
