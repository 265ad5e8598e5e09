import re
from base64 import b64decode

from gamelib.widgets.players.skill import SetThePlayers
from gamelib.widgets.players.trial import AnalyseTheTrial, PlanTheTrial


def saved(link):
    return b64decode(re.search('base64,(.*?)"', link.value)[1])


def test_a_plan_offers_its_files_until_a_setting_changes():
    planner = PlanTheTrial()
    planner.students.value = "\n".join(["<i>Ann", *(f"Pupil {n}" for n in range(20))])
    planner.go.click()
    assert "can detect" in planner.message and "1 table of 5" in planner.layout.value
    first = saved(planner.links["score-sheet.csv"])
    planner.go.click()
    assert b"<i>Ann" in first and first == saved(planner.links["score-sheet.csv"])
    assert "<i>" not in planner.html()
    planner.game.value = "fish"
    assert not any(link.value for link in planner.links.values())
    planner.go.click()
    assert "too small" in planner.message


def test_a_loaded_list_is_used_as_it_was_read():
    planner = PlanTheTrial()
    planner.load("class.csv", b'Name,Form\n"Ng, Li, Jr",9B\nBo,9B')
    assert sorted(planner.design().students) == ["Bo", "Ng, Li, Jr"]
    planner.students.value = "1"
    assert "2 to 200 students" in planner.message and planner.failure is None


def test_the_simulated_sheet_is_called_simulated_even_after_it_is_saved_and_loaded():
    page = AnalyseTheTrial()
    page.demo.click()
    conclusion = page.message
    page.load("renamed.csv", saved(page.sample))
    assert page.message == conclusion and conclusion.startswith("Simulated class.")
    assert "Simulated class" in page.plot.value and b"Simulated class" in saved(page.report)


def test_the_reader_sets_both_players_and_plays_an_evening():
    lab = SetThePlayers()
    assert lab.message.startswith("Blue wins")
    lab.game.value = "Fish"
    (_, memory), (rival, _) = lab.settings
    rival.value = "best"
    assert "the same" in lab.message
    memory.value = 80
    assert lab.message.startswith("Orange wins")
    lab.go.click()
    assert len(lab.evenings[0]) == 9 and sum(lab.evenings[0]) < 4
