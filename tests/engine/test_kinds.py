"""Visitors, late news, priors and uneven payouts: against outside figures, scipy and a plain simulator."""

import tomllib
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import CASES, FEATURES, FIVE, KINDS, regrets
from scipy import stats
from support import (
    SLOTS,
    assert_agrees,
    at,
    last,
    leverlab,
    rates,
    result,
    results,
    scenario_of,
    scored_round,
    trace,
)

from engine.classroom.challenge import new_challenge, read_challenge
from engine.classroom.findings import report_of
from engine.classroom.intake import collect
from engine.classroom.result_code import result_code
from engine.classroom.round_file import begin_round
from engine.kernel import quantiles
from engine.kernel.view import Lever
from engine.many_runs.metrics import REGRET, REWARD
from engine.many_runs.runner import ExperimentRunner
from engine.one_run.race import Race
from engine.play.banter import Public
from engine.play.debrief import debrief
from engine.play.match import Match, replayed
from engine.policies import POLICIES
from engine.policy import Entry
from engine.rewards import FAMILIES, poisson
from engine.room.journal import Journal
from engine.room.messages import Playing
from engine.room.room import Room
from engine.room.views import view_of
from engine.scenarios.bundled import bundled
from engine.scenarios.file import toml_of
from engine.scenarios.reading import scenario_from_table
from engine.scenarios.trial import Trial
from engine.sheets.importing import importing
from engine.sheets.roles import Choices, Role
from engine.text import InputError
from engine.work import outcome

HIGH = rates(0.3, 0.4, 0.5, 0.6, 0.7)
LATE = {"delay": 3, "random_delay": True, "update_every": 2}


def scenario_with(machine, policy, pulls=1000, runs=4000, **keys):
    policy = policy if isinstance(policy, dict) else {"id": policy}
    return scenario_from_table(
        {"machine": machine, "policy": [policy], "pulls": pulls, "runs": runs, "seed": 1} | keys
    )


@pytest.mark.parametrize(
    ("scenario", "regret", "error"),
    [
        (scenario_with(FIVE, "thompson"), 30.5, 0.23),
        (scenario_with(FIVE, "thompson", delay=100), 44.8, 0.23),
        (scenario_with(FIVE, "thompson", delay=100, random_delay=True), 39.0, 0.23),
        (scenario_with(FIVE, "thompson", update_every=100), 39.0, 0.23),
        (scenario_with(HIGH, "moss"), 35.4, 0.4),
        (scenario_with(HIGH, "imed"), 29.3, 0.25),
        (scenario_with(rates(0.7, 0.5, 0.4), "thompson", 5000), 18.0, 0.4),
        (
            scenario_with(
                rates(0.7, 0.5, 0.4),
                {"id": "thompson", "prior_wins": [601, 401, 2], "prior_losses": [401, 601, 3]},
                5000,
            ),
            8.55,
            0.23,
        ),
    ],
)
def test_the_figures_of_a_separate_simulator(scenario, regret, error):
    assert_agrees(results(scenario)[0].regret, regret, error)


def test_bayes_ucb_wins_exactly_what_can_jev_bayes_finds():
    def value(records, t):
        tops = [
            FAMILIES["bernoulli"].posterior_quantile(Lever(0, n, w, 0, 0, 0, None), 1 / t) if t > 1 else 0
            for w, n in records
        ]
        wins = []
        for lever in (lever for lever in (0, 1) if tops[lever] > max(tops) - 1e-9):
            w, n = records[lever]
            after = [tuple(sorted(((w + won, n + 1), records[1 - lever]))) for won in (1, 0)]
            won, lost = (known(each, t + 1) for each in after)
            wins.append((w + 1) / (n + 2) * (1 + won) + (n + 1 - w) / (n + 2) * lost)
        return np.mean(wins)

    known = cache(lambda records, t: value(records, t) if t <= 10 else 0)
    assert known(((0, 0), (0, 0)), 1) == pytest.approx(6.004505772, abs=1e-9)
    assert_agrees(result(SLOTS | {"arms": 2}, "bayes-ucb", 10, 200_000).reward, 6.004505772)


