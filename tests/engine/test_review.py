import json
from dataclasses import replace

import numpy as np
import pytest
from scipy import optimize, stats
from support import SLOTS, TESTBED, after, amounts, last, leverlab, rates, result, scenario_of

from benchmarks.review import Exact, played_by
from engine.many_runs.comparison import gap_between
from engine.play.grading import grading
from engine.play.match import replayed
from engine.review.moments import moments_of, summary_of, verdict_on
from engine.review.review import Grade, Played
from engine.review.reviewing import reviewing
from engine.review.values import KNOWN
from engine.work import outcome


@pytest.mark.parametrize("policy", ["random", "thompson", "greedy"])
@pytest.mark.parametrize(
    ("levers", "pulls", "low", "high"), [(2, 40, 0, 1), (3, 20, 0, 1), (5, 14, 0, 1), (3, 15, 0.2, 0.7)]
)
def test_costs_agree_with_dynamic_programming(policy, levers, pulls, low, high):
    scenario = scenario_of(SLOTS | {"arms": levers, "shift": low, "scale": high - low}, policy, pulls)
    played = played_by(scenario)
    review, exact = outcome(reviewing(scenario, played)), Exact(low, high).values(played, levers)
    costs = exact.max(axis=1) - exact[np.arange(pulls), played.levers]
    assert review.costs == pytest.approx(costs, abs=0.03)
    assert sum(review.costs) == pytest.approx(costs.sum(), abs=0.1)
    assert np.array(review.values) == pytest.approx(exact, abs=0.15)


def test_gaussian_costs_agree_with_the_closed_form_for_two_pulls_left():
    scenario = scenario_of(TESTBED | {"arms": 2, "sd": 2}, "random", 6)
    review = outcome(reviewing(scenario, Played([0, 0, 0, 0, 0, 0], [0.5] * 6)))
    means, variances = np.array([0.25, 0]), np.array([0.5, 1])
    news, gap = variances / np.sqrt(variances + 4), 0.25
    later = 0.25 + news * stats.norm.pdf(gap / news) - gap * stats.norm.cdf(-gap / news)
    assert review.values[4] == pytest.approx(means + later, abs=0.03)


@pytest.mark.parametrize("machines", [(rates(0.1, 0.9), rates(0.6, 0.5)), (amounts(0, 9), amounts(300, 2))])
@pytest.mark.parametrize("batch", [1, 10])
def test_the_hidden_means_and_the_seed_play_no_part(machines, batch):
    played = Played([0, 1, 1, 0, 1, 1], [0, 1, 1, 1, 0, 1])
    one, other = (
        KNOWN.clear()
        or outcome(
            reviewing(replace(scenario_of(machine, "ucb", 12 * batch, seed=seed), batch=batch), played)
        )
        for seed, machine in enumerate(machines)
    )
    assert np.array_equal(one.values, other.values)
    assert 0 < sum(one.costs) < np.inf


def test_perfect_play_gets_full_marks_even_where_little_is_at_stake():
    for means in ((0.03, 0.05), (0.5, 0.55), (0.9, 0.2)):
        scenario = scenario_of(rates(*means), "bayes-optimal", 40)
        grade = Grade([outcome(reviewing(scenario, played_by(scenario)))])
        assert (grade.share >= 0.98, grade.stars) == (True, 3)


@pytest.mark.parametrize(
    ("pulls", "levers", "paid", "sentence"),
    [
        (5, "11112", "11110", "Too little time was left to profit from a look at Lever 2 (untried)."),
        (
            9,
            "11112",
            "11101",
            "One poor result was too little reason to leave Lever 1 (won 3 of 4) for Lever 2 (untried).",
        ),
        (
            40,
            "1111",
            "1001",
            "It was too soon to settle on Lever 1 (won 1 of 3). With 36 pulls to follow, Lever 2 (untried)",
        ),
        (9, "1212122", "1010100", "Lever 2 (won 0 of 3) promised less than Lever 1 (won 3 of 3)."),
        (
            12,
            "11111111122",
            "11111111111",
            "Lever 2 (won 1 of 1) had too short a record to outweigh Lever 1 (won 9 of 9).",
        ),
    ],
)
def test_a_costly_pull_is_told_with_the_numbers_that_the_player_had(pulls, levers, paid, sentence):
    played = Played([int(lever) - 1 for lever in levers], list(map(float, paid)))
    review = outcome(reviewing(scenario_of(rates(0.5, 0.5), "ucb", pulls), played))
    assert " ".join(str(verdict_on(review, len(levers) - 1)).split()).startswith(sentence)


def test_a_changing_machine_is_graded_by_regret_and_says_so():
    scenario = scenario_of(rates(0.9, 0.2, change=[{"after": 4, "means": [0.1, 0.6]}]), "ucb", 10)
    match = replayed(scenario, [0] * 10, seats=[1, 0])
    grade = last(grading([match], (0.3, 0.6, 0.9)))[0]
    assert grade.cost == pytest.approx(match.you.regrets[-1]) == pytest.approx(3)
    assert "regret" in str(summary_of(grade))
    assert [str(moment.when) for moment in moments_of(grade)] == ["Pulls 5 to 10"]


def test_the_command_reads_a_sheet_as_saved_and_names_a_wrong_cell(tmp_path):
    (game := tmp_path / "game.csv").write_bytes("Reward;Lever\r\n1;1\r\n1;1\r\n0;2\r\n\r\n".encode("utf-16"))
    found = json.loads(leverlab("review", "duel", game, "--pulls", 3, "--json").stdout)
    assert [pull["lever"] for pull in found["pulls"]] == [1, 1, 2]
    assert found["pulls"][2]["values"] == pytest.approx([0.75, 0.5], abs=0.01)
    assert found["cost"] == pytest.approx(0.25, abs=0.01)
    assert "Pull 3" in leverlab("review", "duel", game).stdout
    for text, scenario, cause in (
        ("lever,reward\n1,1\n3,0", "duel", "Cell A3"),
        ("lever,reward\n1,0.5", "duel", "Cell B2"),
        ("arm,reward\n1,1", "duel", "no column “lever”"),
        ("lever,reward\n" + "1,1\n" * 41, "duel", "41 pulls"),
        ("lever,reward\n1,1", "drifting", "do not change"),
    ):
        game.write_text(text)
        refused = leverlab("review", scenario, game)
        assert (refused.returncode, cause in refused.stderr) == (2, True), refused.stderr


def test_horizon_indices_equal_those_worked_out_by_hand():
    def first_score(machine, pulls):
        return after(scenario_of(machine, "horizon-gittins", pulls)).decision().scores[0]

    assert [first_score(SLOTS, pulls) for pulls in (1, 2, 3)] == pytest.approx(
        [1 / 2, 5 / 9, 13 / 22], abs=1e-4
    )
    news = np.sqrt(0.5)
    index = optimize.brentq(
        lambda pay: news * stats.norm.pdf(pay / news) - pay * stats.norm.sf(pay / news) - pay, 0, 1
    )
    assert first_score(TESTBED, 2) == pytest.approx(index, abs=0.003)


def test_horizon_gittins_all_but_matches_perfect_play():
    index, perfect = (
        result(SLOTS | {"arms": 2}, name, 50, 20_000) for name in ("horizon-gittins", "bayes-optimal")
    )
    assert abs(gap_between(index, perfect).mean) < 0.04
