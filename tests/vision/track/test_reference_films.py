"""The watcher follows the reference films, which show rendered games and real hands."""

import json
from itertools import islice, pairwise

import pytest

from pi_app.core import reasons
from pi_app.core.events import Places, Still, Unsure
from pi_app.devices.video import frames
from pi_app.vision.reader import Reader
from pi_app.vision.track.watcher import Watcher


@pytest.mark.shared
def test_the_rolls_of_a_filmed_game_at_half_its_frame_rate(shared):
    game, watcher, sights = shared / "rendered/twelve/game", Watcher(Reader()), []
    for n, frame in zip(range(400), frames(game / "game.mp4"), strict=False):
        sights += [] if n % 2 else watcher.see(frame.t, frame.image)
    truth = [json.loads(line) for line in (game / "stills.jsonl").read_text().splitlines()]
    rolls = [now for before, now in pairwise(truth[:5]) if not before["dice"]]
    stills = [sight for sight in sights if isinstance(sight, Still)]
    assert len(rolls) > 1
    for roll in rolls:
        told = min(stills, key=lambda still, roll=roll: abs(still.t - roll["first_frame"] / 30))
        assert (len(told.dice), told.t) == (
            len(roll["dice"]),
            pytest.approx(roll["first_frame"] / 30, abs=0.3),
        )


@pytest.mark.shared
def test_a_real_throw_is_read_and_each_place_is_bare_once_the_real_hand_has_left_it(shared):
    watcher, seen = Watcher(Reader("pips")), []
    for frame in islice(frames(shared / "validation/films/gathered-1.mp4"), 50, None, 2):
        seen += watcher.see(frame.t, frame.image)
    roll = next(sight.dice for sight in seen if isinstance(sight, Still) and sight.dice)
    assert sorted(die.face for die in roll) == list("11234")
    gone = {id: sight.t for sight in seen[::-1] if isinstance(sight, Places) for id in sight.gone}
    assert 3.7 < gone[max(roll, key=lambda die: die.x).id] < 4.3
    assert (len(gone), max(gone.values()) < 4.9) == (5, True)


@pytest.mark.shared
def test_a_real_pip_die_among_wooden_pawns_is_read_and_never_gone_under_a_hand(shared):
    watcher, seen = Watcher(Reader("pips")), []
    for frame in islice(frames(shared / "validation/films/ludo-covered.mp4"), 0, None, 3):
        seen += watcher.see(frame.t, frame.image)
    assert {tuple(die.face for die in sight.dice) for sight in seen if isinstance(sight, Still)} == {("5",)}
    places = [sight for sight in seen if isinstance(sight, Places)]
    assert any(sight.covered for sight in places)
    assert not any(sight.gone for sight in places)


@pytest.mark.shared
def test_a_table_is_not_called_empty_because_its_die_was_left_out_as_clutter(shared):
    watcher, seen = Watcher(Reader()), []
    for frame in islice(frames(shared / "validation/films/ludo-covered.mp4"), 45):
        seen += watcher.see(frame.t, frame.image)
    assert {sight.reason for sight in seen if isinstance(sight, Unsure)} == {reasons.FAINT}
    assert all(sight.dice for sight in seen if isinstance(sight, Still))
