"""The few SVG shapes that the pictures are made of."""

BLACK, RED, ORANGE, GREEN, BLUE, YELLOW, VIOLET = "#222", "#d22", "#e07000", "#180", "#15d", "#b90", "#82b"

Point = tuple[float, float]


def svg(width: int, height: int, shapes: list[str]) -> str:
    style = 'font-family="DejaVu Sans, Verdana, sans-serif" stroke-linecap="round" stroke-linejoin="round"'
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    top = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>'
    return "\n".join([top, box(0, 0, width, height, "#fff", 0), *shapes, "</svg>\n"])


def box(x: float, y: float, width: float, height: float, fill: str, radius: float = 5) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius:g}" fill="{fill}"/>'


def dot(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}"/>'


def line(color: str, width: float, *points: Point) -> str:
    path = " ".join(f"{x:g},{y:g}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{color}" stroke-width="{width:g}"/>'


def text(x: float, y: float, words: str, size: int = 15, anchor: str = "middle", fill: str = BLACK) -> str:
    place = f'x="{x:g}" y="{y + size * 0.36:g}" text-anchor="{anchor}"'
    return f'<text {place} font-size="{size}" fill="{fill}">{words}</text>'
