import cv2
import numpy as np
import pytest

from pi_app.vision.advice import advise
from tests.bench.advice import blurred, darkened, glaring


def table(felt=(40, 90, 30), dice=8, white=235):
    """Dice in a touching row on a noisy mat."""
    image = np.full((360, 640, 3), felt, np.uint8)
    for x in range(330, 330 + 32 * dice, 32):
        cv2.rectangle(image, (x, 60), (x + 31, 91), (white,) * 3, -1)
        cv2.circle(image, (x + 16, 76), 8, (20, 110, 230), -1)
    return cv2.add(image, np.random.default_rng(1).integers(0, 6, image.shape, np.uint8))


def complaints(image, *tray):
    return {check.name: str(check.advice) for check in advise(image, *tray) if not check.ok}


@pytest.mark.parametrize(
    "image", [table(), table((8, 8, 8), dice=1), table((205, 210, 215)), table(white=255)]
)
def test_a_good_picture_passes_on_any_mat(image):
    assert [check.name for check in advise(image) if check.ok] == ["focus", "light", "glare"]


def test_each_fault_gets_its_own_advice():
    assert complaints(blurred(table())) == {"focus": "Blurred"}
    assert complaints(darkened(table())) == {"light": "Too dark"}
    assert complaints(glaring(table())) == {"glare": "Glare"}
    assert complaints(table((255, 255, 255)))["light"] == "Too bright"
    assert complaints(table(dice=0, felt=(90, 120, 90))) == {"focus": "Nothing sharp in view"}


def test_only_the_tray_counts():
    assert complaints(glaring(table()), (0.5, 0, 1, 0.4)) == {}


@pytest.mark.parametrize("tray", [(0, 0, 0, 0), (1, 1, 1, 1), (2, 2, -1, -1)])
def test_any_tray_gets_three_checks(tray):
    assert len(advise(table(), tray)) == 3


@pytest.mark.shared
def test_rendered_rolls_pass_until_they_are_spoiled(shared):
    for path in sorted(shared.glob("rendered/*/teach/00[01].jpg")):
        image = cv2.imread(str(path))
        assert complaints(image) == {}
        for spoil, name in ((blurred, "focus"), (darkened, "light"), (glaring, "glare")):
            assert name in complaints(spoil(image))


@pytest.mark.shared
def test_a_slanted_view_draws_no_complaint(shared):
    for path in sorted(shared.glob("rendered/twelve/slant/*.jpg"))[:5]:
        assert complaints(cv2.imread(str(path))) == {}
