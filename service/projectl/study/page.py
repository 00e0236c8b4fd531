"""A study as one HTML file, which loads nothing and runs nothing."""

from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment

from .. import pictures
from ..engine.lowlevel import printable
from ..pictures import theme
from .report import Study, Worst
from .tables import headline_of, span_of, summary, tables

_PLOT_WIDTH, _PLOT_HEIGHT = 360, 110


class _Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    figure: str
    span: str


class _Plot(NamedTuple):
    title: str
    bars: list[_Bar]
    zero: float


def study_page(study: Study, worst: Sequence[Worst]) -> str:
    periods = study["over_time"]
    spans = list(map(span_of, periods))
    plots = [
        _plot("Games won", [each["wins"] / (each["finished"] or 1) for each in periods], ".0%", spans),
        _plot("Mean loss of a turn, in points", [each["mean_loss"] for each in periods], ".2f", spans),
        _plot("Mean luck of a game, in points", [each["mean_luck"] for each in periods], "+z.1f", spans),
    ]
    turns = [(each.turn, headline_of(each.turn), _picture(each)) for each in worst]
    environment = Environment(autoescape=True, finalize=lambda value: printable(value) if type(value) is str else value)
    template = environment.from_string(Path(__file__).with_name("page.html").read_text("utf-8"))
    return template.render(
        study=study, summary=summary(study), tables=tables(study), plots=plots, turns=turns, theme=theme
    )


def _plot(title: str, values: Sequence[float], form: str, spans: Sequence[str]) -> _Plot:
    low, high = min(0, *values), max(0, *values)
    scale, step = _PLOT_HEIGHT / (high - low or 1), _PLOT_WIDTH / len(values)
    bars = [
        _Bar(
            step * (index + 0.1),
            scale * (high - max(0, value)),
            0.8 * step,
            scale * abs(value),
            format(value, form),
            span,
        )
        for index, (value, span) in enumerate(zip(values, spans, strict=True))
    ]
    return _Plot(title, bars, scale * high)


def _picture(worst: Worst) -> str:
    return b64encode(pictures.svg(worst.replay.view(worst.turn["ply"])).encode()).decode()
