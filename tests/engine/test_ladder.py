import sqlite3
from contextlib import closing
from datetime import date, timedelta

import msgspec
import pytest
from support import STORED, amounts, last, rates, scenario_of

from benchmarks.ladder import WAYS, at_random, grade_of
from engine.documents import read_document
from engine.ladder.awards import Award, Awards, load_awards, save_award
from engine.ladder.daily import daily_scenario, strip_to_share
from engine.ladder.level import bundled_levels, open_level
from engine.play import database, scores
from engine.play.banter import Public
from engine.play.match import Match, replayed
from engine.play.stakes import STAKES, wisest_stake
from engine.sessions.game import Game, KeptGame, dealing, restoring
from engine.sessions.match import MatchSession
from engine.sessions.verdict import moral_of, result_of
from engine.text import InputError

LEVELS = bundled_levels()
GAMES = 10  # benchmarks/ladder.py plays many more


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.key)
def test_what_a_level_teaches_earns_three_stars_and_its_mistake_seldom_does(level):
    taught, *wrong = (
        sum(grade_of(level, way, seed).stars == 3 for seed in range(GAMES))
        for way in (*WAYS[level.key], at_random)
    )
    assert (taught >= 0.6 * GAMES, max(wrong) <= 0.3 * GAMES) == (True, True), (taught, wrong)


def play_out(game, seat):
    session = MatchSession(game.match, game.with_bet)
    assert session.pick(seat) == "ignored"  # during the opening
    while session.pull_unasked():
        pass
    while game.match.turns_left:
        session.pick(seat)


def test_a_lecturers_level_opens_as_it_says_survives_a_quit_and_is_graded_whole():
    level = read_document(STORED / "level.toml")
    first = last(dealing(level))
    play_out(first, first.match.seats.index(1))
    assert (first.over, first.awards(None)) == (False, [])
    second = last(dealing(level, first))
    play_out(second, second.match.seats.index(0))
    assert [
        (hand.turns, hand.choices[:2], hand.you.paid[:2], hand.opponents[0].paid[:2]) for hand in second.hands
    ] == [
        (4, [0, 0], [1, 1], [1, 1]),
        (7, [0, 0], [1, 1], [1, 1]),
    ]
    kept = msgspec.json.decode(msgspec.json.encode(second.kept()), type=KeptGame)
    again = last(restoring(kept, [level]))
    assert (again.scores, again.over) == (second.scores, True)
    grades = last(again.grading())
    assert len(grades[0].decisions) == 7
    assert "1 of 1 short hands, and in 0 of 1 long" in str(moral_of(again, grades))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("lever = 1", "lever = 3", "level.opening"),
        ("[0.1, 0.5, 0.9]", "[0.9, 0.5, 0.1]", "must rise"),
        ('"optimism"', '"optimsm"', "Did you mean “optimism”"),
        ("hands = [2, 5]", "hands = [0]", "level.hands"),
        ("twist =", "twixt =", "level.twixt"),
        ("pays = [1, 1]", "pays = [2, 3]", "never paid"),
    ],
)
def test_a_wrong_level_is_refused_with_its_cause(tmp_path, monkeypatch, old, new, cause):
    monkeypatch.setattr("engine.ladder.level.MOST_DEALS", 20)
    (path := tmp_path / "level.toml").write_text((STORED / "level.toml").read_text().replace(old, new))
    with pytest.raises(InputError, match=cause):
        last(dealing(open_level(path)))


def test_three_stars_are_praised_even_when_the_robot_is_luckier():
    for seed in range(60):
        game = Game(Match(scenario_of(rates(0.45, 0.55), "random", 6, seed=seed)), level=LEVELS[0])
        while game.match.turns_left:
            record = game.match.record
            game.match.pull(int(((1 + record.won) / (2 + record.pulls)).argmax()))
        if game.winners == [1] and (grades := last(game.grading()))[0].stars == 3:
            assert str(result_of(game, grades).headline) == "Well played!"
            assert game.awards(grades[0]) == [Award("level", "notice", 3)]
            return
    pytest.fail("the robot never got lucky")


