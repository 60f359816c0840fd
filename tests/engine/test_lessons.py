from collections import deque

import pytest

from engine.lessons.lesson import FOLDER, bundled_lessons, open_lesson
from engine.lessons.verdict import Verdict
from engine.many_runs.runner import ExperimentRunner
from engine.text import InputError

LESSONS = bundled_lessons()


def verdict_of(lesson):
    runner = ExperimentRunner()
    comparison = deque(runner.compare(lesson.scenario), maxlen=1)[0].findings
    needs_study = lesson.script.measure == "best_value"
    return Verdict(
        lesson,
        comparison,
        deque(runner.study(lesson.scenario), maxlen=1)[0].findings if needs_study else None,
    )


def test_every_lesson_shows_its_idea_before_it_asks():
    assert LESSONS and all(lesson.shows for lesson in LESSONS)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.scenario.title)
def test_the_verdict_agrees_with_the_explanation_on_several_seeds(lesson):
    verdicts = [verdict_of(lesson.reseeded(seed)) for seed in (1, 2, 3, 4)]
    assert [verdict.answer + 1 for verdict in verdicts] == [lesson.script.expected] * 4
    assert len({str(verdict) for verdict in verdicts}) > 1
    assert "{" not in str(verdicts[0])


def edited(tmp_path, old, new):
    text = (FOLDER / "05-decay.toml").read_text(encoding="utf-8")
    assert old in text
    (path := tmp_path / "mine.toml").write_text(text.replace(old, new), encoding="utf-8")
    return open_lesson(path)


def test_the_verdict_follows_the_experiment_and_not_the_text(tmp_path):
    verdict = verdict_of(edited(tmp_path, "c = 50", "c = 4000").reseeded(1))
    assert (verdict.answer, verdict.as_expected) == (0, False)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("question =", "questoin =", "Did you mean “question”"),
        ('measure = "regret"', 'measure = "regert"', "Did you mean “regret”"),
        ("{regret.3}", "{regret.4}", "no more than 3"),
        ('/t"\npolicy = 3', '/t"\nbelow = 3', "every answer"),
        ("expected = 3", "expected = 4", "lesson.expected"),
        ('measure = "regret"', 'measure = "best_value"', "needs a sweep"),
    ],
)
def test_a_mistake_in_a_lesson_is_named(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=f"mine.toml: .*{cause}"):
        edited(tmp_path, old, new)
