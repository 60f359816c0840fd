import shutil

import pytest
from support import STORED

from engine.course import bundled_courses, open_course, own_courses
from engine.lessons.lesson import own_lessons
from engine.text import InputError


def test_the_bundled_courses_keep_their_times_and_have_notes():
    courses = bundled_courses()
    assert [course.starts[-1] for course in courses] == [45, 90]
    assert all(step.table.notes for course in courses for step in course.steps)


def test_an_own_course_outlives_the_stick_that_it_came_on(tmp_path):
    (stick := tmp_path / "stick").mkdir()
    for name in ("course.toml", "lesson.toml", "level.toml"):
        shutil.copy(STORED / name, stick)
    open_course(stick / "course.toml").adopt()
    shutil.rmtree(stick)
    (course,) = own_courses()
    assert [type(step.subject).__name__ for step in course.steps] == [
        "Scenario",
        "Lesson",
        "Lesson",
        "Level",
        "str",
    ]
    assert (course.starts[-1], len(own_lessons())) == (20.5, 1)
    assert "&lt;b&gt;" in course.run_sheet()


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ('lesson = "tompson"', "Did you mean “thompson”"),
        ('lesson = "ucb"\nsay = "Hello"', "exactly one"),
        ("minutes = 3", "exactly one"),
        ('say = "Hello"\nminutes = -1', "from 0 to 600"),
        ('round = "//server/share/a.toml"', "own folder"),
    ],
)
def test_a_mistake_in_a_course_is_named(tmp_path, step, cause):
    (path := tmp_path / "mine.toml").write_text(f'[course]\ntitle = "Mine"\n[[step]]\n{step}\n', "utf-8")
    with pytest.raises(InputError, match=rf"step\[1\].*{cause}"):
        open_course(path)