def test_telling_two_kinds_apart_raises_the_reward_from_a_half_to_055():
    kinds = [
        {"name": "A", "share": 0.5, "means": [0.1, 0.2]},
        {"name": "B", "share": 0.5, "means": [0.9, 0.8]},
    ]
    for apart, reward in ((False, 0.5), (True, 0.55)):
        scenario = scenario_with(
            {"reward": "bernoulli", "segment": kinds},
            {"id": "thompson", "by_segment": apart},
            20_000,
            200,
            last_part=0.5,
        )
        assert float(results(scenario)[0].final("late_reward").mean) == pytest.approx(reward, abs=0.002)


def test_change_point_ucb_loses_under_100_on_four_changes_and_little_where_nothing_changes():
    changing = replace(bundled("four-changes"), entries=(Entry(POLICIES["change-point-ucb"]),))
    assert results(changing)[0].regret.mean < 100
    assert result(HIGH, "change-point-ucb", 5000).regret.mean < 1.3 * result(HIGH, "kl-ucb", 5000).regret.mean


def test_top_two_thompson_gives_the_leader_its_share_and_names_the_best_more_often():
    two, one = (result(HIGH, name, 600, 4000) for name in ("top-two-thompson", "thompson"))
    assert two.curve("best_share").mean[-1] == pytest.approx(0.5, abs=0.02)
    assert two.final("names_best").mean > one.final("names_best").mean


@pytest.mark.parametrize("name", CASES)
def test_agreement_with_a_plain_simulator(name):
    table = CASES[name] | {"pulls": 300, "runs": 2000, "seed": 1}
    plain = regrets(table)
    assert_agrees(results(scenario_from_table(table))[0].regret, plain.mean(), stats.sem(plain))


@pytest.mark.parametrize(
    ("p", "most", "bounds"), [(0.1, 0.2, (0.450523, 0.202741)), (0.9, 0.9, (2.831573, 5.031795))]
)
def test_kl_bounds_as_in_smpybandits(p, most, bounds):
    found = [
        FAMILIES[name].largest_mean_within(Lever(0, 1, p, p, 0, 0, None), most)
        for name in ("poisson", "exponential")
    ]
    assert found == pytest.approx(bounds, abs=2e-6)


@given(
    st.integers(1, 10**6), st.integers(1, 10**6), st.sampled_from([1, 7, 10**3, 10**5]), st.floats(1e-7, 0.5)
)
def test_quantiles_agree_with_scipy(a, b, shrink, tail):
    a, b = 1 + a // shrink, 1 + b // shrink
    assert quantiles.beta_quantile(a, b, tail) == pytest.approx(stats.beta.isf(tail, a, b), rel=1e-6)
    assert quantiles.gamma_quantile(a, tail) == pytest.approx(stats.gamma.isf(tail, a), rel=1e-6)
    assert quantiles.lower_gamma_quantile(a, tail) == pytest.approx(stats.gamma.ppf(tail, a), rel=1e-6)


@pytest.mark.parametrize("mean", [0, 0.02, 3, 199, 201, 1e6])
def test_poisson_payouts_are_its_quantiles(mean):
    shares = (np.arange(2000) + 0.5) / 2000
    paid, exact = (
        np.array([poisson.payout(share, mean, 0) for share in shares]),
        stats.poisson.ppf(shares, mean) if mean else 0,
    )
    assert (
        np.mean(paid != exact) <= 0.002 * (mean > 200),
        poisson.payout(1 - 2**-53, mean, 0) < mean + 12 * mean**0.5 + 20,
    ) == (True, True)


