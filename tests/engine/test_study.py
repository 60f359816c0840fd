import csv
import html
import json
import re
from collections import deque
from dataclasses import replace

import pytest
from support import TESTBED, leverlab, rates, result, scenario_of, trace

from engine.many_runs.metrics import REGRET, REWARD
from engine.many_runs.runner import ExperimentRunner
from engine.many_runs.sweeps import with_study
from engine.scenarios.bundled import bundled
from engine.text import InputError


def findings(work):
    return deque(work, maxlen=1)[0].findings


def test_sutton_and_bartos_parameter_study():
    series = findings(ExperimentRunner().study(bundled("figure-2-6"))).series(REWARD)
    assert [each.means.max() for each in series] == pytest.approx([1.31, 1.38, 1.47, 1.43], abs=0.04)


@pytest.mark.parametrize(
    ("key", "typed", "same"),
    [
        ("epsilon", "0.3, 0.05", {"epsilon": 0.3}),
        ("pulls", "30 70", {"pulls": 70}),
        ("sd", "1 4", {"machine": TESTBED | {"sd": 4}}),
        ("arms", "2 7", {"machine": TESTBED | {"arms": 7}}),
    ],
)
def test_a_point_of_a_sweep_is_that_experiment_by_itself(key, typed, same):
    usual = {"machine": TESTBED, "policy": "epsilon-greedy", "runs": 64}
    (series,) = findings(ExperimentRunner().study(with_study(scenario_of(**usual), key, typed))).series(
        REGRET
    )
    assert series.means[-1] == result(**usual | same).regret.mean


@pytest.mark.parametrize(
    ("key", "typed", "cause"),
    [
        ("epsilom", "", "Did you mean “epsilon”"),
        ("epsilon", "0.1 2", "from 0 to 1"),
        ("sd", "", "takes no “sd”"),
        ("arms", "1 x", "2 to 1,000"),
    ],
)
def test_a_wrong_sweep_is_refused(key, typed, cause):
    with pytest.raises(InputError, match=cause):
        with_study(scenario_of(rates(0.1, 0.2), "epsilon-greedy"), key, typed)


def test_only_the_changed_policy_is_run_again():
    runner, scenario = ExperimentRunner(), bundled("testbed", runs=64)
    before = findings(runner.compare(scenario))
    after = findings(runner.compare(scenario.with_entry(0, scenario.entries[0].setting("epsilon", 0.2))))
    assert [new is old for new, old in zip(after.results, before.results, strict=True)] == [False, True]


def test_the_marked_run_is_that_run():
    scenario = bundled("testbed", runs=64, pulls=100)
    assert (
        findings(ExperimentRunner().compare(scenario, (1, 41))).marked.regret.mean
        == trace(scenario, 41, entry=1)[-1, 5]
    )


def test_an_even_split_gives_up_more_and_names_the_winner_as_often_as_theory_says():
    from scipy import stats

    even, bandit = findings(
        ExperimentRunner().split(scenario_of(rates(0.4, 0.5), "ucb", 200, 10_000))
    ).results
    worse, better = stats.binom(100, 0.4), stats.binom(100, 0.5)
    exact = sum(better.pmf(wins) * (worse.cdf(wins - 1) + worse.pmf(wins) / 2) for wins in range(101))
    assert (even.regret.mean, even.final("names_best").mean) == pytest.approx(
        (10, exact), abs=4 * even.final("names_best").se
    )
    assert bandit.regret.mean < 7


def test_the_command_sweeps_and_its_report_gives_the_same_figures_again(tmp_path):
    words = ("compare", "testbed", "--runs", 50, "--sweep", "c=0.5,2", "--json")
    first = json.loads(leverlab(*words, "--html", "r.html", "--csv", "r.csv", cwd=tmp_path).stdout)
    assert [(point["key"], point["value"]) for point in first["sweep"]] == [("", None), ("c", 0.5), ("c", 2)]
    with (tmp_path / "r.csv").open(encoding="utf-8-sig") as file:
        assert [float(row["regret"]) for row in csv.DictReader(file)] == [
            point["regret"]["mean"] for point in first["sweep"]
        ]
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    (tmp_path / "again.toml").write_text(
        html.unescape(re.search("(?s)<pre>(.*)</pre>", page)[1]), encoding="utf-8"
    )
    assert json.loads(leverlab("compare", "again.toml", "--sweep", "--json", cwd=tmp_path).stdout) == first


def test_names_stay_text_in_a_report():
    from engine.many_runs.report import report_of

    scenario = replace(scenario_of(TESTBED, "ucb", runs=2, label="<script>"), title="</title><script>")
    comparison = findings(ExperimentRunner().compare(scenario))
    assert "<script" not in report_of(comparison)
