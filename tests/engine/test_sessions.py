"""The rules of a match, a series, a class round and a lesson, with no window."""

from dataclasses import replace

import pytest
from support import last, rates, scenario_of, scored_round

from engine.classroom.result_code import result_code
from engine.lessons.lesson import bundled_lessons
from engine.many_runs.runner import ExperimentRunner
from engine.play.match import Match
from engine.play.stakes import STAKES
from engine.sessions.game import Game
from engine.sessions.lesson import LessonSession
from engine.sessions.match import MatchSession
from engine.sessions.round import RoundSession
from engine.sessions.shelf import Shelf

SURE = scenario_of(rates(0, 1, 0), "random", pulls=12)


def played(match, seat=1):
    while match.turns_left:
        match.pull(seat)
    return match


def test_a_match_hides_the_truth_until_the_bet_is_placed():
    session = MatchSession(Match(SURE, seats=[2, 0, 1]))
    assert (session.pick(3), session.pick(-1), session.advice()) == ("ignored", "ignored", None)
    assert {session.pick(0) for _ in range(12)} == {"pulled"}
    assert session.pick(0) == "ignored"  # the last reels have not stopped
    session.acknowledge()
    assert (session.pick(0), session.pick(1), session.keeps_a_secret) == ("marked", "marked", True)
    assert (session.view(), session.bet) == (("betting", False, False, -1), None)
    session.place(STAKES[2])
    assert (session.view(), session.keeps_a_secret) == (("revealing", True, False, 2), False)
    assert session.bet.chips(session.match.best) == -6
    session.go_on()
    assert (session.phase, session.pick(0)) == ("over", "ignored")


def test_practice_offers_advice_and_asks_for_no_bet():
    session = MatchSession(Match(SURE, practice=True))
    session.pick(0), session.pick(2)
    assert session.advice()[0] == 1
    played(session.match)
    session.acknowledge()
    assert session.phase == "revealing"


def test_a_replay_makes_the_same_pulls_and_takes_no_others():
    session = MatchSession.replaying(match := played(Match(SURE)))
    assert session.pick(0) == "ignored"
    while session.pull_unasked():
        pass
    assert (session.match.you.levers, session.match.you.paid) == (match.you.levers, match.you.paid)


def test_two_wins_settle_a_best_of_three():
    game = Game(played(Match(SURE, seats=[0, 1, 2])), rounds=3)
    assert (game.series.wins, game.series.over) == ([1, 0], False)
    game = game.next_round()
    played(game.match, game.match.seats.index(1))
    assert (str(game.heading), game.series.over, game.series.leaders) == ("Round 2 of 3.", True, [0])


def test_a_match_left_half_done_gives_way_to_the_next():
    shelf, games = Shelf(), [Game(Match(SURE)) for _ in range(2)]
    for game in games:
        game.match.pull(0)
        written = shelf.put(game, resumable=True)
    assert [(item.game_id, bool(item.game)) for item in written] == [
        (games[0].id, False),
        (games[1].id, True),
    ]
    played(games[1].match)
    (item,) = shelf.put(games[1], resumable=True)
    assert (item.game, bool(item.score), shelf.unfinished) == (None, True, None)


def test_a_round_counts_each_result_once_and_survives_a_disk_that_keeps_nothing(tmp_path):
    told, refused = [], []
    session = RoundSession(keep=lambda path, stored: None, tell=told.append)
    session.begin(SURE)
    challenge = scored_round(session.open.stored).challenge
    code = result_code(challenge, "Ada", [1] * 12)
    for _paste in range(2):
        session.accept(last(session.sorting([tmp_path / "missing.txt", code], refused.append)))
    assert (told, len(refused)) == (["Every result in that is already counted."], 2)
    session.begin(SURE)
    session.reopen(challenge)
    assert [player.score for player in scored_round(session.open.stored).players] == [12]
    assert len(session.offered) == 2


@pytest.fixture
def lesson():
    first = bundled_lessons()[1]
    return LessonSession(replace(first, scenario=replace(first.scenario, runs=400)))


def test_a_lesson_takes_the_rooms_answer_only_at_the_question(lesson):
    assert not lesson.move_by(-1)
    lesson.predict(0)
    lesson.move_by(len(lesson.lesson.shows))
    lesson.predict(99)
    assert lesson.prediction is None
    lesson.predict(right := lesson.lesson.script.expected - 1)
    while lesson.step != "verdict":
        assert lesson.move_by(1)
        lesson.predict(0 if right else 1)
    lesson.accept(last(ExperimentRunner().compare(lesson.lesson.scenario)).findings)
    assert str(lesson.headline).endswith("You were right.")


def test_fresh_luck_withdraws_the_verdict(lesson):
    lesson.move_by(len(lesson.lesson.shows) + 2)
    lesson.accept(findings := last(ExperimentRunner().compare(lesson.lesson.scenario)).findings)
    assert lesson.verdict
    lesson.run_again()
    lesson.accept(findings)
    assert lesson.verdict is None
