from django.urls import path

from . import views

urlpatterns = [
    path("t/<slug:room>/compendium/export/", views.export, name="compendium-export"),
    path("t/<slug:room>/compendium/upload/", views.upload, name="compendium-upload"),
]
