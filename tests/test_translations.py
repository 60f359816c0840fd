import gettext
import re

import pytest

from tools.translations import MO, catalogue, messages

SOURCE = messages()
CHINESE = {message.id: message.string for message in catalogue() if message.id}


def placeholders(text):
    return sorted(re.findall(r"\{[^{}]*\}", text))


def test_the_catalogue_is_complete_and_compiled():
    """If this fails, run `python -m tools.translations` and fill in what it adds."""
    assert [message for message in SOURCE if not CHINESE.get(message)] == []
    assert set(CHINESE) == set(SOURCE)
    with MO.open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    assert {message: compiled.gettext(message) for message in SOURCE} == CHINESE


def test_placeholders_match():
    assert [
        message for message, chinese in CHINESE.items() if placeholders(message) != placeholders(chinese)
    ] == []


@pytest.mark.parametrize("term", ["多臂老虎机", "拉杆", "探索与利用", "遗憾", "上置信界", "汤普森采样"])
def test_the_fields_usual_terms_are_used(term):
    assert any(term in chinese for chinese in CHINESE.values())
