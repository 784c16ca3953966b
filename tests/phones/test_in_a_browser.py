"""Three phone-sized pages play whole games against the real program."""

import re
import shutil

import pytest

from pi_app.core.dice import COLORS
from pi_app.storage import settings
from tests.phones.browser import (
    SIDEWAYS,
    SOCKETS_HANG,
    SOCKETS_REFUSED,
    eventually,
    join,
    lock,
    phone,
    table,
    tap,
)
from tests.rig import settings_for

NAMES = ["Ada", "<b>Ben</b>", "Cy"]
LIVE, TROPHY = '[data-mood="live"]', '.banner [data-icon="trophy"]'
# iOS has been known to stamp every touch with zero.
ZERO_STAMPS = 'Object.defineProperty(Event.prototype, "timeStamp", { value: 0 })'


@pytest.fixture
def party(chromium, needs, request):
    """Yield the table and its three phones, just after the game has begun. Only Ada has a WebSocket."""
    needs(shutil.which("Xvfb") and shutil.which("xdotool"), "Xvfb with xdotool")
    settings.save(settings_for(request.param, players=(), speech=False, language="en", idle=3600))
    with table() as real:
        pages = [
            phone(chromium, real.address, quirk=ZERO_STAMPS),
            phone(chromium, real.address + "/", SIDEWAYS, quirk=SOCKETS_HANG),
            phone(chromium, real.address, quirk=SOCKETS_REFUSED),
        ]
        for page, name, picture in zip(pages, NAMES, ("owl", "bear", "alien"), strict=True):
            join(page, name, picture)
            assert page.locator("header .name").inner_text() == name
            assert page.locator("header .icon").get_attribute("data-icon") == picture
        real.type("Escape", "Return")
        yield real, pages
        assert [page.faults for page in pages] == [[], [], []]


def drop_the_network(page):
    page.context.set_offline(True)
    page.get_by_text("Lost the table").wait_for()
    page.context.set_offline(False)
    page.locator("#trouble").wait_for(state="hidden")


def offered(pages, what):
    return eventually(lambda: next((page for page in pages if page.locator(what).count()), None))


def call_rightly(real, page):
    """Tap the key of a match, or else NADA. On a busy computer a press can come too late, and is repeated."""
    page.locator(LIVE).wait_for()
    presses = len(real.logged("press"))
    while len(real.logged("press")) == presses:
        dice = real.logged("still")[-1]["dice"]
        orange, white = ({die["face"] for die in dice if die["color"] == color} for color in COLORS)
        name = min(orange & white, default="").replace("symbol-", "Picture ")
        tap(page.get_by_label(name, exact=True) if name else page.locator(".nada"))
        page.locator(f"#notice:not(:empty), .banner:not({LIVE})").first.wait_for()
        page.locator("#notice").wait_for(state="hidden")


def take_a_long_break(real, pages):
    real.type("Escape")
    for page in pages:
        page.get_by_text("Paused").wait_for()
        lock(page)
    pages[0].wait_for_timeout(2500)  # after which the table is idle
    for page in pages:
        lock(page, False)
    carry_on(real, pages)


def restart(real, pages):
    real.stop()
    for page in pages:
        page.get_by_text("Lost the table").wait_for()
        page.evaluate("""new MutationObserver(() => {
          window.toldOldCode ||= document.body.innerText.toLowerCase().includes("no longer works");
        }).observe(document.body, { childList: true, subtree: true })""")
    real.start()
    carry_on(real, pages)
    assert not any(page.evaluate("window.toldOldCode") for page in pages)


def carry_on(real, pages):
    for page in pages:
        page.locator("#trouble").wait_for(state="hidden")
        page.get_by_text("Paused").wait_for()
    real.type("Return")


@pytest.mark.parametrize("party", ["classic"], indirect=True)
def test_a_classic_game_with_symbol_keys_through_a_long_break_and_a_restart(party):
    real, pages = party
    ada, ben, cy = pages

    def keys():
        ada.locator(LIVE).wait_for()
        return [key.get_attribute("aria-label") for key in ada.locator(".keys button:has(img)").all()]

    first_keys = keys()
    assert len(first_keys) == 12
    call_rightly(real, ada)
    take_a_long_break(real, pages)
    call_rightly(real, cy)
    # A restart before the ruling would make the call void.
    eventually(lambda: cy.locator(".score").inner_text() != "0")
    restart(real, pages)
    assert keys() == first_keys
    while not offered([ben], f"{LIVE}, {TROPHY}").locator(TROPHY).count():
        call_rightly(real, ben)
    for page in pages:
        page.locator(TROPHY).wait_for()
    scores = [int(page.locator(".score").inner_text()) for page in pages]
    for page, score in zip(pages, scores, strict=True):
        place = 1 + sum(other > score for other in scores)
        page.get_by_text(re.compile("You .*win") if place == 1 else f"Your place: {place} of 3").wait_for()
    assert min(scores) > 0
    assert not (real.logged("picker") or real.logged("pick"))


@pytest.mark.parametrize("party", ["liars-dice"], indirect=True)
def test_a_game_of_liars_dice_through_a_reload_and_a_dropped_network(party):
    """Whoever opens bids the highest that there is, and so loses a die."""
    real, pages = party
    ada, ben, cy = pages

    def cup(page):
        page.locator(".cup").wait_for()
        return [die.get_attribute("aria-label") for die in page.locator(".cup .die").all()]

    before = [cup(ada), cup(ben)]
    ada.reload()
    drop_the_network(ben)
    assert [cup(ada), cup(ben)] == before
    assert len(before[0]) == 5
    second_tab = cy.context.new_page()
    second_tab.goto(real.address)
    assert cup(second_tab)
    tap(cy.get_by_role("button", name="Play here"))
    second_tab.get_by_text("The game is open in another tab").wait_for()

    opener = offered(pages, ".bids")
    for face, wild in ((1, "cross"), (6, "tick")):
        tap(opener.locator(".faces button").nth(face - 1))
        opener.locator(f'.wild [data-icon="{wild}"]').wait_for()

    while True:
        opener = offered(pages, ".bids")
        while (more := opener.get_by_label("More dice")).count() and more.is_enabled():
            tap(more)
        tap(opener.locator(".counts button:not(.arrow)").last)
        tap(opener.locator(".faces button").last)
        tap(opener.locator(".go"))
        doubter = offered(pages, ".liar")
        tap(doubter.locator(".liar"))
        onward = doubter.locator('[data-offer="next"] .go')
        over = onward.inner_text() == "The winner"
        assert doubter.locator(".lifted li").count() >= 2
        tap(onward)
        if over:
            break
    cy.get_by_text(re.compile("You win|Your place")).wait_for()
    assert sorted(page.locator(".score").inner_text() for page in pages)[:2] == ["0", "0"]
    assert len(real.logged("challenge")) == len(real.logged("bid")) >= 10