def test_levels_open_one_by_one_and_the_best_stars_stay():
    assert Awards().open_among(LEVELS) == LEVELS[:1]
    for award in (
        Award("level", "notice", 3),
        Award("level", "notice", 1),
        Award("bet", "a", -6),
        Award("bet", "b", 2),
    ):
        save_award(award)
    (awards := Awards()).add(load_awards())
    assert (awards.stars_on(LEVELS[0]), awards.chips, awards.next_among(LEVELS)) == (3, -4, LEVELS[1])
    assert awards.open_among(LEVELS) == LEVELS[:2]


def test_released_scores_gain_awards_and_lose_nothing(data_folder):
    data_folder.mkdir()
    with closing(sqlite3.connect(database.scores_path())) as connection:
        connection.executescript((STORED / "scores.sql").read_text(encoding="utf-8"))
    before = scores.everything()
    assert (load_awards(), len(before) > 0) == ([], True)
    save_award(award := Award("day", "2027-01-04", 2))
    assert (load_awards(), scores.everything()) == ([award], before)


def test_the_daily_machine_is_pinned_and_its_strip_tells_no_lever():
    day = date(2027, 1, 4)
    assert daily_scenario(day).seed == 6580768281971277781 != daily_scenario(day + timedelta(7)).seed
    strips = set()
    for seats in ([0, 1, 2], [2, 0, 1]):
        game = Game(replayed(daily_scenario(day), [0, 1, 2] + [1] * 27, seats), day=day)
        strips.add(strip_to_share(day, last(game.grading())[0]).split("\n", 1)[1])
    assert len(strips) == 1
    assert set(strip := strips.pop()) <= set("🟩🟨🟥\n")
    assert len(strip) == 32


def test_a_streak_counts_until_a_whole_day_is_missed():
    (awards := Awards()).add(Award("day", f"2027-01-0{day}", 0) for day in (1, 3, 4))
    assert [awards.streak(date(2027, 1, day)) for day in (3, 4, 5, 6)] == [1, 2, 2, 0]


def test_honest_confidence_picks_the_stake():
    assert [STAKES.index(wisest_stake(chance)) for chance in (0.1, 0.66, 0.67, 0.79, 0.81)] == [0, 0, 1, 1, 2]


def reactions(match, levers):
    for lever in levers:
        match.pull(lever)
        public = Public.of(match)
        remark = public.remark
        yield public.moods, remark and (remark.speaker, str(remark.words)), public.cues, public.streak


def test_the_same_visible_history_gets_the_same_remarks_and_sounds():
    matches = [
        Match(scenario_of(rates(*means), "ucb", 20, seed=2), seats=[0, 1])
        for means in ((0.5, 0.503), (0.503, 0.5))
    ]
    one, other = (list(reactions(match, [0, 1, 1, 0] * 5)) for match in matches)
    assert one == other
    assert matches[0].best != matches[1].best
    assert len({remark for _moods, remark, *_rest in one}) > 2


def test_remarks_are_true_of_the_score():
    match = Match(scenario_of(amounts(0, 0.3), "greedy", 60, seed=4), seats=[0, 1])
    said = set()
    for moods, remark, *_rest in reactions(match, [0, 1] * 30):
        said.add(words := remark and remark[1])
        assert words != "Mine! All mine!" or moods == ["worried", "glad"]
        assert words != "Give those back!" or moods == ["glad", "worried"]
    assert said & {"Mine! All mine!", "Give those back!"}


def test_staying_hands_the_count_down_back_and_any_pick_stops_it():
    session = MatchSession(match := Match(scenario_of(rates(0.5, 0.5), "ucb", 30)))
    session.pick(1)
    session.stay_or_stop()
    session.pull_unasked(3)
    assert (session.pick(0), session.pull_unasked(), match.you.levers) == ("stopped", False, [1] * 4)
    session.stay_or_stop()
    session.pull_unasked(100)
    assert (match.turns_left, session.staying) == (5, False)
