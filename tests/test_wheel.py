"""What the installed wheel carries besides its code."""

import importlib.metadata


def test_the_wheel_has_the_notices_of_its_crates():
    wheel = importlib.metadata.distribution("minesweeper-rs")
    notices = wheel.read_text("licenses/THIRD-PARTY-LICENSES.yml")
    assert "package_name: numpy" in notices
    assert "WHATWG" in notices
