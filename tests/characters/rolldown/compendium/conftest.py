import pytest
from django.contrib import admin


@pytest.fixture(autouse=True)
def no_admin_sidebar(monkeypatch):
    """It lists every model on every page, which takes longer than the page. Other tests draw it."""
    monkeypatch.setattr(admin.site, "get_app_list", lambda request: [])
