"""The set-up guide's pages."""

from math import ceil

from pi_app.events import WHOLE
from pi_app.flow.buzzers import SeatsPage, WiringPage
from pi_app.flow.flow import CONSOLE
from pi_app.flow.lesson import LessonPage
from pi_app.flow.setup import CameraPage, PicturePage, Step
from pi_app.screen import theme
from pi_app.screen.canvas import Box
from pi_app.screen.photos import no_picture, ring
from pi_app.screen.scenes.menus import frame
from pi_app.screen.widgets import Stage, buzzer, cards


def _viewfinder(stage: Stage, box: Box, tray: bool) -> None:
    canvas, image = stage.canvas, stage.views.frame
    if image is None:
        canvas.box(box, theme.WELL)
        no_picture(canvas, box, "No picture yet")
        return
    x, y, w, h = stage.darkroom.show(canvas, image, box).box
    left, top, right, bottom = stage.views.tray if tray else WHOLE
    canvas.box(
        Box(x + left * w, y + top * h, (right - left) * w, (bottom - top) * h), None, theme.GOLD, radius=6
    )


def step(stage: Stage, page: Step) -> None:
    canvas = stage.canvas
    side, box = frame(stage, page).right(370, theme.GAP + 6)
    if isinstance(page, PicturePage):
        checks, side = side.top(side.h - 3 * 72, theme.GAP)
        for (name, good, advice), row in zip(page.studio.checks, checks.grid(1, 3, 6), strict=False):
            badge, words = row.left(44, 12)
            canvas.icon("tick" if good else "warning", badge, theme.GREEN if good else theme.GOLD)
            canvas.paragraph(advice or f"{name.capitalize()} is good", words, 25, align="left")
    _viewfinder(stage, box, tray=not isinstance(page, CameraPage))
    rows = min(len(page.items()), 7)
    cards(stage, page, side.top(min(side.h, rows * 96))[0], 1, rows)


def lesson(stage: Stage, page: LessonPage) -> None:
    view, box = frame(stage, page).left(400, theme.GAP + 6)
    _viewfinder(stage, view.middle(view.w, 300), tray=True)
    cards(stage, page, box, 5, 3)


def seats(stage: Stage, page: SeatsPage) -> None:
    canvas = stage.canvas
    button, box = frame(stage, page).bottom(70)
    cards(stage, page, button.middle(260, button.h), 1, 1)
    who, key = box.middle(720, 220).left(220, 80)
    players = page.settings.players
    canvas.icon(f"seat:{players.index(page.player) if page.player else len(players)}", who)
    buzzer(canvas, key.middle(360, 170), "nada" if page.match else "match")


def wiring(stage: Stage, page: WiringPage) -> None:
    canvas, flow, pods = stage.canvas, stage.flow, page.machine.pods
    foot, box = frame(stage, page).bottom(70, theme.GAP)
    button, held = foot.right(220, theme.GAP)
    cards(stage, page, button, 1, 1)
    canvas.text(f"Down now: {', '.join(flow.held) or 'nothing'}", held, 30, theme.MIST, "left")
    if not pods:
        canvas.paragraph("No buzzers are wired in. Keys and arcade encoders show below", box, 36)
        return
    lit, columns = page.lamps(), 4 if len(pods) < 8 else 5
    cells = box.grid(columns, ceil((len(pods) + 1) / columns))
    for pod, cell in zip(pods, cells, strict=False):
        canvas.box(cell, theme.WELL, theme.CARD, line=3)
        head, keys = cell.inset(12, 8).top(cell.h * 0.3, 6)
        lamp, label = head.right(min(head.h, 44))
        canvas.text(f"Lamp {pod.lamp}", label, 24, theme.MIST, "left")
        canvas.icon(
            "star" if pod.lamp in lit else "sleep", lamp, theme.GOLD if pod.lamp in lit else theme.CARD
        )
        for key, words, half in zip(
            (pod.match, pod.nada), ("MATCH", "NADA"), keys.grid(2, 1, 8), strict=True
        ):
            _button(stage, page, half, key, words)
    _button(stage, page, next(cells).inset(20), CONSOLE, "Console")


def _button(stage: Stage, page: WiringPage, box: Box, key: str, words: str) -> None:
    down, canvas = key in stage.flow.held, stage.canvas
    canvas.box(box, theme.GREEN if down else theme.CARD, radius=12)
    label, mark = box.inset(6).bottom(30)
    canvas.text(words, label, 22, theme.NIGHT if down else theme.CREAM)
    if down:
        ring(canvas, mark.middle(min(mark.h, 56), min(mark.h, 56)), theme.CREAM)
    elif key in page.tried:
        canvas.icon("tick", mark.middle(44, min(mark.h, 44)), theme.GREEN)
