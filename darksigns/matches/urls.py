from django.urls import path

from . import views

urlpatterns = [
    path("", views.matches, name="matches"),
    path("rules/", views.rules, name="match-rules"),
    path("join/<str:token>/", views.join, name="match-join"),
]
