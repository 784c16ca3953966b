import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageFont

from pi_app.screen import text, typefaces


def ink(words, face="body", size=40):
    """How much of each pixel is covered, cropped to the letters."""
    picture = text.render(words, size, "white", face)
    return pygame.surfarray.array_alpha(picture.subsurface(picture.get_bounding_rect()))


def forget():
    text._cache = text._Cache()
    for module in (text, typefaces):
        for function in vars(module).values():
            getattr(function, "cache_clear", lambda: None)()


@pytest.fixture
def computer(monkeypatch):
    """A monkeypatch for what the computer has installed."""
    forget()
    yield monkeypatch
    monkeypatch.undo()
    forget()


@pytest.mark.parametrize("face", ["title", "body"])
def test_capitals_are_centred_in_a_line_of_constant_height(face):
    picture = text.render("HE", 80, (255, 0, 0), face)
    letters = picture.get_bounding_rect()
    assert picture.get_height() == text.render("Ễgy", 80, "red", face).get_height() == 100
    assert abs(letters.centery - 50) <= 2
    assert picture.get_at((letters.left + 4, 50)) == (255, 0, 0, 255)


def test_a_long_name_shrinks_before_it_is_cut_short():
    name = "Maximiliane"
    whole = text.render(name, 40, "white").get_width()
    assert text.fit(name, 40, "body", whole) == (name, 40)
    shrunk, size = text.fit(name, 40, "body", whole * 3 // 4)
    assert shrunk == name and 24 < size <= 30
    assert text.fit(name, 40, "body", whole * 2 // 5) == ("Maxi…", 24)


def test_cutting_short_keeps_accents_flags_and_families_whole():
    assert text.letters("q\u0301🇩🇪🇫🇷👩‍👧👍🏽") == ["q\u0301", "🇩🇪", "🇫🇷", "👩‍👧", "👍🏽"]


@pytest.mark.parametrize("name", ["Дима", "Ἀλέξης", "李明", "さくら", "김민준", "محمد", "דנה", "प्रिया", "🦊"])
def test_other_scripts_come_from_the_computers_fonts(name, needs):
    needs(typefaces.choose(name, "body"), "fonts-noto-core, fonts-noto-cjk or fonts-noto-color-emoji")
    for face in ("title", "body"):
        assert "".join(words for words, _ in text._runs(name, face)).count("?") == 0
        assert min(ink(name, face).shape) > 10
    assert not np.array_equal(ink(name[0]), ink(chr(ord(name[0]) + 1)))


@pytest.mark.parametrize("shaper", [True, False])
def test_hebrew_runs_right_to_left_and_arabic_joins_up(shaper, computer, needs):
    needs(typefaces.choose("ש", "body") and typefaces.choose("ب", "body"), "fonts-noto-core")
    needs(ImageFont.core.HAVE_RAQM or not shaper, "libfribidi0")
    forget()
    computer.setattr(ImageFont.core, "HAVE_RAQM", shaper)
    for name in ("ליי", "ל יי"):  # only the first letter is tall
        top = np.flatnonzero(ink(name)[:, 1])
        assert top.min() > ink(name).shape[0] / 2
    assert ink("ببب").any(axis=1).all()
    assert text._runs("דנה 12 dice", "body")[-1][0] == " 12 dice"


def test_without_system_fonts_names_fall_back_to_plain_letters(computer):
    computer.setattr(typefaces, "FOLDERS", ())
    assert np.array_equal(ink("Nguyễn 李"), ink("Nguyen ?"))


def test_a_broken_font_file_is_passed_over(computer, tmp_path):
    (tmp_path / "NotoSansCJK-Bold.ttc").write_bytes(b"not a font")
    computer.setattr(typefaces, "FOLDERS", (str(tmp_path),))
    assert np.array_equal(ink("李"), ink("?"))


@pytest.mark.parametrize("odd", ["\0", "\ud800", "\U000e0fff", "\ue000", "\u0301", "W" * 100_000])
def test_odd_text_is_never_blank(odd):
    assert ink(odd).any()


def test_a_name_cannot_turn_the_sentence_round():
    assert np.array_equal(ink("Ada\u202e wins"), ink("Ada wins"))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.text(st.characters(exclude_categories=()), max_size=20), st.integers(1, 60), st.integers(1, 300))
def test_any_text_fits_its_width(words, size, width):
    assert text.render(words, size, pygame.Color("white"), "title", width).get_width() <= width
    assert all(text.wrap(words, size, width))


def test_wrap_breaks_at_spaces_line_ends_and_inside_long_words():
    assert text.wrap("Roll the six orange dice.\nNow", 30, 250) == ["Roll the six", "orange dice.", "Now"]
    lines = text.wrap("W" * 40, 30, 250)
    assert "".join(lines) == "W" * 40
    assert all(text.render(line, 30, "white").get_width() <= 250 for line in lines)


def test_the_cache_keeps_what_is_in_use_and_stays_bounded(computer):
    computer.setattr(text, "CACHE_PIXELS", 20_000)
    steady = text.render("Ada", 30, "white")
    for n in range(100):
        text.render(f"{n} ms", 30, "white")
        assert text.render("Ada", 30, (255, 255, 255)) is steady
    assert sum(p.get_width() * p.get_height() for p in text._cache.pictures.values()) <= 20_000


def test_a_paragraph_leaves_no_word_or_french_mark_alone():
    lines, _ = text.fit_box("Drag its corners, or put a die in each", 20, 330, 60, "body")
    assert lines == ("Drag its corners, or", "put a die in each")
    for width in range(105, 200, 5):
        assert "!" not in text.wrap("Ada crie menteur\u00a0!", 20, width)
