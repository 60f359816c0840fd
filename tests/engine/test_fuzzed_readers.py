"""Whatever is thrown at a reader, the answer is a value or a refusal. `--hypothesis-profile thorough` digs deeper."""

import copy
import tomllib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import STORED

from engine.classroom.challenge import new_challenge, read_challenge
from engine.classroom.intake import collect
from engine.classroom.result_code import PREFIX
from engine.classroom.round_file import begin_round
from engine.classroom.symbols import ALPHABET, digest, spelt
from engine.lessons.lesson import FOLDER, lesson_from_table
from engine.one_run.race import Race
from engine.scenarios.bundled import BUNDLED_FOLDER, bundled
from engine.scenarios.file import open_file, opened_from_table, toml_of
from engine.text import InputError

SCENARIOS = [
    tomllib.loads(path.read_text("utf-8"))
    for path in sorted([*BUNDLED_FOLDER.glob("*.toml"), STORED / "run.toml"])
]
LESSONS = [tomllib.loads(path.read_text("utf-8")) for path in sorted(FOLDER.glob("*.toml"))]
KEYS = st.sampled_from(
    [
        "sd",
        "drift",
        "scale",
        "batch",
        "sweep",
        "step",
        "initial",
        "change",
        "names",
        "arms",
        "run",
        "mean",
        "below",
    ]
)
PLAIN = st.one_of(
    st.integers(),
    st.integers(-2, 12),
    st.floats(),
    st.booleans(),
    st.text(max_size=8),
    st.dates(),
    st.just(10**400),
)
VALUES = st.recursive(
    PLAIN, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=2), max_leaves=5
)
CHALLENGE = new_challenge(bundled("quick-match"))


def containers(node):
    if isinstance(node, dict | list) and node:
        yield node
        for child in node.values() if isinstance(node, dict) else node:
            yield from containers(child)


@st.composite
def damaged(draw, tables):
    table = copy.deepcopy(draw(st.sampled_from(tables)))
    for _ in range(draw(st.integers(1, 2))):
        places = list(containers(table))
        place = places[draw(st.integers(0, len(places) - 1))]
        key = draw(
            st.sampled_from(sorted(place)) | KEYS
            if isinstance(place, dict)
            else st.integers(0, len(place) - 1)
        )
        place[key] = draw(VALUES)
        if draw(st.integers(0, 5)) == 0:
            del place[key]
    return table


@given(damaged(SCENARIOS))
def test_a_scenario_that_is_accepted_runs_and_can_be_saved(table):
    try:
        trial = opened_from_table(table).trial
    except InputError:
        return
    race = Race()
    race.load(trial)
    assert race.approach(1).record.pulls.sum() == 1
    assert (
        opened_from_table(tomllib.loads(toml_of(trial.scenario.as_table()))).trial.scenario == trial.scenario
    )


@given(damaged(LESSONS))
def test_a_lesson_that_is_accepted_has_its_expected_answer(table):
    with suppress(InputError):
        lesson = lesson_from_table(table)
        assert lesson.answers[lesson.script.expected - 1].text in [*lesson.texts(), ""]


@given(
    st.binary(max_size=60)
    | st.sampled_from([b"a = " + b"[" * 9000, b"pulls = " + b"9" * 9000, b"\xff\xfe\x00"])
)
def test_stray_bytes_are_refused_by_name(tmp_path_factory, data):
    (path := tmp_path_factory.getbasetemp() / "stray.toml").write_bytes(data)
    with pytest.raises(InputError, match=r"stray\.toml: "):
        open_file(path)


@given(st.text(ALPHABET, max_size=40))
def test_a_challenge_with_a_right_checksum_is_playable_or_refused(content):
    with suppress(InputError):
        assert read_challenge("C1" + content + digest("C1" + content)).scenario.told.choices >= 1


@given(st.text(ALPHABET, min_size=1, max_size=60), st.text(max_size=30))
def test_a_result_with_a_right_checksum_is_counted_or_flagged(content, chatter):
    body = f"{PREFIX}1{spelt(14 + len(content), 2)}{CHALLENGE.tag}{content}"
    stored = collect(begin_round(CHALLENGE)[1], f"{body}{digest(body)}\n{chatter}")
    assert stored.results or stored.flags
