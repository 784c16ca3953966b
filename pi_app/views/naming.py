from pi_app.views.table import Scene


class NameScene(Scene, frozen=True):
    typed: str
    old: str
