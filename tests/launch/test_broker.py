import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import kombu
import pytest

pytestmark = pytest.mark.once


@pytest.fixture
def path(tmp_path):
    return tmp_path / "queue.sqlite3"


def connect(path, timeout=60):
    options = {"path": str(path), "timeout": timeout}
    return kombu.Connection(transport="meanwhile.broker:Transport", transport_options=options)


def send(connection, queue, *bodies):
    for body in bodies:
        connection.Producer().publish(body, routing_key=queue)


def drain(connection, queue):
    channel = connection.default_channel
    return [message.payload for message in iter(lambda: channel.basic_get(queue, True), None)]


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path)) as intruder:
        intruder.execute("BEGIN EXCLUSIVE")
        yield


def test_messages_outlive_their_sender_and_arrive_in_order_on_their_own_queue(path):
    with connect(path) as sender:
        send(sender, "play", "turn")
        send(sender, "slow", "forecast")
        send(sender, "play", {"portent": "ash ☄"})

    with connect(path) as receiver:
        assert drain(receiver, "play") == ["turn", {"portent": "ash ☄"}]
        assert drain(receiver, "slow") == ["forecast"]


def test_racing_consumers_get_every_message_exactly_once(path):
    def send_and_receive(first):
        received = []
        with connect(path) as connection:
            for number in range(first, first + 100):
                send(connection, "play", number)
                received += drain(connection, "play")
        return received

    with ThreadPoolExecutor(4) as pool:
        shares = list(pool.map(send_and_receive, [0, 100, 200, 300]))

    assert sorted(number for share in shares for number in share) == list(range(400))


def test_a_consumer_overtaken_after_reading_takes_the_next_message_instead(path):
    with connect(path) as slow, connect(path) as quick:
        send(quick, "play", "first")
        overtaken = []

        def overtake(statement):
            if statement.startswith("DELETE") and not overtaken:
                overtaken.extend(drain(quick, "play"))
                send(quick, "play", "second")

        slow.default_channel.db.set_trace_callback(overtake)

        assert drain(slow, "play") == ["second"]
        assert overtaken == ["first"]


def test_a_locked_file_delays_a_message_without_losing_it(path):
    with connect(path, timeout=0) as connection:
        send(connection, "play", "turn")

        with locked(path):
            assert drain(connection, "play") == []

        assert drain(connection, "play") == ["turn"]


def test_sending_to_a_locked_file_fails_in_a_way_that_celery_recovers_from(path):
    with connect(path, timeout=0) as connection:
        send(connection, "play", "before")

        with locked(path), pytest.raises(connection.connection_errors):
            send(connection, "play", "during")
        send(connection, "play", "after")

        assert drain(connection, "play") == ["before", "after"]


def test_a_message_that_was_never_acknowledged_goes_back_on_its_queue(path):
    with connect(path) as quitter:
        send(quitter, "play", "turn")
        assert quitter.default_channel.basic_get("play").payload == "turn"

    with connect(path) as successor:
        assert drain(successor, "play") == ["turn"]