def test_observations_are_drawn_by_their_counts_whatever_their_order():
    machine = {"reward": "observed", "observations": [[5, -1, 0, 9]] * 2, "counts": [[1, 2, 7, 0]] * 2}
    listed = {"reward": "observed", "observations": [[0] * 7 + [-1, 5, -1]] * 2}
    paid, same = (
        trace(scenario_of(each, "random", 50_000), fast=True)[:, at.REWARD] for each in (machine, listed)
    )
    amounts, counts = np.unique(paid, return_counts=True)
    assert (amounts.tolist(), np.array_equal(paid, same)) == ([-1, 0, 5], True)
    assert stats.chisquare(counts, [10_000, 35_000, 5000]).pvalue > 0.001


def test_waits_are_geometric_from_0_and_the_same_for_every_player():
    first, second = (
        trace(scenario_with(KINDS, name, 50_000, delay=4, random_delay=True), fast=True)
        for name in ("ucb", "random")
    )
    waits = first[:, at.DUE] - np.arange(1, 50_001)
    assert (waits.mean(), np.mean(waits == 0)) == pytest.approx((4, 0.2), rel=0.03)
    assert np.array_equal(first[:, [at.SEGMENT, at.DUE]], second[:, [at.SEGMENT, at.DUE]])
    assert np.bincount(first[:, at.SEGMENT].astype(int)) / 50_000 == pytest.approx([0.5, 0.3, 0.2], abs=0.01)


def fitting(machine, **keys):
    told = scenario_with(machine, "random", 60, **keys).told
    return [name for name, policy in POLICIES.items() if not policy.misfit(told)]


@pytest.mark.parametrize("name", fitting(FIVE, **LATE))
@given(st.integers(0, 12), st.booleans(), st.integers(1, 6), st.integers(0, 40), st.integers(0, 99))
def test_no_choice_depends_on_a_reward_that_has_not_arrived(name, delay, at_random, every, moment, seed):
    """From that moment on, one machine always pays and the other never."""
    keys = {"delay": delay, "random_delay": at_random and delay > 0, "update_every": every, "seed": seed}
    rich, poor = (
        trace(
            scenario_with(
                rates(0.3, 0.5, 0.6, change=[{"after": moment, "means": [mean] * 3}]), name, 60, **keys
            ),
            fast=True,
        )
        for mean in (1, 0)
    )
    first_news = int(rich[moment:, at.DUE].min())
    assert rich[:first_news, at.LEVER].tolist() == poor[:first_news, at.LEVER].tolist()
    assert delay or every > 1 or first_news == moment + 1


@pytest.mark.parametrize(
    ("machine", "keys"), [(KINDS, {}), (KINDS, LATE), (FEATURES, LATE), (FIVE, LATE | {"batch": 3})]
)
def test_every_policy_plays_the_same_interpreted_batched_and_wound_back(machine, keys):
    for name in fitting(machine, **keys):
        scenario = scenario_with(machine, name, 600, 40, **keys)
        short = replace(scenario, pulls=24)
        assert np.array_equal(trace(short), trace(short, fast=True)), name
        pulls, race = trace(scenario, 37, fast=True), Race()
        assert results(scenario)[0].regrets[37] == pulls[-1, at.REGRET], name
        race.load(Trial(scenario, 37))
        for pull in (600, 301, 5, 450):
            shown = race.approach(pull)
            assert (shown.lever, shown.curves[0].regret[-1]) == tuple(
                pulls[pull - 1, [at.LEVER, at.REGRET]]
            ), name
            assert shown.record.pulls.sum() == (pulls[:pull, at.DUE] <= pull).sum(), name
            assert "nan" not in str(shown.why.sentence), name


