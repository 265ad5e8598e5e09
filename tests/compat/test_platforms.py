"""The build's pins install without a compiler on machines that we cannot run on."""

import pytest

from book._tools.site import ROOT

PLATFORMS = ["x86_64-apple-darwin", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"]


@pytest.mark.parametrize("python", ["3.11", "3.13"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_pin_has_a_wheel(uv, platform, python, tmp_path):
    pins = tmp_path / "pins.txt"
    pins.write_text((ROOT / "requirements.txt").read_text().replace("-e .", ""))
    target = [f"--python-platform={platform}", f"--python-version={python}"]
    uv("pip", "compile", pins, *target, "--only-binary=:all:", "--no-deps")
