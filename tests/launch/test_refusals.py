"""Whatever prevents a start is explained in one line."""

import socket

import pytest

from scripts.services import free_port

pytestmark = pytest.mark.once


def refusal(server, *arguments):
    done = server.attempt(*arguments)
    assert done.returncode != 0
    assert done.stdout == ""
    [line] = done.stderr.splitlines()
    return line


@pytest.mark.parametrize("command", ["--no-browser", "web"])
def test_a_busy_port_is_reported_before_any_data_is_touched(server, command):
    with socket.create_server(("127.0.0.1", server.port)):
        line = refusal(server, command, "--host", "127.0.0.1", "--port", str(server.port))

    assert f"Port {server.port} is already in use" in line
    assert not server.data_folder.exists()


@pytest.mark.parametrize("port", ["eighty", "0", "65536"])
def test_a_bad_port_is_refused(server, port):
    assert "from 1 to 65535" in refusal(server, "--port", port)


def test_a_misspelt_option_is_refused(server):
    assert "--qeue" in refusal(server, "worker", "--qeue", "play")


def test_a_data_folder_that_cannot_be_made_is_named(server):
    server.data_folder.write_text("A file is in the way.")

    assert f"Cannot write to the data folder {server.data_folder}" in refusal(server, "link")


def test_an_unreachable_database_is_reported_without_its_password(server):
    server.env["DATABASE_URL"] = f"postgres://gm:swordfish@127.0.0.1:{free_port()}/saga"

    line = refusal(server, "link")

    assert "Cannot use the database saga" in line
    assert "swordfish" not in line


def test_a_malformed_database_url_gets_an_example(server):
    server.env["DATABASE_URL"] = "saga"

    assert "postgres://user:password@" in refusal(server, "link")


def test_a_damaged_database_file_is_named(server):
    server.env.pop("DATABASE_URL", None)
    server.data_folder.mkdir()
    (server.data_folder / "meanwhile.sqlite3").write_text("Not a database. " * 100)

    assert "meanwhile.sqlite3: file is not a database" in refusal(server, "link")


@pytest.mark.thorough
def test_a_second_copy_on_the_same_data_folder_is_turned_away(server):
    server.start()

    line = refusal(server, "--no-browser", "--host", "127.0.0.1", "--port", str(free_port()))

    assert f"already running on the data folder {server.data_folder}" in line