def test_each_kind_has_its_own_memory_and_its_own_t():
    pulls, race = trace(scenario := scenario_with(KINDS, {"id": "ucb", "c": 1}, 200)), Race()
    race.load(Trial(scenario))
    shown, mine = race.approach(200), pulls[:-1][pulls[:-1, at.SEGMENT] == pulls[-1, at.SEGMENT]]
    counts, totals = (
        np.bincount(mine[:, at.LEVER].astype(int), each, 5) for each in (None, mine[:, at.REWARD])
    )
    assert shown.why.tops == pytest.approx(totals / counts + np.sqrt(np.log(len(mine) + 1) / counts))
    assert str(shown.why.sentence).startswith(f"For “{'abc'[int(pulls[-1, at.SEGMENT])]}”")
    assert shown.means[-1].tolist() == KINDS["segment"][int(pulls[-1, at.SEGMENT])]["means"]


def test_explore_then_commit_splits_evenly_and_commits_though_rewards_are_late():
    levers = trace(scenario_with(rates(0, 1, 0), {"id": "explore-then-commit", "tries": 4}, 60, delay=9))[
        :, at.LEVER
    ]
    assert (levers[:12].tolist(), set(levers[12:])) == ([0, 1, 2] * 4, {1})


def test_a_person_sees_no_reward_before_it_arrives():
    def sights(mean):
        scenario = scenario_with(rates(mean, mean), "ucb", 12, delay=5)
        match, room, seen = Match(scenario, seats=[0, 1]), Room(Journal(afresh=True)), []
        room.obey(Playing(new_challenge(scenario).symbols, True))
        player = room.join("a")
        for turn in range(6):
            match.pull(0), room.pull(player, room.round.id, turn, 0)
            view = {
                key: value for key, value in view_of(room, player).items() if key not in ("round", "name")
            }
            seen.append(
                (
                    match.seen(match.you),
                    match.record.won.tolist(),
                    match.record.last_paid.tolist(),
                    Public.of(match),
                    view,
                )
            )
        return seen

    assert [rich == poor for rich, poor in zip(sights(1), sights(0), strict=True)] == [True] * 5 + [False]


@pytest.mark.parametrize("name", CASES)
def test_every_kind_is_saved_played_and_carried_by_a_class_code(name):
    scenario = scenario_from_table(CASES[name] | {"pulls": 12})
    assert scenario_from_table(tomllib.loads(toml_of(scenario.as_table()))) == scenario
    challenge = read_challenge(new_challenge(scenario).code)
    assert replace(challenge.scenario, seed=scenario.seed) == scenario
    scored = scored_round(collect(begin_round(challenge)[1], result_code(challenge, "Ann", [0, 1] * 6)))
    match = replayed(challenge.scenario, [0, 1] * 6)
    assert scored.players[0].score == match.you.score == pytest.approx(match.record.won.sum())
    assert ("Ann" in report_of(scored), last(debrief(match)).places[0].games) == (True, 10_000)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"machine": KINDS | {"drift": 0.1}}, "cannot also drift"),
        ({"machine": KINDS | {"means": [0.1, 0.2]}}, "both give the means"),
        ({"machine": KINDS | {"segment": KINDS["segment"][:2]}}, "add up to 1, not 0.8"),
        ({"machine": KINDS | {"segment": [{"name": "a", "shar": 1}]}}, r"segment\[1\].shar.*“share”"),
        ({"machine": FEATURES | {"reward": "bernoulli", "draw": "uniform"}}, "need Gaussian"),
        ({"machine": {"reward": "gaussian", "features": 2, "weights": [[1, 2], [3]]}}, "as many numbers"),
        ({"machine": {"reward": "jackpot", "means": [1, 5], "prize": 4}}, "above its prize of 4"),
        ({"machine": {"reward": "jackpot", "means": [1, 5]}}, "needs “prize”"),
        ({"machine": {"reward": "observed", "observations": [[1], [2]], "counts": [[1], [0]]}}, "counts"),
        ({"machine": SLOTS | {"draw": "beta"}}, "shape"),
        ({"machine": FIVE, "random_delay": True}, "needs a “delay”"),
        ({"machine": FIVE, "update_every": 0}, "update_every"),
        ({"machine": FIVE, "policy": [{"id": "thompson", "prior_wins": [1, 2]}]}, "counts 2 levers"),
        ({"machine": FEATURES, "policy": [{"id": "thompson", "prior_wins": 2}]}, "pay amounts"),
        ({"machine": FIVE, "policy": [{"id": "ucb", "by_segment": False}]}, "needs a machine with segments"),
        ({"machine": rates(0.1, 0.2), "delay": 1, "policy": [{"id": "bayes-optimal"}]}, "late rewards"),
    ],
)
def test_what_does_not_fit_is_refused_with_the_reason(table, cause):
    with pytest.raises(InputError, match=cause):
        scenario_from_table(table | {"pulls": 50})


