from django.urls import path

from . import views

urlpatterns = [path("calendar/<str:token>/nights.ics", views.calendar, name="calendar")]
