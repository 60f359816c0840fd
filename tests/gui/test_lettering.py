import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QTextLayout

from gui.plots.crowding import spread_out
from gui.style.appearance import font_of, load_fonts
from gui.style.lettering import fitted, text_width, well_broken, wrapped_size
from gui.style.word_breaks import JOINER, words_kept_whole


@pytest.fixture
def font(qapp):
    load_fonts()
    return font_of(20, False)


def test_lines_break_after_a_clause_where_that_costs_nothing(font):
    width = text_width("Ten levers, and none is known. How", font) + 2
    assert well_broken("Ten levers, and none is known. How do you start?", font, width) == (
        "Ten levers, and none is known.\nHow do you start?",
        width,
    )


def test_no_word_is_left_alone_on_the_last_line(font):
    words = "Every lever is wonderful until it lets me down."
    width = text_width(words, font) - 5
    broken, narrower = well_broken(words, font, width)
    assert (broken, narrower < 0.7 * width) == (words, True)
    assert wrapped_size(words, font, narrower).height() == wrapped_size(words, font, width).height()


@pytest.mark.parametrize("text", ["", "Thompson"])
def test_a_box_squeezed_to_nothing_still_gets_a_font(font, text):
    assert 9 <= fitted(text, font, -12).pixelSize() <= 20


@given(st.lists(st.tuples(st.integers(-50, 350), st.integers(1, 30)), max_size=10))
def test_crowded_labels_stay_apart_and_inside(labels):
    wanted, sizes = sorted(place for place, _size in labels), [size for _place, size in labels]
    middles = spread_out(wanted, sizes, 0, 300)
    edges = [
        0,
        *(middle + side * size / 2 for middle, size in zip(middles, sizes, strict=True) for side in (-1, 1)),
        300,
    ]
    assert edges == sorted(edges)


def test_no_line_breaks_inside_a_common_chinese_word(qapp):
    layout, ends = QTextLayout(words_kept_whole("把平均值加上探索的加分"), font_of(20, False)), []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(1)
        ends.append(layout.text()[line.textStart() :][: line.textLength()].replace(JOINER, ""))
    assert ends == ["把", "平均", "值", "加上", "探索", "的", "加分"]
