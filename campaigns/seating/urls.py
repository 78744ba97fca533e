from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from .forms import SignInForm
from .views import account, home, joining

sign_in = LoginView.as_view(template_name="seating/sign_in.html", form_class=SignInForm)

urlpatterns = [
    path("", home.home, name="home"),
    path("new/", home.campaign_new, name="campaign-new"),
    path("join/<str:token>/", joining.join, name="join"),
    path("link/<str:token>/", joining.link, name="link"),
    path("account/", account.account, name="account"),
    path("account/invite-host/", account.hosting_invite, name="hosting-invite"),
    path("sign-in/", sign_in, name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
]
