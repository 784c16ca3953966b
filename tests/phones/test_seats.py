"""Switching phones on, and who gets which seat."""

import cv2
import pygame
import pytest

from pi_app.storage import settings
from pi_app.views.phones import PhoneAccess, ServePhones
from tests.phones.handsets import PhoneRig


def scan(rig):
    rig.wait(0.4)
    return cv2.QRCodeDetectorAruco().detectAndDecode(
        pygame.surfarray.array3d(rig.surface).swapaxes(0, 1).copy()
    )[0]


def test_the_port_is_open_only_while_phones_are_on_and_the_screen_shows_its_code(seated):
    (rig,) = seated("classic", phones=False, size=(800, 480))
    assert rig.server is None
    rig.choose("Players", "Phones")
    first, server = scan(rig), rig.server
    assert first == f"http://127.0.0.1:8765/{server.admission.token}"
    assert len(server.admission.token) >= 22
    assert settings.load().phones
    rig.choose("New code")
    assert first != scan(rig) == f"http://127.0.0.1:8765/{server.admission.token}"
    rig.choose("Switch phones off")
    rig.wait(0.1)
    assert not (server.open or settings.load().phones or rig.flow.latest(PhoneAccess).address)


def test_a_look_at_the_code_does_not_make_one_run_with_phones_last(seated):
    (rig,) = seated("classic", phones=False)
    rig.flow.ask(ServePhones(True))
    rig.wait(0.2)
    rig.choose("Players", "Phones")
    assert rig.server.open
    assert not rig.flow.settings.phones


def test_a_phone_keeps_its_seat_through_a_new_line_a_new_name_and_a_restart(seated):
    (rig,) = seated("classic")
    ada = rig.phone("  Ada ", "moon")
    assert (ada.seat["name"], ada.seat["picture"]) == ("Ada", "moon")
    assert [choice["picture"] for choice in rig.phone().sheets[-1]["join"] if choice["taken"]] == ["moon"]
    rig.flow.settings.players[0].name = "Adah"
    ada.connect()
    ada.do("Sit", name="Somebody else")
    assert [player.name for player in rig.flow.settings.players] == [ada.seat["name"]] == ["Adah"]
    assert PhoneRig(settings.load()).phone(known_as=ada.name).seat["name"] == "Ada"


@pytest.mark.parametrize(
    ("typed", "notice"),
    [
        ("ADA", "Somebody is called ADA already"),
        ("Robo", "Somebody is called Robo already"),
        (" \n\u200d", "Type a name of up to 24 letters"),
        ("x" * 25, "Type a name of up to 24 letters"),
    ],
)
def test_a_name_that_will_not_do_is_refused_on_that_phone(seated, typed, notice):
    rig, ada, other = seated("classic", "Ada", typed, players=["Robo:easy"])
    assert (other.seat, other.notice, ada.notice) == (None, notice, "")
    assert len(rig.flow.settings.players) == 2


def test_names_stay_text(seated):
    seated("classic", '{name} "<b>" \\', "a\u202e\x1b[2J\nb", "Zoe\u0308 👩‍🚀")
    assert [player.name for player in settings.load().players] == ['{name} "<b>" \\', "a [2J b", "Zoë 👩‍🚀"]


def test_a_listed_player_may_take_to_a_phone_but_not_during_a_game(seated):
    rig, ada = seated("liars-dice", "ada", players=["Ada", "Ben"])
    assert ada.seat["name"] == "Ada"
    rig.choose("Play")
    ada.hang_up()
    rig.wait(16)
    assert [rig.phone(name).seat for name in ("Ada", "Ben")] == [None, None]


def test_a_phone_that_comes_during_a_game_is_a_latecomer(seated):
    (rig,) = seated("classic", players=["Ada", "Ben"])
    rig.choose("Play")
    cy = rig.phone("Cy")
    rig.live_roll()
    rig.wait(1)
    cy.touch("match")
    rig.wait(0.4)
    assert (rig.referee.players, rig.referee.latest.player) == (["Ada", "Ben", "Cy"], "Cy")


def test_a_removed_player_is_offered_to_join_again(seated):
    rig, ada = seated("classic", "Ada")
    rig.choose("Players", "Ada", "Remove")
    rig.wait(0.1)
    assert (ada.seat, rig.server.admission.seated) == (None, frozenset())
