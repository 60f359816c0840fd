import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import STORED, amounts, last, leverlab, rates, scenario_of

from engine.many_runs.runner import ExperimentRunner
from engine.many_runs.sweeps import with_study
from engine.one_run import run as run_module
from engine.one_run.run import Run
from engine.play.match import Match
from engine.policies import POLICIES
from engine.policy import Entry
from engine.scenarios.file import open_file, save_scenario
from engine.scenarios.trial import Trial
from engine.sessions.game import Game, games_folder, keep_game, kept_games, restoring

SCENARIO = 'pulls = 10\nruns = 20\n[machine]\nreward = "bernoulli"\nmeans = [0.1, 0.2]'


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("machine x.csv --out x.csv", "would overwrite x.csv"),
        ("compare x.toml --csv ./x.toml", "would overwrite x.toml"),
        ("compare x.toml --policy x.csv --html x.csv", "would overwrite x.csv"),
        ("compare x.toml --csv a.csv --curves a.csv", "both write to a.csv"),
        ("compare x.toml --csv - --json", "standard output"),
        ("compare x.toml --curves a.csv --html .", "is a folder"),
        ("compare x.toml --seed 1 --seed 2", "--seed is given twice"),
        ("machine x.csv --column B=rate --column B=mean", "two different things"),
    ],
)
def test_nothing_is_written_or_dropped_when_the_options_clash(tmp_path, words, cause):
    files = {"x.csv": "A,0.1\nB,0.2", "x.toml": SCENARIO}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    done = leverlab(*words.split(), cwd=tmp_path)
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_a_dash_is_standard_output(tmp_path):
    done = leverlab("compare", "testbed", "--runs", 20, "--csv", "-", cwd=tmp_path)
    assert (done.stdout.startswith("id,label,regret"), done.stdout.count("\n"), list(tmp_path.iterdir())) == (
        True,
        3,
        [],
    )


def test_a_scenario_that_opens_can_be_saved_and_opened_again(tmp_path):
    change = "[[machine.change]]\nafter={}\nmeans=[" + "0,1," * 500 + "]\n"
    text = 'pulls=99\n[machine]\nreward="bernoulli"\narms=1000\ndraw="uniform"\n'
    (tmp_path / "a.toml").write_text(text + "".join(map(change.format, range(130))))
    save_scenario(tmp_path / "b.toml", scenario := open_file(tmp_path / "a.toml").trial.scenario)
    assert (tmp_path / "b.toml").stat().st_size > 2**20
    assert open_file(tmp_path / "b.toml").trial.scenario == scenario


@pytest.mark.parametrize("tiny", [5e-324, 1e-320, 1e-200, 1e-140, 1e-14])
@pytest.mark.parametrize("key", ["sd", "scale"])
def test_the_tiniest_spread_runs_and_has_sliders(key, tiny):
    machine = {"reward": "gaussian", "arms": 3, "draw": "normal", "sd": 0, "scale": 0, key: tiny}
    scenario = scenario_of(machine, "ucb", 20, 200)
    entries = tuple(Entry(policy) for policy in POLICIES.values() if not policy.refusal(scenario.told))
    comparison = last(ExperimentRunner().compare(replace(scenario, entries=entries))).findings
    assert len(list(comparison.readable_table())) == len(entries)
    assert all(each.slider_stops(scenario.told) for entry in entries for each in entry.policy.parameters)


def test_the_largest_study_starts_in_little_memory():
    scenario = scenario_of(rates(0.1, 0.2), "sliding-window-ucb", 10**7, 10**6)
    work = ExperimentRunner().study(
        with_study(scenario, "window", " ".join(str(300_001 + n) for n in range(50)))
    )
    tracemalloc.start()
    try:
        for _step in range(3):
            next(work)
        work.close()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 200e6


@given(st.integers(1, 70), st.lists(st.integers(0, 60), min_size=2, max_size=5))
def test_a_run_with_a_window_winds_back_past_what_its_ring_holds(window, positions):
    scenario = scenario_of(amounts(0, 0.2, 0.4), "sliding-window-ucb", 60, window=window)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(run_module, "LONGEST_RING", 12)
        wound = Run(Trial(scenario), scenario.entries[0])
    for position in positions:
        (fresh := Run(Trial(scenario), scenario.entries[0])).seek(position)
        wound.seek(position)
        assert np.array_equal(wound.now.numbers, fresh.now.numbers)


def test_a_game_is_taken_up_where_it_was_left():
    game = Game(Match(scenario_of(amounts(1, 2, 3), "greedy", 9, initial=float("inf"))), 3, ((1,),))
    for seat in (2, 0, 2):
        game.match.pull(seat)
    keep_game(game.kept())
    (games_folder() / "damaged.json").write_text("{")
    again = last(restoring(*kept_games()))
    assert (again.match.you.paid, again.match.you.levers, again.series) == (
        game.match.you.paid,
        [2, 0, 2],
        game.series,
    )


def test_a_game_as_version_1_kept_it():
    games_folder().mkdir(parents=True)
    (games_folder() / "a.json").write_bytes((STORED / "game.json").read_bytes())
    game = last(restoring(*kept_games()))
    assert (game.challenge.code, game.match.you.levers, game.match.turns_left) == (
        "C19G-EJ7G-NCN3",
        [0, 1, 1],
        47,
    )
