"""Brings the catalogues up to date with the source: `make words`, or `make words NEW=it` for a new one."""

import ast
import sys
from collections.abc import Iterator
from gettext import c2py
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from pi_app.locale import FOLDER, LANGUAGES

HEADER = (
    "# Dice Referee. docs/languages.md says how to translate it, and `make words` keeps this file in step."
)
NOISE = (
    b'"Project',
    b'"Report-Msgid',
    b'"POT-',
    b'"PO-Rev',
    b'"Last-Tr',
    b'"Language-Team',
    b'"Generated-By',
    b"#, python-",
)


def template() -> Catalog:
    """Every message in the source, file by file."""
    found = Catalog()
    for path in sorted(FOLDER.parent.rglob("*.py")):
        where = path.relative_to(FOLDER.parent).as_posix()
        nodes = ast.walk(ast.parse(path.read_bytes()))
        marked = [
            (node.lineno, ids)
            for node in nodes
            if isinstance(node, ast.expr | ast.stmt)
            for ids in _ids(node)
        ]
        for _, (context, *ids) in sorted(marked):
            found.add(tuple(ids) if ids[1:] else ids[0], locations=[(where, 0)], context=context or None)
    return found


def _ids(node: ast.AST) -> Iterator[tuple[str, ...]]:
    """The context and the English of a message, or of a command's help."""
    match node:
        case ast.Call(ast.Name("msg"), [ast.Constant(str(one)), *_]):
            yield "", one
        case ast.Call(ast.Name("plural"), [ast.Constant(str(one)), ast.Constant(str(many)), *_]):
            yield "", one, many
        case ast.Call(ast.Name("sense"), [ast.Constant(str(context)), ast.Constant(str(one)), *_]):
            yield context, one
        case ast.Call(ast.Attribute(ast.Name("click"), "option"), _, keywords):
            helps = (word.value for word in keywords if word.arg == "help")
            yield from (("", str(text.value)) for text in helps if isinstance(text, ast.Constant))
        case ast.FunctionDef(decorator_list=decorators) if text := ast.get_docstring(node):
            if any(ast.unparse(one).startswith(("click.command", "click.group")) for one in decorators):
                yield "", text


def read(language: str) -> Catalog:
    path = FOLDER / f"{language}.po"
    return read_po(path.read_text("utf-8-sig").splitlines(), language) if path.exists() else Catalog(language)


def updated(old: Catalog, source: Catalog) -> Catalog:
    """With the source's messages in the source's order, and no others."""
    new = Catalog(old.locale, header_comment=HEADER, fuzzy=False)
    new.mime_headers = [header for header in old.mime_headers if header[0] == "Plural-Forms"]
    for wanted in filter(_is_text, source):
        entry = _same(old, wanted) or Message(
            wanted.id, ("",) * new.num_plurals if wanted.pluralizable else ""
        )
        flags = ["fuzzy"] * entry.fuzzy
        new.add(
            wanted.id, entry.string, wanted.locations, flags, (), entry.user_comments, context=wanted.context
        )
    return new


def write(entries: Catalog, path: Path) -> None:
    """Without dates and line numbers, so that only a change of words changes the file."""
    file = BytesIO()
    write_po(file, entries, width=0, include_lineno=False)
    path.write_bytes(
        b"".join(line for line in file.getvalue().splitlines(True) if not line.startswith(NOISE))
    )


def faults(entries: Catalog, source: Catalog) -> Iterator[str]:
    for wanted in filter(_is_text, source):
        entry = _same(entries, wanted)
        if not entry or entry.fuzzy or not all(_forms(entry.string)):
            yield f"not translated: {wanted.id}"
        elif not _gaps_agree(entry, entries):
            yield f"its gaps are not those of the English: {wanted.id}"
    yield from (f"no longer used: {old.id}" for old in filter(_is_text, entries) if not _same(source, old))


def _gaps_agree(entry: Message, entries: Catalog) -> bool:
    """A form may spell its number out only if it is for that number alone: French "one" is for 0 too."""
    try:
        english, forms = (
            [_gaps(form) for form in _forms(entry.id)],
            [_gaps(form) for form in _forms(entry.string)],
        )
    except ValueError:
        return False
    if not entry.pluralizable:
        return forms == english
    uses, n = list(map(c2py(entries.plural_expr), range(200))), {("n", "")}
    return len(forms) == entries.num_plurals and all(
        gaps - n in (english[0] - n, english[1] - n) and (uses.count(form) == 1 or n & english[1] <= gaps)
        for form, gaps in enumerate(forms)
    )


def _gaps(sentence: str) -> set[tuple[str, str | None]]:
    return {(name, how) for _, name, how, _ in Formatter().parse(sentence) if name is not None}


def _forms(strings: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [strings] if isinstance(strings, str) else list(strings or [""])


def _same(entries: Catalog, wanted: Message) -> Message | None:
    entry = entries.get(wanted.id, wanted.context)
    return entry if entry and _forms(entry.id) == _forms(wanted.id) else None


def _is_text(entry: Message) -> bool:
    return bool(entry.id)  # the header has none


def main(new_languages: list[str]) -> int:
    source, to_do = template(), 0
    for language in (*LANGUAGES[1:], *new_languages):
        old, path = read(language), FOLDER / f"{language}.po"
        for gone in (entry for entry in old if entry.id and entry.string and not _same(source, entry)):
            print(f"{path.name}: dropped: {gone.id} = {gone.string}")
        write(new := updated(old, source), path)
        for fault in faults(new, source):
            print(f"{path.name}: {fault}")
            to_do += 1
    print(f"{to_do} to translate or mend, in {FOLDER}" if to_do else "All is translated.")
    return bool(to_do)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