def test_a_study_over_two_keys_is_each_experiment_by_itself():
    sweep = {"gap": [0.1, 0.3], "epsilon": [0.01, 0.2]}
    scenario = scenario_with(FIVE, "epsilon-greedy", 200, 100, sweep=sweep, delay=5, last_part=0.25)
    assert scenario_from_table(tomllib.loads(toml_of(scenario.as_table()))) == scenario
    study = last(ExperimentRunner().study(scenario)).findings
    (alone,) = results(
        scenario_with(rates(*[0.2] * 4, 0.5), {"id": "epsilon-greedy", "epsilon": 0.2}, 200, 100, delay=5)
    )
    late = alone.curve("reward").mean[alone.marks > 150] @ np.diff(alone.marks)[alone.marks[1:] > 150]
    assert [(each.label, len(each.values)) for each in study.series(REGRET)] == [
        ("ε-greedy, ε = 0.01", 2),
        ("ε-greedy, ε = 0.2", 2),
    ]
    assert study.series(REGRET)[1].means[1] == alone.regret.mean
    assert study.series(REWARD)[1].means[1] == pytest.approx(late / 50, abs=0.02)


def test_each_levers_share_over_time_goes_by_rank_where_the_means_are_drawn():
    for machine, best in ((FIVE, 4), (SLOTS, 0)):
        (found,) = last(
            ExperimentRunner().compare(scenario_with(machine, "thompson", 300, 100), by_lever=True)
        ).findings.results
        assert found.lever_shares[:, best] == pytest.approx(found.curve("best_share").mean)


def test_the_command_studies_two_keys_and_splits_with_late_news():
    done = leverlab(
        "compare",
        "late-news",
        "--runs",
        32,
        "--sweep",
        "delay=0,50",
        "--sweep",
        "update_every=1,20",
        "--csv",
        "-",
    )
    assert (len(done.stdout.splitlines()), "second_value" in done.stdout) == (13, True)
    assert "100 pulls late" in leverlab("split", "late-news", "--runs", 32).stdout


def test_revenue_that_is_mostly_zeros_is_resampled_and_a_device_becomes_the_segments():
    rng = np.random.default_rng(1)
    rows = [
        (page, device, round(rng.lognormal(3, 1), 2) * (rng.random() < 0.02), round(rng.normal(50, 5), 1))
        for page in "AB"
        for device in ["phone"] * 1500 + ["desk"] * 500
    ]

    def machine_of(column, **roles):
        text = "page,device,revenue,seconds\n" + "\n".join(",".join(map(str, row)) for row in rows)
        return outcome(
            importing(text, Choices(roles={"page": Role.LEVER, **roles}, reward=column))
        ).scenario.machine

    machine = machine_of("revenue", device=Role.IGNORE)
    assert (machine.reward, machine.trials, machine_of("seconds", device=Role.IGNORE).reward) == (
        "observed",
        (2000, 2000),
        "gaussian",
    )
    assert machine.means[0] == pytest.approx(np.mean([row[2] for row in rows[:2000]]))
    phone, desk = machine_of("revenue", device=Role.SEGMENT).segment
    assert (phone.name, phone.share, desk.means[1]) == (
        "phone",
        0.75,
        pytest.approx(np.mean([row[2] for row in rows[-500:]])),
    )
