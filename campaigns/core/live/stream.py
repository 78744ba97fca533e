"""Server-sent events, streamed from outside Django.

A streaming view would hold a thread and a database connection for as long as a page is open. So
the view only authorises: it answers with a ticket in a header, and this wrapper swallows that
answer and streams in its place.
"""

import asyncio
import signal
import threading
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse

from .hub import UNSEATED, Hub, Ticket

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Any, Any, Any], Awaitable[None]]
# Sets of topics, and then None to end the stream.
Inbox = asyncio.Queue[set[str] | None]

HEARTBEAT = 15
TICKET_HEADER = "meanwhile-ticket"
# Under a server with no wrapper, such as runserver, the ticket must not reach the browser.
WRAPPED = "meanwhile.streams"
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


def hand_over(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    if not request.META.get("asgi.scope", {}).get(WRAPPED):
        return HttpResponse(status=204)
    return HttpResponse(headers={TICKET_HEADER: msgspec.json.encode(ticket).decode()})


class LiveUpdates:
    def __init__(self, django: App) -> None:
        self.django = django
        self.hub = Hub()
        self.inboxes: set[Inbox] = set()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._lifespan(receive, send)
            return
        ticket = None

        async def intercept(message: Message) -> None:
            nonlocal ticket
            ticket = ticket or dict(message.get("headers", ())).get(TICKET_HEADER.encode())
            if not ticket:
                await send(message)

        await self.django({**scope, WRAPPED: scope.get("method") == "GET"}, receive, intercept)
        if ticket:
            await self._stream(msgspec.json.decode(ticket, type=Ticket), receive, send)

    async def _stream(self, ticket: Ticket, receive: Receive, send: Send) -> None:
        inbox, loop = Inbox(), asyncio.get_running_loop()

        def tell(topics: set[str]) -> None:
            loop.call_soon_threadsafe(inbox.put_nowait, topics)

        async def end_on_disconnect() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            inbox.put_nowait(None)

        self.inboxes.add(inbox)
        listener, watch = self.hub.join(ticket, tell), loop.create_task(end_on_disconnect())
        try:
            await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
            topics: set[str] | None = set()
            while topics is not None:
                # With no topics it is a heartbeat, by which a page notices a dead connection.
                body = f"data: {' '.join(sorted(topics))}\n\n".encode()
                await send({"type": "http.response.body", "body": body, "more_body": True})
                if UNSEATED in topics:
                    break
                topics = set()
                with suppress(TimeoutError):
                    topics = await asyncio.wait_for(inbox.get(), HEARTBEAT)
            await send({"type": "http.response.body"})
        finally:
            watch.cancel()
            self.hub.leave(listener)
            self.inboxes.discard(inbox)

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        self.hub.start()
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                stop = partial(self._stop, asyncio.get_running_loop(), signal.getsignal(number))
                signal.signal(number, stop)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})

    def _stop(self, loop: asyncio.AbstractEventLoop, server_handler: Any, *args: Any) -> None:
        """End every stream: the server waits for open responses before it shuts down."""
        for inbox in self.inboxes:
            loop.call_soon_threadsafe(inbox.put_nowait, None)
        if callable(server_handler):
            server_handler(*args)
