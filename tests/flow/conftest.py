import pytest

from pi_app.app.machine import Machine
from tests import proofreader

GLANCE = 0.2  # seconds of play between looks at a page that stays
proofread = set()


@pytest.fixture(autouse=True)
def every_screen_fits_in_every_language(monkeypatch):
    """Each screen that a test in this folder comes to is proofread after it, if its words are new."""
    views, step, last = {}, Machine.step, (None, None)

    def step_and_look(machine, now, commands=()):
        nonlocal last
        step(machine, now, commands)
        if last != (last := (machine.flow.page, now // GLANCE)):
            view = machine.table_view()
            views[proofreader.wording(view)] = view

    monkeypatch.setattr(Machine, "step", step_and_look)
    yield
    found = set()
    for wording, view in views.items():
        if not wording <= proofread:
            proofread.update(wording)
            found.update(proofreader.faults(view))
    assert not found, "\n".join(["Shorten the words, or give them room:", *sorted(found)])
