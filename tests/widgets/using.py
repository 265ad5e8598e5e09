"""Using an experiment as a page does."""

import json
import re


def press(experiment, label):
    """Press the first button in sight that has these words."""
    button = re.search(rf'data-widget="(\d+)"[^>]*>{re.escape(label)}</button>', experiment.html())
    experiment.markup.use(int(button[1]), "")
    assert experiment.failure is None, experiment.failure


def reloaded(experiment, fresh, *, shared=False):
    """`fresh`, after it has been given the experiment's state by way of JSON."""
    assert fresh.restore(json.loads(json.dumps(experiment.state(shared=shared))))
    assert fresh.state(shared=shared) == experiment.state(shared=shared)
    return fresh
