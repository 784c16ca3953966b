from pi_app.views.table import Scene


class NameScene(Scene, frozen=True):
    typed: str
    old: str
    names: int  # the cards begin with this many whole names, Done among them
    letters: int  # and go on with this many letters
