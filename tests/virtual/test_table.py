"""Dice on the virtual table are thrown, come to rest, and are read from the pixels alone."""

from itertools import combinations
from math import dist
from random import Random

import pytest

from pi_app.artwork import cubes
from pi_app.games.nada.dealers.classic import whole_box
from pi_app.virtual.table import HEIGHT, PLAY_AREA, SPACING, VirtualTable
from tests.bench.virtual import KINDS, play


@pytest.mark.parametrize(("size", "count", "apart"), [(100, 12, False), (68, 36, True)])
def test_thrown_dice_come_in_from_outside_and_rest_clear_of_each_other(size, count, apart):
    left, top, right, bottom = PLAY_AREA
    for seed in range(20):
        table = VirtualTable(Random(seed), size, PLAY_AREA)
        table.throw(whole_box(Random(seed))[:count], 0, apart=apart)
        assert all(die.y - die.height * cubes.RISE > bottom for die in table.from_above(0).dice)
        resting = table.from_above(table.rests).dice
        for nearly, die in zip(table.from_above(table.rests - 0.01).dice, resting, strict=True):
            assert dist((nearly.x, nearly.y), (die.x, die.y)) < 1, "it does not jump at the end"
            assert (nearly.angle, nearly.tip, nearly.height) == (die.angle, 0, 0)
        assert all(left < die.x < right and top < die.y < bottom for die in resting)
        assert min(dist(a.place, b.place) for a, b in combinations(table.cubes, 2)) >= size * SPACING


def test_a_taken_die_leaves_in_the_hand():
    table = VirtualTable(Random(1), 100)
    table.throw(whole_box(Random(1))[:3], 0)
    taken = table.cubes[0]
    table.take(taken.place, 1)
    assert table.from_above(1).hand == taken.place
    leaving = table.from_above(table.rests - 0.001)
    assert leaving.hand == leaving.dice[-1][2:4]
    assert leaving.hand[1] > HEIGHT
    assert table.from_above(table.rests) == (tuple(cube.pose for cube in table.cubes), None)
    assert taken not in table.cubes


@pytest.mark.parametrize("kind", KINDS)
def test_a_throw_is_read_rightly(kind):
    assert [outcome for outcome, *_ in play(kind, Random(1), rolls=1)] == ["right"]


def test_two_dice_of_a_symbol_that_the_box_has_not_met_do_not_hold_up_a_roll():
    # The fourth roll of this game brings the first two umbrellas, whose thin lines look unclear.
    outcomes = [outcome for outcome, *_ in play("all-in", Random("5/all-in/2"), rolls=4, rate=15)]
    assert outcomes == ["right"] * 4
