"""The real processes: starting, dying and stopping."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from scripts.services import free_port
from tests.server import fetch, wait_for

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="These send POSIX signals.")

# Loaded by each process, to record the tasks that workers finish.
TASK_SPY = """
from celery.signals import task_success

@task_success.connect
def record(sender, **kwargs):
    with open({log!r}, "a") as log:
        print(sender.request.hostname, sender.name, file=log)
"""


def is_healthy(server):
    with suppress(OSError):
        fetch(f"{server.url}/healthz")
        return True
    return False


def children(server):
    return psutil.Process(server.process.pid).children(recursive=True)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def after_banner(server):
    return server.output().rpartition("Press Ctrl-C to stop.\n")[2]


def inject(server, folder, code):
    """Run `code` at the start of each of the server's processes."""
    (folder / "sitecustomize.py").write_text(code)
    server.env["PYTHONPATH"] = str(folder)


@pytest.fixture
def swept(server, tmp_path):
    """Tells whether beat, the broker and the play worker have carried a sweep through."""
    log = tmp_path / "tasks"
    log.touch()
    inject(server, tmp_path, TASK_SPY.format(log=str(log)))
    return lambda: "@meanwhile campaigns.core.tasks.sweep" in log.read_text()


def test_ctrl_c_stops_a_working_server_quietly_and_leaves_nothing(server, swept):
    server.start()
    wait_for(swept, server.output)
    processes = children(server)

    os.killpg(server.process.pid, signal.SIGINT)

    assert server.process.wait() == 0
    assert len(processes) == 4
    assert not any(map(is_alive, processes))
    assert server.output().startswith("\nMeanwhile is running.")
    assert after_banner(server) == ""


@pytest.mark.once
@pytest.mark.thorough
def test_sigterm_and_a_closed_terminal_stop_it_too_and_free_the_port_at_once(server):
    for number in signal.SIGTERM, signal.SIGHUP:
        server.start()
        assert is_healthy(server)
        processes = children(server)

        server.process.send_signal(number)

        assert server.process.wait() == 0
        assert not any(map(is_alive, processes))
        assert after_banner(server) == ""


@pytest.mark.once
@pytest.mark.thorough
def test_killed_children_come_back_but_none_outlives_a_killed_supervisor(server):
    server.start()
    for child in children(server):
        child.kill()

    wait_for(lambda: server.output().count("Starting it again") == 4, server.output)
    wait_for(lambda: is_healthy(server) and sum(map(is_alive, children(server))) == 4)
    processes = children(server)
    server.process.kill()

    wait_for(lambda: not any(map(is_alive, processes)))


@pytest.mark.once
@pytest.mark.thorough
def test_it_gives_up_on_a_child_that_keeps_dying(server, tmp_path):
    inject(server, tmp_path, "import os, sys\nif 'beat' in sys.orig_argv: os._exit(7)")

    done = server.attempt("--no-browser", "--host", "127.0.0.1", "--port", str(server.port))

    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("The scheduler keeps stopping (status 7)")
    assert not is_healthy(server)


@pytest.mark.once
@pytest.mark.thorough
def test_the_browser_is_sent_to_the_owners_link(server, tmp_path):
    visited = tmp_path / "visited"
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{visited}"')
    browser.chmod(0o700)
    server.env["BROWSER"] = str(browser)

    server.start(browser=True)

    assert wait_for(lambda: visited.exists() and visited.read_text()) == f"{server.owner_link}#go\n"
    assert server.owner_link.startswith(f"{server.url}/link/")
    assert server.output().count("http://") == 1  # Loopback has no address to offer to phones.


@pytest.mark.thorough
def test_web_worker_and_beat_can_start_together_on_an_empty_data_folder(server, swept):
    server.spawn("web", "--host", "127.0.0.1", "--port", str(server.port))
    server.spawn("worker")
    server.spawn("beat")

    wait_for(lambda: server.output() or (is_healthy(server) and swept()))

    assert server.output() == ""


@pytest.mark.once
@pytest.mark.thorough
def test_the_demo_prints_only_json_even_beside_a_file_named_like_one_of_ours(server, tmp_path):
    (tmp_path / "dice.py").write_text("raise SystemExit('The wrong dice were imported.')")
    server.command = [sys.executable, "-P", "-m", "meanwhile"]
    server.cwd = tmp_path

    assert json.loads(server.run("demo", "--json"))["campaigns"]


@pytest.mark.once
def test_sending_a_task_to_an_absent_redis_fails_without_waiting_to_retry(server):
    send = (
        "import time, meanwhile; time.sleep = lambda seconds: exit('It waited.');"
        "import kombu.utils.functional as retrying; retrying.sleep = time.sleep;"
        "meanwhile.celery_app.send_task('anything', ignore_result=True)"
    )
    env = server.env | {
        "DJANGO_SETTINGS_MODULE": "meanwhile.settings",
        "REDIS_URL": f"redis://127.0.0.1:{free_port()}/0",
    }

    done = subprocess.run([sys.executable, "-c", send], env=env, capture_output=True, text=True)

    assert done.stderr.splitlines()[-1].startswith("kombu.exceptions.OperationalError")
