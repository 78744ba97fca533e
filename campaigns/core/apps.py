from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.utils.module_loading import autodiscover_modules


class CoreConfig(AppConfig):
    default = True
    name = "campaigns.core"
    verbose_name = "Campaigns"

    def ready(self) -> None:
        # Importing these modules is how an app registers what it brings to the table.
        autodiscover_modules("commands", "panels")


class GMAdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "campaigns.core.admin_site.GMSite"
