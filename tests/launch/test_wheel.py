import json
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.server import ROOT, Server, fetch

pytestmark = pytest.mark.once


def install_wheel(folder):
    """Install into a new environment that borrows our dependencies, but not our checkout."""
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder],
        cwd=ROOT,
        check=True,
    )
    [wheel] = folder.glob("*.whl")
    venv.create(folder / "env", symlinks=sys.platform != "win32")
    pip = [sys.executable, "-m", "pip", "--python", folder / "env"]
    subprocess.run([*pip, "install", "--no-deps", "--no-index", wheel], check=True)

    paths = sysconfig.get_paths("venv", {"base": folder / "env"})
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return Path(paths["scripts"], "meanwhile")


@pytest.mark.thorough
def test_the_wheel_serves_pages_and_static_files_outside_the_checkout(tmp_path):
    command = install_wheel(tmp_path)

    server = Server(tmp_path / "data", command=[command], cwd=tmp_path)
    assert json.loads(server.run("demo", "--json"))["campaigns"]

    with server:
        page = BeautifulSoup(fetch(server.owner_link), "html.parser")
        assets = [tag.get("href") or tag["src"] for tag in page.select("link[href], script[src]")]

        assert any(asset.endswith(".css") for asset in assets)
        for asset in assets:
            assert fetch(server.url + asset)
