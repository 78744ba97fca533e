from django.urls import path

from .views import email_answer

urlpatterns = [
    path("email/<str:token>/confirm/", email_answer, {"wanted": True}, name="email-confirm"),
    path("email/<str:token>/stop/", email_answer, {"wanted": False}, name="email-unsubscribe"),
]
