"""Email, in plain text. An address gets one request to confirm, and nothing else until it does."""

import smtplib
from email.utils import make_msgid
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from campaigns.core import jobs
from campaigns.core.models import Job
from campaigns.core.refusal import Refused

from . import outbox
from .models import Notice, Preferences

LONGEST_LETTER = 10_000
PERMANENT = range(500, 600)


def is_set_up() -> bool:
    """Without a public address, no letter could carry a link to unsubscribe."""
    return bool(settings.EMAIL_HOST and settings.PUBLIC_URL)


@jobs.errand("Ask to confirm an email address")
def confirmation_email(job: Job) -> None:
    reader = Preferences.in_force().filter(seat=job.arguments["seat"], confirmed=False).first()
    if reader and reader.email:
        _send(reader, "Confirm your address", "notify/confirm.txt")


@jobs.errand("Send an email")
def notices_email(job: Job) -> None:
    reader = Preferences.in_force().filter(seat=job.arguments["seat"], confirmed=True).first()
    if reader is None:
        return
    wanted = Notice.visible_to(reader.seat).exclude(kind__in=reader.off_by_email)
    if sections := outbox.sections(outbox.load(job, wanted, LONGEST_LETTER)):
        subject = sections[0][0] + (", and more" if sections[1:] else "")
        _send(reader, subject, "notify/letter.txt", sections=sections)


def _send(reader: Preferences, subject: str, template: str, **context: object) -> None:
    if not is_set_up():
        raise Refused("This server is no longer set up to send email.")
    room = reader.seat.room
    leave = outbox.link(reverse("email-unsubscribe", args=[reader.token]))
    confirm = outbox.link(reverse("email-confirm", args=[reader.token]))
    context |= {"room": room, "seat": reader.seat, "leave": leave, "confirm": confirm}
    letter = EmailMessage(
        # One line, with nothing that a mail client would take for an encoded word.
        " ".join(f"[{room}] {subject}".split()).replace("=?", "= ?"),
        render_to_string(template, context),
        to=[reader.email],
        headers={
            # The default would name this machine, after a slow lookup.
            "Message-ID": make_msgid(domain=urlsplit(settings.PUBLIC_URL).hostname),
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{leave}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
    try:
        letter.send()
    except OSError as error:
        # The server's own words may quote the address, which is not for the GM to read.
        code = _reply_code(error)
        answer = f"answered {code}" if code else "could not be reached"
        trouble = Refused if code in PERMANENT else jobs.NotYet
        raise trouble(f"The mail server {answer} for {reader.seat}'s email.") from None


def _reply_code(error: OSError) -> int:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return max(code for code, _ in error.recipients.values())
    return error.smtp_code if isinstance(error, smtplib.SMTPResponseException) else 0
