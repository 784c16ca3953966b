"""After a change of any message, run `make words` and fill in what it lists."""

import ast
from functools import cache

import pytest

from pi_app.locale import FOLDER, LANGUAGES, update
from pi_app.screen import typefaces

source = cache(update.template)


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_message_is_translated_with_its_gaps_and_none_is_stale(language):
    faults = list(update.faults(update.read(language), source()))
    assert not faults, "\n".join([f"Run `make words`, and mend {language}.po:", *faults])


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_our_own_typefaces_have_every_letter(language):
    letters = {letter for letter in (FOLDER / f"{language}.po").read_text("utf-8") if not letter.isspace()}
    ours = (typefaces.TITLE, typefaces.BODY)
    assert {
        one for one in letters for face in ("title", "body") if typefaces.choose(one, face) not in ours
    } == set()


def test_no_message_hides_from_the_catalogues():
    """Only a literal can be found in the source, and a refusal in a plain string is never translated."""
    hidden = []
    for path in FOLDER.parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(ast.Name("msg" | "plural" | "sense"), [ast.Constant(), *_]):
                    pass
                case ast.Call(ast.Name("msg" | "plural" | "sense")) | ast.Call(
                    ast.Name("Refused" | "Notify"), [ast.Constant() | ast.JoinedStr(), *_]
                ):
                    hidden.append(f"{path.name}:{node.lineno}")
    assert hidden == []
