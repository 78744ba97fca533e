from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """A person. Most never choose a username or a password; the server's owner is a superuser."""

    may_host = models.BooleanField("may create campaigns", default=False)

    @property
    def is_host(self) -> bool:
        return self.is_superuser or self.may_host

    def __str__(self) -> str:
        return self.first_name or self.username
