from contextlib import closing

import pytest

from tests.server import Server


@pytest.fixture
def server(tmp_path):
    """A server that has not been started, with a data folder that does not exist yet."""
    with closing(Server(tmp_path / "data")) as server:
        yield server
