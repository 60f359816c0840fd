"""What one phone is told, in its own language. The page only draws it. No seed, code or true mean is ever in it."""

from typing import Any

from engine.one_run.record import Arrivals, Record
from engine.play.match import Match
from engine.review.moments import (
    cost_words,
    grade_words,
    looks_by_time_left,
    moments_of,
    record_words,
    summary_of,
)
from engine.review.review import Grade
from engine.room.game import PhoneGame
from engine.room.messages import Question
from engine.room.room import Player, Room
from engine.scenarios.stories import STORIES, twist_of
from engine.text import Joined, Text, _, figure, language

View = dict[str, Any]


def page_words() -> dict[str, str]:
    """Those that the page needs when the server cannot be reached."""
    return {
        "joining": _("Joining…"),
        "offline": _("No connection to the room. Nothing is lost, and it keeps trying."),
        "gone": _("This room has closed. Scan the code on the projector again."),
        "rename": _("Another name"),
        "name": _("Your name"),
        "save": _("Save"),
    }


def notice(title: object, text: object = "") -> View:
    return {"screen": "notice", "title": str(title), "text": str(text)}


def view_of(room: Room, player: Player) -> View:
    if player.removed:
        return notice(_("The presenter has taken you off the board."))
    game = room.game_of(player)
    if room.question:
        view = question_view(room.question, room.votes[room.question.id].get(player.id))
    elif game and game.over:
        view = result_view(room, player, game)
    elif game and room.under_way:
        view = table_view(game, len(game.hands) - 1)
    elif game and game.turn:
        view = notice(_("The round has ended."), _("Your game was not finished, so it is not ranked."))
    else:
        view = notice(
            _("You are in!"), _("Look at the projector. The next round or question will appear here.")
        )
    return view | {
        "name": player.name,
        "naming": "" if player.locked else "typed" if room.typed_names else "drawn",
    }


def question_view(question: Question, mine: int | None) -> View:
    asked, *answers = question.words[language()]
    if question.right is not None:
        text = _("You were right!") if mine == question.right else _("The experiment's answer is marked.")
    elif question.open:
        text = _("What do you think?") if mine is None else _("Your vote is in. You can still change it.")
    else:
        text = _("The vote is closed. Watch the experiment.")
    facts = {"question": question.id, "open": question.open, "mine": mine, "right": question.right}
    return {"screen": "question", "title": asked, "text": text, "answers": answers, **facts}


def table_view(game: PhoneGame, hand: int) -> View:
    match, public, level = game.hands[hand], game.public(hand), game.round.challenge.level
    scenario, machine, you = match.scenario, match.scenario.machine, match.you
    story, reels = STORIES[machine.story], machine.win_lose and scenario.batch == 1
    seen, arrivals = match.seen(you), match.arrivals
    last = {seat: paid for seat, paid in seen if paid is not None}
    faces = ["you", *(entry.policy.id for entry in game.round.challenge.scenario.entries)]
    names = [_("You"), *(str(robot.name) for robot in public.cast)]
    task = Joined(
        Text("Hand {number} of {hands}.", number=hand + 1, hands=len(level.lengths))
        if level and level.lengths[1:]
        else "",
        level.words(level.rules.twist) if level else story.task,
        Text("Each pull stands for {batch:,} visitors.", batch=scenario.batch) if scenario.batch > 1 else "",
        "" if level else twist_of(scenario),
    )
    record, remark = match.record, public.remark
    return {
        "screen": "table",
        "round": game.round.id,
        "hand": hand,
        "turn": game.turn,
        "text": str(task),
        "left": [str((story if scenario.batch == 1 else STORIES["casino"]).pulls_left), match.turns_left],
        "counting": public.counting_down,
        "seats": [
            {
                "picture": f"{face}-{mood}",
                "name": name,
                "score": machine.score_words(score),
                "leads": mood == "glad",
            }
            for face, name, score, mood in zip(faces, names, public.scores, public.moods, strict=True)
        ],
        "remark": _("{name}: “{words}”", name=names[remark.speaker], words=remark.words) if remark else "",
        "levers": [
            {
                "title": match.names[seat] if match.names else str(story.numbered.filled(number=seat + 1)),
                "named": bool(match.names),
                "record": lever_words(match, record, arrivals, seat),
                "state": "sealed"
                if record.waiting[seat]
                else "idle"
                if seat not in last
                else "won"
                if last[seat] > 0 and reels
                else "lost",
                "amount": ""
                if reels or seat not in last or record.waiting[seat]
                else machine.score_words(last[seat]),
            }
            for seat in range(machine.levers)
        ],
        "pips": [
            [seat, "waiting" if paid is None else "paid" if paid > 0 else ""] for seat, paid in seen[-60:]
        ],
        "cheer": bool(you.paid) and public.paid_well and not scenario.lateness,
        "visitor": arrivals
        and arrivals.visitor
        and [f"visitor-{arrivals.visitor.segment}", arrivals.visitor_words],
    }


def lever_words(match: Match, record: Record, arrivals: Arrivals | None, seat: int) -> str:
    if arrivals and arrivals.forecasts is not None and record.pulls[seat]:
        return _("forecast {amount}", amount=figure(arrivals.forecasts[seat]))
    own = (
        arrivals.records[arrivals.visitor.segment]
        if arrivals and arrivals.records and arrivals.visitor
        else record
    )
    if record.waiting[seat] and not own.pulls[seat]:
        return _("no news yet")
    return str(record_words(own, seat, match.scenario.machine))


def result_view(room: Room, player: Player, game: PhoneGame) -> View:
    machine, level, placed = game.hands[0].scenario.machine, game.round.challenge.level, room.placed
    score = machine.score_words(sum(hand.you.score for hand in game.hands))
    place = (
        None
        if room.under_way or placed.challenge != game.round.challenge.symbols
        else placed.places.get(player.id)
    )
    view: View = {
        "screen": "result",
        "title": _("You scored {score}", score=score),
        "text": _("Place {place:,} among {people:,} people", place=place, people=placed.people)
        if place
        else _("Your place comes when the presenter ends the round."),
        "placed": bool(place and 2 * place <= placed.people + 1),  # a low place is told quietly
        "picture": "you-glad" if place and place <= 3 else "you-calm",
        "grade": _("Reviewing your pulls…"),
    }
    if (grade := game.grade) and grade.in_hindsight:  # its costs would tell the truth
        return view | {"grade": ""} | ({} if room.under_way else grade_view(grade))
    if not grade:
        return view
    idea = Joined(level.words(level.rules.idea), looks_by_time_left(grade)) if level else ""
    return (
        view
        | grade_view(grade)
        | {
            "idea": str(idea),
            "summary": str(summary_of(grade)),
            "strip": [
                [review.played.levers[turn], round(review.weights[turn], 2)]
                for review, turn in grade.decisions
            ],
            "moments": [
                [str(each.when), str(each.reason), f"−{cost_words(each.cost)}"] for each in moments_of(grade)
            ],
        }
    )


def grade_view(grade: Grade) -> View:
    return {"grade": _("Your decisions: {grade}", grade=grade_words(grade)), "stars": grade.stars}
