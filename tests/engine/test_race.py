import csv
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SLOTS, amounts, at, compiled, rates, scenario_of, trace

from engine.one_run.pull_log import export_pulls
from engine.one_run.race import Race
from engine.one_run.run import Run
from engine.policies import POLICIES
from engine.policy import Entry
from engine.scenarios.bundled import bundled
from engine.scenarios.file import open_file, save_run
from engine.scenarios.trial import Trial
from engine.text import InputError


def fresh(trial, pull):
    race = Race()
    race.load(trial)
    for entry in trial.racers:
        compiled(entry.policy)
    return race, race.approach(pull)


def essence(snapshot):
    arrays = (snapshot.times, snapshot.estimates, snapshot.means, snapshot.record.pulls, snapshot.recent)
    regrets = [curves.regret.tolist() for curves in snapshot.curves]
    return (
        [array.tolist() for array in arrays],
        regrets,
        str(snapshot.why.sentence),
        snapshot.lever,
        snapshot.test,
    )


EDITS = st.one_of(
    st.tuples(st.just("seek"), st.integers(0, 3000)),
    st.tuples(st.just("drag"), st.floats(0, 1)),
    st.tuples(st.just("freeze"), st.booleans()),
    st.tuples(st.just("lead"), st.integers(0, 2)),
    st.tuples(st.just("tune"), st.floats(0, 1)),
)


@given(st.lists(EDITS, max_size=8))
def test_any_scrubbing_and_editing_shows_what_a_fresh_run_would(edits):
    scenario = scenario_of(SLOTS | {"drift": 0.001}, "epsilon-greedy", 3000)
    rivals = (Entry(POLICIES["thompson"]), Entry(POLICIES["sliding-window-ucb"], {"window": 50}))
    trial, position = Trial(replace(scenario, entries=scenario.entries + rivals)), 700
    race, shown = fresh(trial, position)
    for edit, value in edits:
        if edit == "seek":
            position = value
        elif edit == "drag":
            trial = trial.with_mean(position % 10, value, position)
        elif edit == "freeze":
            trial = replace(trial, frozen_after=position if value else None)
        elif edit == "lead":
            trial = replace(trial, lead=value)
        else:
            trial = trial.with_scenario(
                trial.scenario.with_entry(0, trial.racers[0].setting("epsilon", value))
            )
        race.load(trial)
        shown = race.approach(position)
    assert essence(shown) == essence(fresh(trial, position)[1])


def test_a_snapshot_does_not_change_when_the_race_goes_on():
    race, snapshot = fresh(Trial(bundled("ten-slots")), 300)
    before = essence(snapshot), snapshot.why.heights.tolist()
    race.approach(5000)
    assert (essence(snapshot), snapshot.why.heights.tolist()) == before


def test_a_change_starts_with_the_pull_after():
    pulls = trace(scenario_of(rates(0, 0, change=[{"after": 3, "means": [1, 1]}]), "random", 6))
    assert pulls[:, at.REWARD].tolist() == [0, 0, 0, 1, 1, 1]


def test_drift_has_its_stated_size_and_keeps_rates_in_range():
    walk = trace(scenario_of(amounts(0, -1e6, drift=0.01), "ucb", 20_000), fast=True)[2:, at.MEAN]
    assert np.diff(walk).std() == pytest.approx(0.01, rel=0.03)
    means = trace(scenario_of(rates(0.5, 0.5, drift=0.2), "random", 2000), fast=True)[:, at.MEAN]
    assert (means.min(), means.max()) == (0, 1)


def test_a_frozen_policy_neither_explores_nor_learns():
    trial = Trial(scenario_of(amounts(0, 3, 1), "epsilon-greedy", 400, epsilon=1), frozen_after=400)
    race, frozen = fresh(trial, 400)
    tested = race.approach(trial.length)
    assert (tested.record.pulls - frozen.record.pulls).tolist() == [0, 100, 0]
    assert np.array_equal(tested.estimates[-1], frozen.estimates[-1])
    assert (tested.test.learning, tested.test.testing) == pytest.approx((4 / 3, 3), abs=0.35)


