import re
from base64 import b64decode

from gamelib.cli import main
from gamelib.course.sheet_maker import SheetMaker


def offered(maker):
    links = re.findall(r'download="(.*?)" href="data:.*?,(.*?)"', maker.html())
    return {name: b64decode(data) for name, data in links}


def test_the_page_makes_what_the_command_makes_from_its_seed(tmp_path):
    maker = SheetMaker()
    maker.students.value = 3
    maker.make.click()
    (seed,) = re.findall(r"seed (\d+)", maker.message)
    main(["problems", "--lesson", "1", "--count", "3", "--seed", seed, "--out", str(tmp_path)])
    written = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    assert offered(maker) == written
    maker.seed.value = seed
    assert not offered(maker)
    maker.make.click()
    assert offered(maker) == written


def test_a_bad_seed_is_explained():
    maker = SheetMaker()
    maker.seed.value = "Monday"
    maker.make.click()
    assert "whole number" in maker.message and not offered(maker)
