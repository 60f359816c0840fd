import csv
import io
import sqlite3
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SLOTS, TESTBED, at, last, leverlab, rates, results_of, scenario_of, trace

from engine.paths import ROOT
from engine.play import database, scores, strength
from engine.play.debrief import debrief, go_on
from engine.play.likeness import STYLES, likeness_of, shadows
from engine.play.match import Match, Series, replayed
from engine.play.setup import for_a_match
from engine.policies import POLICIES
from engine.policy import Entry
from engine.scenarios.bundled import BUNDLED, bundled
from engine.text import InputError

FIVE = SLOTS | {"arms": 5}


def played(seed=1, lever=0, pulls=10):
    return replayed(bundled("quick-match", seed=seed, pulls=pulls), [lever] * pulls)


@given(
    st.integers(0, 10**9),
    st.sampled_from(STYLES),
    st.sampled_from([FIVE, TESTBED | {"drift": 0.1}, rates(0.01, 0.04)]),
)
def test_a_person_who_makes_an_agents_choices_gets_exactly_its_score(seed, name, machine):
    scenario = scenario_of(machine, name, 12, seed=seed)
    first = Match(scenario)
    while first.turns_left:
        first.pull(0)
    second = Match(scenario, seats=first.seats)
    for seat in first.opponents[0].levers:
        second.pull(seat)
    assert (second.you.paid, second.you.score) == (second.opponents[0].paid, first.opponents[0].score)


def test_levers_are_shuffled_and_the_truth_waits_for_the_end():
    scenario = scenario_of(rates(0, 0, 1, names=["a", "b", "best"]), "ucb", 1)
    matches = [Match(scenario) for _ in range(60)]
    assert {match.names.index("best") for match in matches} == {0, 1, 2}
    with pytest.raises(PermissionError):
        _ = matches[0].means
    for match in matches:
        assert match.pull(match.names.index("best")) == 1
        assert match.best == [match.names.index("best")]


def test_the_score_splits_into_choices_and_luck():
    match = replayed(scenario_of(rates(0.2, 0.7), "ucb", 30), [0] * 10 + [1] * 20)
    assert (match.you.expected, match.you.regrets[-1]) == pytest.approx((16, 5))
    assert match.you.luck == pytest.approx(sum(match.you.paid) - 16)


def test_at_low_rates_a_pull_is_a_batch_of_visitors_for_everyone():
    match = replayed(scenario_of(rates(0.02, 0.05), "thompson", 50), [1] * 50)
    assert (match.scenario.batch, match.turns, match.record.pulls.tolist()) == (100, 50, [0, 5000])
    assert match.you.score == pytest.approx(250, abs=62)
    levers = trace(match.scenario, fast=True)[:, at.LEVER].reshape(50, 100)
    assert (levers == np.array(match.opponents[0].levers)[:, None]).all()


def test_advice_is_what_ucb_would_do_with_the_persons_history():
    match = Match(scenario_of(rates(1, 0, 0), "greedy", 20), practice=True)
    for seat in (0, 1):
        match.pull(seat)
    assert match.advice(Entry(POLICIES["ucb"]))[0] == 2
    match.pull(2)
    assert match.advice(Entry(POLICIES["ucb"]))[0] == 0


def test_best_of_three_ends_at_two_wins():
    won, lost = (replayed(scenario_of(rates(0, 1), "ucb", 5), [lever] * 5).winners for lever in (1, 0))
    assert [Series(3, 2, games).over for games in ([won], [won, lost], [won, won], [won, lost, lost])] == [
        False,
        False,
        True,
        True,
    ]


@pytest.mark.parametrize("name", BUNDLED)
def test_every_bundled_machine_makes_a_short_match(name):
    assert 1 <= Match(for_a_match(bundled(name))).turns <= 120


def test_difficulty_follows_the_length_and_not_reputation():
    entries = [Entry(POLICIES[name]) for name in ("random", "ucb", "thompson", "optimistic")]
    short, long = (
        last(strength.measure(bundled("quick-match", pulls=pulls).told, entries)) for pulls in (50, 3000)
    )
    assert [each.level for each in short] == [1, 2, 4, 5]
    assert long[3].mean_score < long[2].mean_score


def test_the_debrief_places_the_score_among_games_on_the_same_machine_and_luck():
    from scipy import stats

    scenario = scenario_of(rates(0.5, 0.5), "random", 20, seed=3)
    match = replayed(scenario, [0] * 20)
    (place,) = last(debrief(match)).places
    # On one luck, a score depends only on how many pulls each of two levers had.
    by_split = np.array([replayed(scenario, [0] * n + [1] * (20 - n)).you.score for n in range(21)])
    chances = stats.binom(20, 0.5).pmf(range(21))
    assert place.games == 10_000
    assert (place.beaten, place.tied) == pytest.approx(
        (chances[by_split < match.you.score].sum(), chances[by_split == match.you.score].sum()), abs=0.02
    )


def test_flawless_play_with_bad_luck_still_ranks_high():
    matches = [replayed(scenario_of(rates(0.1, 0.7), "ucb", 50, seed=seed), [1] * 50) for seed in range(30)]
    unluckiest = min(matches, key=lambda match: match.you.luck)
    (place,) = last(debrief(unluckiest)).places
    assert (unluckiest.you.luck < -4, place.beaten > 0.9) == (True, True)


