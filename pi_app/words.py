"""The edge at which a message becomes words."""

from pi_app.messages import Text


def words(text: Text, language: str = "") -> str:
    """There is only English so far."""
    return str(text)
