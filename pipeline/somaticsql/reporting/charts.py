"""Draw Vega-Lite specifications as inline SVG."""

import json
import re
from typing import Any

import vl_convert
from markupsafe import Markup

from somaticsql.reporting.data import Data


def draw(specification: str, theme: str, data: Data, number: int, **overrides: Any) -> Markup:
    """Users' text reaches the chart only as data, which Vega escapes."""
    chart = json.loads(specification) | overrides
    chart |= {
        "data": {"values": json.loads(json.dumps(data.rows, default=float))},
        "config": json.loads(theme),
    }
    svg = vl_convert.vegalite_to_svg(chart, allowed_base_urls=[])
    # Charts share one page, so their ids must differ; and a tenth of a pixel is precise enough.
    svg = re.sub(r'( id="|url\(#)(?=clip|gradient)', rf"\1chart{number}-", svg)
    svg = re.sub(r' (?:d|transform)="[^"]*"', lambda found: re.sub(r"(\.\d\d)\d+", r"\1", found[0]), svg)
    return Markup(svg)
