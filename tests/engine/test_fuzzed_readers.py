"""Whatever is thrown at a reader, the answer is a value or a refusal. `--hypothesis-profile thorough` digs deeper."""

import copy
import json
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from reference import CASES
from support import STORED

from engine.classroom.challenge import level_challenge, new_challenge, read_challenge
from engine.classroom.intake import collect
from engine.classroom.result_code import PREFIX
from engine.classroom.round_file import begin_round
from engine.classroom.symbols import ALPHABET, digest, spelt
from engine.course import open_course
from engine.ladder.level import level_from_table
from engine.lessons.lesson import lesson_from_table
from engine.one_run.race import Race
from engine.paths import ASSETS
from engine.room.journal import Journal, journal_path
from engine.room.messages import Asking, Naming, Playing, Question
from engine.room.room import Room
from engine.room.views import view_of
from engine.scenarios.bundled import BUNDLED_FOLDER, bundled
from engine.scenarios.file import open_file, opened_from_table, toml_of
from engine.text import InputError

SCENARIOS = [
    tomllib.loads(path.read_text("utf-8"))
    for path in sorted([*BUNDLED_FOLDER.glob("*.toml"), STORED / "run.toml"])
] + list(CASES.values())
LESSONS, LEVELS, COURSES = (
    [tomllib.loads(path.read_text("utf-8")) for path in sorted((ASSETS / folder).glob("*.toml"))]
    for folder in ("lessons", "levels", "courses")
)
JOURNAL = [json.loads(line) for line in (STORED / "room.jsonl").read_text("utf-8").split("\n") if line]
KEYS = st.sampled_from(
    "sd drift scale batch sweep step initial change names arms run mean below delay random_delay update_every "  # noqa: SIM905
    "segment share features weights prize observations shape trials prior_wins last_part hands opening".split()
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
    assert race.approach(1).position == 1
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


@given(damaged(LEVELS))
def test_a_level_that_is_accepted_can_be_dealt_and_carried_by_a_code(table):
    with suppress(InputError):
        level = level_from_table(table, Path("own.toml"))
        next(level.dealing(0, seed=1), None)
        assert read_challenge(level_challenge(level).code).lengths == level.lengths


@given(damaged([table | {"step": table["step"][:4]} for table in COURSES]))
def test_a_course_that_is_accepted_has_a_run_sheet(tmp_path_factory, table):
    path = tmp_path_factory.getbasetemp() / "course.toml"
    with suppress(InputError):
        path.write_text(tomli_w.dumps(table), encoding="utf-8")
        assert open_course(path).run_sheet().count("<tr") > len(table["step"])


@given(damaged([JOURNAL]), st.integers(0, 60))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_a_room_opens_on_any_damaged_journal(data_folder, lines, torn):
    data_folder.mkdir(exist_ok=True)
    text = "\n".join(json.dumps(line, default=str) for line in lines)
    journal_path().write_text(text[: len(text) - torn], encoding="utf-8")
    room = Room(Journal(afresh=False))
    room.obey(Playing(read_challenge("C37D-XXXG-PDRY").symbols, True))
    room.obey(Asking(Question("q", {"en": ["Which?", "This", "That"]})))
    room.join("newcomer")
    assert len(room.status().people) == len([view_of(room, player) for player in room.present]) > 0


@given(
    st.lists(
        st.tuples(
            st.sampled_from("ab"),
            st.integers(-1, 3),
            st.integers(-1, 6) | st.integers(),
            st.text(max_size=30),
        )
    )
)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_whatever_phones_ask_the_journal_brings_back_the_same_room(data_folder, requests):
    commands = (
        Playing(CHALLENGE.symbols, True),
        Naming(True),
        Asking(Question("q", {"en": ["?", "A", "B"]})),
    )
    room = Room(Journal(afresh=True))
    for command in commands:
        room.obey(command)
    for token, turn, choice, words in requests:
        player = room.join(token)
        (
            room.pull(player, room.round.id, turn, choice),
            room.vote(player, "q", choice),
            room.rename(player, words),
        )
    room.journal.write()
    again = Room(Journal(afresh=False))
    for command in commands:
        again.obey(command)
    assert again.status() == room.status()


@given(st.sampled_from("1234"), st.text(ALPHABET, max_size=40))
def test_a_challenge_with_a_right_checksum_is_playable_or_refused(version, content):
    with suppress(InputError):
        assert (
            read_challenge(f"C{version}{content}{digest(f'C{version}{content}')}").scenario.told.choices >= 1
        )


@given(st.text(ALPHABET, min_size=1, max_size=60), st.text(max_size=30))
def test_a_result_with_a_right_checksum_is_counted_or_flagged(content, chatter):
    body = f"{PREFIX}1{spelt(14 + len(content), 2)}{CHALLENGE.tag}{content}"
    stored = collect(begin_round(CHALLENGE)[1], f"{body}{digest(body)}\n{chatter}")
    assert stored.results or stored.flags