def test_the_explanation_uses_the_numbers_from_before_the_pull():
    race, before = fresh(Trial(scenario_of(SLOTS, "ucb", c=2)), 40)
    now = race.approach(41)
    assert np.array_equal(now.why.heights, before.estimates[-1])
    assert now.why.tops == pytest.approx(before.estimates[-1] + 2 * np.sqrt(np.log(41) / before.record.pulls))
    assert now.why.tops[now.lever] == now.why.tops.max()
    assert f"= {now.why.tops.max():.2f} is the highest" in str(now.why.sentence)


def test_the_coin_in_the_explanation_is_the_one_that_decided():
    race, _start = fresh(Trial(scenario_of(SLOTS, "epsilon-greedy", epsilon=0.5)), 0)
    explored = 0
    for pull in range(1, 60):
        snapshot = race.approach(pull)
        toss, epsilon = snapshot.why.coin
        explored += toss < epsilon
        assert ("explore," in str(snapshot.why.sentence)) == (toss < epsilon)
        assert snapshot.record.explored.sum() == explored


def test_the_strip_shows_the_levers_pull_by_pull():
    scenario = scenario_of(SLOTS, "random", 100)
    assert (fresh(Trial(scenario), 100)[1].strip.levers == trace(scenario)[:, at.LEVER]).all()


def test_exported_pulls_are_exact_and_names_stay_text(tmp_path):
    scenario = scenario_of(amounts(1, 2, names=["=1+1", '红, "色"']), "ucb", 2500, label="@me")
    list(export_pulls(tmp_path / "pulls.csv", Trial(scenario), 2400))
    with (tmp_path / "pulls.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [float(row["reward"]) for row in rows] == trace(scenario, fast=True)[:2400, at.REWARD].tolist()
    assert {(row["policy"], row["lever"], row["name"]) for row in rows} == {
        ("'@me", "1", "'=1+1"),
        ("'@me", "2", '红, "色"'),
    }


def test_an_export_that_is_stopped_leaves_the_old_file(tmp_path):
    (path := tmp_path / "pulls.csv").write_text("precious")
    work = export_pulls(path, Trial(scenario_of(SLOTS, "ucb", 9000)), 9000)
    next(work)
    work.close()
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("pulls.csv", "precious")]


@pytest.mark.parametrize("levers", [10, 100, 1000])
@pytest.mark.parametrize("window", [100, 5_000_000, 9_000_000])
def test_the_largest_race_keeps_within_its_memory(levers, window):
    scenario = scenario_of(SLOTS | {"arms": levers}, "sliding-window-ucb", 10_000_000, window=window)
    trial = Trial(replace(scenario, entries=scenario.entries * 5))
    run = Run(trial, trial.racers[0])
    checkpoints = run.saved.numbers[: run.checkpoints(trial.length)[1].max() + 1]
    assert 5 * (checkpoints.nbytes + 10 * run.simulator.ring) < 280e6


def test_a_pull_by_hand_overrules_the_policy_and_is_saved(tmp_path):
    plain = Trial(scenario_of(rates(1, 0, 0), "greedy", 30, initial=0.5))
    race, _snapshot = fresh(plain, 20)
    with pytest.raises(InputError, match="has no lever 100"):
        plain.with_pull(99, after=10)
    trial, pull = plain.with_pull(2, after=10)
    race.load(trial)
    shown = race.approach(pull)
    assert (pull, shown.lever, str(shown.why.sentence)) == (
        11,
        2,
        "You pulled it. The policy would have chosen number 1.",
    )
    save_run(tmp_path / "run.toml", trial, 30)
    assert essence(race.approach(30)) == essence(fresh(open_file(tmp_path / "run.toml").trial, 30)[1])
