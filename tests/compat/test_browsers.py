"""The pages in Firefox and in WebKit, which is Safari's engine."""

import shutil

import pytest
from pyvirtualdisplay import Display
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from book._tools.site import PATIENCE, served
from gamelib.cambio import Match
from gamelib.experiments import simulate


def firefox():
    """Selenium fetches Firefox and its driver if the machine lacks them."""
    options = webdriver.FirefoxOptions()
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    driver = shutil.which("WebKitWebDriver")
    assert driver, "Install WebKit's driver: apt-get install webkit2gtk-driver xvfb"
    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(driver))


class Reader:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def visit(self, name):
        self.driver.get(f"{self.site.url}{name}.html")

    def find(self, selector):
        return self.wait(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def wait(self, condition):
        return WebDriverWait(self.driver, PATIENCE / 1000).until(lambda _: condition())

    def reads(self, selector, words):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        self.wait(lambda: words in self.driver.execute_script(script, selector))

    def reach(self, selector):
        script = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
        self.driver.execute_script(script, element := self.find(selector))
        return element

    def run(self, code):
        """Types one line over the first plain cell, and presses Run."""
        if not self.driver.find_elements(By.CSS_SELECTOR, ".cm-content"):
            self.reach(".cell:not(.tag_hide-input) > .cell-edit").click()
        self.reach(".cm-content").click()
        select_all = ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("a")
        select_all.key_up(Keys.CONTROL).send_keys(Keys.BACKSPACE).perform()
        self.driver.execute_script("document.execCommand('insertText', false, arguments[0])", code)
        self.reach(".cell-run").click()


@pytest.fixture(scope="module", params=[firefox, webkit])
def reader(request):
    with Display(size=(1280, 900)), served() as site, request.param() as driver:
        yield Reader(driver, site)


def test_an_experiment_starts_and_answers(reader):
    reader.visit("book/mixed/01-why-randomise")
    reader.reach(".tag_live")
    reader.reach(".tag_live[data-live=ready] .gl-primary").click()
    reader.reads(".tag_live .gl-status", "You played heads")


def test_an_edited_cell_runs_and_stops_and_plays_a_compiled_game(reader):
    reader.visit("book/mixed/05-penalty-kicks")
    reader.run("import sympy; print(sympy.factorint(2026))")
    reader.reads(".is-yours", "{2: 1, 1013: 1}")

    reader.run("print('off we go'); [0 for _ in iter(int, 1) if False]")
    reader.reads(".is-yours", "off we go")
    reader.reach(".cell-buttons button:last-of-type").click()
    reader.reads(".cell-fault", "You stopped it")  # A busy machine may have to start Python afresh.

    imports = "from gamelib.cambio import Match; from gamelib.experiments import simulate"
    played = "simulate(Match(['best', 'guide']), 2000).win_rate(0).value"
    reader.run(f"import sys; {imports}; print({played}, 'compiled_cambio' in sys.modules)")
    here = simulate(Match(["best", "guide"]), 2000).win_rate(0).value
    reader.reads(".is-yours", f"{here} True")