def test_the_agents_go_on_from_where_the_match_ended():
    match = played(seed=2, pulls=50)
    steps = list(go_on(match, frames=3))
    at_fifty = next(step.snapshot for step in steps if step.snapshot.position == 50)
    assert [curves.earned[-1] for curves in at_fifty.curves[:2]] == [
        opponent.score for opponent in match.opponents
    ]
    _ucb, thompson, greedy = steps[-1].mean_regrets
    assert (steps[-1].snapshot.position, thompson < greedy) == (5000, True)


def recognised(name, seed, pulls=50):
    scenario = scenario_of(FIVE, name, pulls, seed=seed)
    batches = shadows(scenario, trace(scenario, fast=True)[:, at.LEVER].astype(int).tolist())
    results_of(batches)
    return likeness_of(batches, trace(scenario, fast=True)[:, at.REWARD].tolist()).policy


@pytest.mark.parametrize("choices", [[0, 1, 2, 3, 4, 0, 1] + [2] * 43, [0, 2, 1, 2, 2, 2, 3, 2, 4, 2] * 5])
def test_sticking_or_going_back_to_a_poor_lever_is_not_called_random_play(choices):
    scenario = scenario_of(rates(0.8, 0.7, 0.1, 0.9, 0.6), "ucb", 50, seed=1)
    results_of(batches := shadows(scenario, choices))
    likeness = likeness_of(batches, replayed(scenario, choices).you.paid)
    assert (likeness.policy, likeness.unlike_all) == (None, True)


def test_a_player_who_moves_on_after_every_loss_is_told_just_that():
    match, seat = Match(scenario_of(rates(0.5, 0.4, 0.3, 0.6, 0.2), "ucb", 50, seed=1)), 0
    while match.turns_left:
        seat = seat if match.pull(seat) else (seat + 1) % 5
    wins = int(sum(match.you.paid[:-1]))
    assert str(last(debrief(match)).likeness.sentence) == (
        f"You had a style of your own. You stayed on a lever after {wins} of {wins} wins, and after 0 of {49 - wins} losses."
    )


@pytest.mark.parametrize("name", STYLES)
def test_each_policy_is_recognised_by_its_play(name):
    verdicts = Counter(recognised(name, seed) for seed in range(20))
    right, unsure = verdicts[POLICIES[name]], verdicts[None]
    # Greedy and softmax often make the very same pulls, and then the honest answer is that one cannot tell.
    assert right >= (4 if name in ("greedy", "softmax") else 10)
    assert 20 - right - unsure <= 3


def test_a_few_pulls_are_too_few_to_tell():
    assert recognised("ucb", 1, pulls=6) is None


def test_scores_are_saved_named_later_and_ranked_like_with_like():
    saved = [scores.saved_from(played(seed, lever)) for seed in (1, 2) for lever in range(3)]
    for match in [*saved, scores.saved_from(played(pulls=11))]:
        scores.save(match)
    scores.save(replace(saved[0], player="=SUM(A1) 王'; --"))
    board = scores.leaderboard(scores.board_of(bundled("quick-match", pulls=10)))
    assert [each.score - each.par for each in board] == sorted(
        (each.score - each.par for each in saved), reverse=True
    )
    rows = list(csv.DictReader(io.StringIO(leverlab("scores").stdout)))
    assert [rows[0][key] for key in ("player", "score", "pulls")] == [
        "'=SUM(A1) 王'; --",
        f"{saved[0].score:.0f}",
        "10",
    ]
    assert len(rows) == 7


def test_no_scores_yet_is_just_a_header(data_folder):
    assert leverlab("scores").stdout.startswith("player,score,pulls")
    assert not data_folder.exists()


def test_two_writers_at_once_lose_nothing():
    match = played()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _number: scores.save(scores.saved_from(match)), range(30)))
    assert len(scores.everything()) == 30


def test_a_kill_in_mid_save_loses_no_saved_match():
    scores.save(first := scores.saved_from(played()))
    dying = """
import os
from engine.play import database, scores
with scores.database(writing=True) as connection:
    connection.execute("PRAGMA cache_size = 1")
    connection.execute("UPDATE matches SET scenario = zeroblob(500000)")
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", dying], cwd=ROOT).returncode == 9
    assert scores.everything() == [first]


def test_a_damaged_database_is_set_aside_whole(data_folder):
    scores.save(scores.saved_from(played()))
    database.scores_path().write_bytes(
        damaged := b"garbage!" * 20 + database.scores_path().read_bytes()[160:]
    )
    with pytest.raises(database.DamagedScoresError, match="scores-damaged"):
        scores.save(match := scores.saved_from(played()))
    scores.save(match)
    assert [path.read_bytes() for path in data_folder.glob("scores-damaged*")] == [damaged]
    assert scores.everything() == [match]


def test_scores_from_a_newer_release_are_left_alone():
    scores.save(match := scores.saved_from(played()))
    with sqlite3.connect(database.scores_path()) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = database.scores_path().read_bytes()
    with pytest.raises(InputError, match="newer"):
        scores.save(match)
    assert database.scores_path().read_bytes() == before
