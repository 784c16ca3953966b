"""Draws whichever page the players are on, and knows what is under a finger."""

from collections.abc import Callable
from typing import Any

import pygame

from pi_app.flow.buzzers import SeatsPage, WiringPage
from pi_app.flow.flow import Flow
from pi_app.flow.home import HomePage, HowToPage
from pi_app.flow.idle import BoardPage
from pi_app.flow.lesson import LessonPage
from pi_app.flow.liars import LiarsPage
from pi_app.flow.nada import NadaPage
from pi_app.flow.page import Page
from pi_app.flow.players import NamePage
from pi_app.flow.playing import ReviewPage, WinnerPage
from pi_app.flow.setup import Step
from pi_app.screen.canvas import Action, Canvas, repaint
from pi_app.screen.photos import Darkroom, Views
from pi_app.screen.scenes import how_to, liars, menus, nada, results, setup
from pi_app.screen.widgets import Stage, notice

SCENES: dict[type, Callable[[Stage, Any], None]] = {
    Page: menus.menu,
    HomePage: menus.home,
    NamePage: menus.name,
    BoardPage: menus.board,
    HowToPage: how_to.how_to,
    Step: setup.step,
    LessonPage: setup.lesson,
    SeatsPage: setup.seats,
    WiringPage: setup.wiring,
    NadaPage: nada.nada,
    LiarsPage: liars.liars,
    WinnerPage: results.winner,
    ReviewPage: results.review,
}


class Screen:
    def __init__(self) -> None:
        self._darkroom = Darkroom()
        self._shown: Canvas | None = None
        self._page: Page | None = None

    def draw(self, surface: pygame.Surface, flow: Flow, views: Views) -> pygame.Rect | None:
        """Returns the part that changed."""
        canvas, before = Canvas(surface.get_size()), self._shown
        self._darkroom.next_frame()
        scene = next(SCENES[kind] for kind in type(flow.page).__mro__ if kind in SCENES)
        scene(Stage(canvas, flow, views, self._darkroom), flow.page)
        if flow.notice:
            notice(canvas, flow.notice)
        self._shown, self._page = canvas, flow.page
        same_size = before and (before.whole, before.scale) == (canvas.whole, canvas.scale)
        return repaint(surface, canvas.layers, before.layers if before and same_size else None)

    def forget(self) -> None:
        """The window's contents were lost."""
        self._shown = None

    def action_at(self, position: tuple[int, int]) -> Action:
        page, targets = self._page, self._shown.targets if self._shown else []
        if page and page is page.flow.page:  # else the finger was meant for a page that has gone
            for rect, action in reversed(targets):
                if rect.collidepoint(position):
                    return action
        return lambda: None
