from campaigns.core import permissions
from campaigns.core.context import Context, subscribe
from campaigns.core.facts import JobFailed, JobSettled
from campaigns.core.visibility import GM

from . import mail
from .kinds import Kind
from .telling import tell, withdraw

FAILURE = Kind("failure", "Something failed in the background", "triangle-alert", permissions.gm)
EMAILS = (mail.confirmation_email.__name__, mail.notices_email.__name__)


@subscribe(JobFailed)
def tell_of_a_failure(ctx: Context, fact: JobFailed) -> None:
    title = f"Could not finish “{fact.title}”"
    # An email about a failed email would fail in its turn, for ever.
    is_email = fact.command in EMAILS
    tell(ctx, GM, FAILURE, title, fact.reason, key=str(fact.job), in_app_only=is_email)


@subscribe(JobSettled)
def forget_a_failure(ctx: Context, fact: JobSettled) -> None:
    withdraw(ctx, FAILURE, str(fact.job))
