import re
from datetime import timedelta
from xml.etree.ElementTree import fromstring

import pytest

from scorekeeper.sheets.charts import (
    COLOURS,
    game_chart,
    rating_chart,
    spread,
    thinned,
    ticks_around,
)
from tests.support.sheet import NOW, Sheet

HANDS = ("3/4 nil/0 3/4 5/5", "5/4 2/3 3/2 4/4")


def texts(svg, tag="text"):
    return [element.text for element in fromstring(svg).findall(f".//{{*}}{tag}")]


def test_a_game_chart_says_in_words_all_that_it_draws():
    svg = game_chart(Sheet(*HANDS).game)
    [description] = texts(svg, "desc")
    assert "Ada & Cy: 0, 62 then -18. Ben & Di: 0, 150 then 211." in description
    assert {"In progress after 2 hands", "Target 500", "\u221218", "211"} <= set(texts(svg))
    assert fromstring(svg).get("role") == "img"


def test_a_line_is_drawn_to_scale():
    paths = fromstring(game_chart(Sheet(*HANDS).game)).findall("{*}path[@class='stroke-line1']")
    start, first, second = map(float, re.findall(r" ([\d.]+)", paths[-1].get("d")))
    assert (start - first) / (start - second) == pytest.approx(150 / 211, abs=0.005)


def test_hands_that_do_not_count_are_not_drawn():
    sheet = Sheet(*HANDS, "3 3")
    sheet.strike_out(1)
    assert "Ada & Cy: 0 then -80." in texts(game_chart(sheet.game), "desc")[0]


def test_a_chart_says_how_the_game_stands():
    assert "No hand has been scored yet" in texts(game_chart(Sheet(target=0, max_hands=3).game))
    assert "Won after 1 hand by Ben & Di" in texts(game_chart(Sheet(HANDS[0], target=100).game))


def test_names_stay_text():
    name = '<script>alert("&")</script>'
    sheet = Sheet(*HANDS)
    sheet.amend(sides=[{"name": name}, {"name": "]]>\uffff" + "W" * 70}])
    for svg in (game_chart(sheet.game), rating_chart(name, 0.0, [])):
        tags = {element.tag.split("}")[1] for element in fromstring(svg).iter()}
        assert tags == {"svg", "title", "desc", "style", "rect", "text", "path"}
        assert name in "".join(texts(svg, "desc") + texts(svg, "title"))


def test_a_long_history_is_drawn_small_with_its_extremes():
    history = [(NOW + timedelta(hours=n), 20.0 + n % 7 + 30 * (n == 777)) for n in range(20_000)]
    svg = rating_chart("Ada", 0.0, history)
    assert len(svg) < 20_000
    assert "20000 games, 1 March 2026 to" in texts(svg, "desc")[0]
    assert (777, 50.0) in thinned([rating for _, rating in history], 100)


def test_an_axis_has_round_steps_and_never_no_height():
    assert list(ticks_around(-18, 500)) == [-100, 0, 100, 200, 300, 400, 500]
    assert list(ticks_around(0, 0)) == [0, 1]


def test_level_totals_get_labels_apart():
    assert spread([100, 10, 100], gap=16, limit=105) == [89, 10, 105]


def luminance(colour):
    channels = (int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5))
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True)) + 0.05


@pytest.mark.parametrize("colour", sorted(set(COLOURS) - {"paper", "grid"}))
def test_every_colour_of_text_has_the_contrast_to_be_read_in_light_and_dark(colour):
    for pair in zip(COLOURS[colour], COLOURS["paper"], strict=True):
        darker, lighter = sorted(map(luminance, pair))
        assert lighter / darker >= 4.5
