"""A first game teaches by playing."""

from pi_app.core.dice import matches
from pi_app.core.settings import first_settings
from pi_app.games.nada.commands import TakeDie
from pi_app.storage import games
from pi_app.storage.history import History
from tests.rig import Rig, settings_for


def test_two_presses_bring_a_match_and_then_a_nada_with_nothing_to_lose(peek):
    rig = Rig(first_settings(), step=0.1)
    rig.match()
    rig.match()
    assert len(matches(rig.live_roll())) == 1
    assert (rig.referee.players, rig.referee.start.bots) == (["Player 1"], {})
    rig.nada()
    rig.wait_until(lambda: rig.rulings)
    assert "No harm done. Try again" in rig.said

    dice = rig.live_roll()
    rig.wait(20)  # nobody races, and nothing runs out
    die = next(die for die in dice if die.face in matches(dice))
    rig.send(TakeDie(die.x, die.y))
    rig.wait_until(lambda: len(rig.rulings) == 2)
    rig.wait(1.5)
    assert not {"round", "round-over"} & {cue.sound for cue in rig.listener.cues}
    assert matches(rig.live_roll()) == []
    rig.nada()
    rig.wait(1)
    assert [kind for kind, _, _ in rig.rulings] == ["wrong", "match", "nada"]
    assert (games.last_game(), History().results()) == (None, [])

    rig.wait_until(lambda: rig.referee.start.game == "classic")
    assert rig.referee.scores == {"Player 1": 0, "Robo": 0}


def test_it_can_be_skipped_before_or_while_it_runs_and_is_offered_once(peek):
    rig = Rig(settings_for(explained=[]), size=(800, 480), step=0.1)
    rig.choose("Play")
    assert rig.labels == ["Warm up first", "Let's play", "Back"]
    rig.choose("Warm up first")
    rig.type("escape")
    rig.choose("Skip the warm-up")
    assert rig.referee.start.game == "classic"
    rig.type("escape")
    rig.choose("End the game", "Yes, end it", "Game", "All In", "Play")
    assert rig.labels == ["Let's play", "Back"]
