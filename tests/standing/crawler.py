"""Reads the product as a browser would, so that a new screen or form is tested unasked."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup
from django.apps import apps
from django.urls import resolve

from campaigns.core.models import InRoom
from campaigns.core.runner import COMMANDS
from tests.table import client_for

MOST_PAGES = 600


@dataclass(frozen=True)
class Offer:
    """One button of one form, filled in and ready to send."""

    seat: object
    url: str
    data: dict

    @property
    def command(self):
        return resolve(self.url).kwargs["name"]

    def send(self, **changes):
        return client_for(self.seat.user).post(
            self.url, self.data | changes, HTTP_HX_REQUEST="true"
        )


def crawl(seat, follow=lambda url: True):
    """Yield the address and response of everything that the seat's table screen leads to."""
    client, home = client_for(seat.user), f"/t/{seat.room.key}/"
    queue, seen = [home], {home}
    for url in queue:
        assert len(queue) < MOST_PAGES, "The crawl does not end."
        response = client.get(url, headers={"HX-Request": "true"} if "/do/" in url else {})
        assert response.status_code == 200, f"{seat} was offered {url}: {response.status_code}"
        response.soup = BeautifulSoup(response.text, "html.parser")
        yield url, response
        for preview in response.soup.select("#preview"):
            answer = client.post(preview["hx-post"], filled_in(preview.find_parent("form")))
            assert answer.status_code == 200, f"The preview of {url}: {answer.status_code}"
            answer.soup = BeautifulSoup(answer.text, "html.parser")
            yield f"{url} (preview)", answer
        for element in response.soup.select("a[href], [hx-get]"):
            link = urljoin(url, element.get("hx-get") or element["href"]).split("#")[0]
            if link.startswith(home) and link not in seen and follow(link):
                seen.add(link)
                queue.append(link)


def command_of(url):
    match = resolve(urlsplit(url).path)
    return match.kwargs["name"] if match.url_name == "command" else None


def offers(seat, wanted):
    """Every way that the seat's screens give to send one of the `wanted` commands."""

    def leads_there(url):
        name = command_of(url)
        if name is None:
            return not re.search(r"/panel/|[?&]show=", url)  # The same forms as on the pages.
        return name in wanted or getattr(COMMANDS[name].form, "removal", "") in wanted

    for _, response in crawl(seat, leads_there):
        for form in response.soup.select("form[hx-post]"):
            for button in form.select("button:not([type=button], [disabled])"):
                url = button.get("formaction") or form["hx-post"]
                if command_of(url) in wanted:
                    pressed = {button["name"]: [button["value"]]} if button.get("name") else {}
                    yield Offer(seat, url, filled_in(form) | pressed)


def filled_in(form):
    """What a person in a hurry would send: the defaults, the examples and the first choices."""
    data = {}
    editing = form.select("[name^=initial-]")
    for field in form.select("input[name], textarea[name], select[name]"):
        name, kind = field["name"], field.get("type", field.name)
        if kind in ("radio", "checkbox"):
            peers = form.find_all("input", attrs={"name": name})
            chosen = [peer for peer in peers if peer.has_attr("checked")]
            if not chosen and (kind == "radio" or field.has_attr("value")):
                chosen = peers[:1]
            data[name] = [peer.get("value", "on") for peer in chosen]
        elif kind == "select":
            data[name] = [(field.select("[selected]") or field.select("option"))[0]["value"]]
        elif kind == "hidden":
            data.setdefault(name, []).append(field.get("value", ""))
        elif kind == "datetime-local":
            data[name] = [f"{date.today() + timedelta(days=30)}T19:00"]  # noqa: DTZ011
        else:
            value = field.text.strip() if kind == "textarea" else field.get("value", "")
            if editing and value:
                value, editing = _changed(field, value), False
            needed = field.has_attr("required") or field.get("id") == "composer-text"
            data[name] = [value or (_example(field) if needed else "")]
    if editing and (other := form.select_one("[type=radio]:not([checked])")):
        data[other["name"]] = [other["value"]]  # An edit form with nothing to type in.
    return data


def _example(field):
    return (
        field.get("min", "1") if field.get("type") == "number" else field.get("placeholder", "Test")
    )


def _changed(field, value):
    if field.get("type") != "number":
        return f"{value[:-1]}x"
    return str(int(value) + (-1 if int(value) > int(field.get("min", 0)) else 1))


def room_models():
    return [model for model in apps.get_models() if issubclass(model, InRoom)]
