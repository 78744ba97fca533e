# Loaded with the settings, so that `shared_task` finds this app in every process.
from meanwhile.celery import app as celery_app

__all__ = ["celery_app"]
