"""Files and codes as version 1 wrote them. They must mean the same for ever: never regenerate them."""

import json
import shutil
import sqlite3
import tomllib
from contextlib import closing
from dataclasses import replace
from datetime import date

import pytest
from support import STORED, scored_round

from engine.classroom.challenge import open_challenge, read_challenge
from engine.classroom.round_file import load_round
from engine.ladder.awards import Awards, load_awards
from engine.ladder.level import bundled_levels
from engine.lessons.lesson import open_lesson
from engine.one_run.race import Race
from engine.play import database, scores
from engine.play.match import replayed
from engine.policy import Entry
from engine.policy_library import load_all
from engine.room.journal import Journal, journal_path
from engine.room.messages import Playing
from engine.room.room import Room
from engine.room.views import view_of
from engine.scenarios.bundled import bundled
from engine.scenarios.file import open_file
from engine.scenarios.reading import scenario_from_table
from engine.simulation.simulator import Simulator
from gui.settings import Settings

MEANINGS, KINDS = (json.loads((STORED / name).read_text("utf-8")) for name in ("meanings.json", "kinds.json"))


def scores_of(scenario):
    return [
        float(Simulator(scenario, entry).traced_step(0, scenario.pulls).earned[-1])
        for entry in scenario.entries
    ]


@pytest.mark.parametrize("name", ["rates.toml", "amounts.toml"])
def test_scenarios_with_every_policy_at_its_defaults(name):
    assert scores_of(open_file(STORED / name).trial.scenario) == MEANINGS[name]


def test_a_saved_run():
    opened, race = open_file(STORED / "run.toml"), Race()
    race.load(opened.trial)
    snapshot = race.approach(opened.position)
    assert [snapshot.record.pulls.tolist(), snapshot.curves[0].regret[-1]] == MEANINGS["run.toml"]


@pytest.mark.parametrize("code", MEANINGS["codes"])
def test_challenge_codes(code):
    scenario = read_challenge(code).scenario
    assert [scenario.machine.levers, scenario.pulls, *scores_of(scenario)] == MEANINGS["codes"][code]


def test_a_challenge_file():
    scenario = open_challenge(STORED / "imported.challenge").scenario
    assert [*scenario.machine.names, *scores_of(scenario)] == MEANINGS["imported.challenge"]


def test_a_round_with_its_result_codes():
    players = scored_round(load_round(STORED / "round.json")).players
    assert {player.name: player.score for player in players} == MEANINGS["round.json"]


def test_scores(data_folder):
    data_folder.mkdir()
    with closing(sqlite3.connect(database.scores_path())) as connection:
        connection.executescript((STORED / "scores.sql").read_text(encoding="utf-8"))
    (saved,) = scores.everything()
    match = replayed(scenario_from_table(json.loads(saved.scenario)), json.loads(saved.choices))
    assert (saved.player, saved.score, saved.par) == ("王波", match.you.score, match.par.score)
    assert scores.leaderboard(scores.board_of(match.scenario)) == [saved]


def test_a_policy_file_and_all_that_it_may_import():
    (policy,) = load_all([STORED / "policy.txt"])
    scenario = replace(bundled("five-slots", seed=1), entries=(Entry(policy),))
    assert scores_of(scenario) == [393.0]


def test_a_lesson():
    assert [answer.policy for answer in open_lesson(STORED / "lesson.toml").answers] == [1, 2, 3]


def test_settings(data_folder):
    data_folder.mkdir()
    shutil.copy(STORED / "settings.json", data_folder)
    assert Settings.load() == Settings(theme="light", language="zh", still=True, pulls_per_second=30)


def test_a_challenge_code_of_version_2():
    scenario = open_challenge(STORED / "exponential.challenge").scenario
    assert (scenario.machine.reward, scenario.machine.scale, scenario.entries[0].chosen) == (
        "exponential",
        5,
        {"c": 3},
    )
    assert scores_of(scenario) == [83.21394259031213]


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_machine_and_each_later_policy_as_a_file_and_as_a_code(kind):
    stored = KINDS[kind]
    assert scores_of(scenario_from_table(tomllib.loads(stored["file"]))) == stored["scores"]
    if "code" in stored:
        assert scores_of(read_challenge(stored["code"]).scenario) == stored["scores by code"]


def test_scores_of_version_2_with_the_ladders_progress(data_folder):
    data_folder.mkdir()
    with closing(sqlite3.connect(database.scores_path())) as connection:
        connection.executescript((STORED / "scores-2.sql").read_text(encoding="utf-8"))
    (awards := Awards()).add(load_awards())
    assert [awards.stars_on(level) for level in bundled_levels()[:3]] == [3, 1, None]
    assert (awards.streak(date(2027, 1, 4)), awards.chips, len(scores.everything())) == (2, 40, 1)


def test_a_rooms_journal_with_a_level_as_its_round(data_folder):
    data_folder.mkdir()
    shutil.copyfile(STORED / "room.jsonl", journal_path())
    room = Room(Journal(afresh=False))
    room.obey(Playing(read_challenge("C37D-XXXG-PDRY").symbols, True))
    (player,) = room.present
    assert (player.name, view_of(room, player)["title"]) == ("王波", "You scored 2,518")
    assert room.votes["q"] == {player.id: 1}
