"""What the table says."""

from engine.one_run.record import best_for_each
from engine.play.match import Match
from engine.play.stakes import Bet
from engine.scenarios.stories import STORIES, twist_of
from engine.text import Joined, Text
from gui.keys import SEATS
from gui.widgets.basics import Words


def task_sentence(match: Match) -> Words:
    task, batch = STORIES[match.scenario.machine.story].task, match.scenario.batch
    return Joined(
        Text("Practice: nothing is hidden or saved.") if match.practice else task,
        Text("Each pull stands for {batch:,} visitors.", batch=batch) if batch > 1 else "",
        twist_of(match.scenario),
        Text("Click one, or press its number.") if len(match.seats) <= len(SEATS) else Text("Click one."),
    )


def bet_question(match: Match, marked: int | None) -> Words:
    story = STORIES[match.scenario.machine.story]
    if marked is None:
        return Joined(story.bet, Text("Pick one, to win chips."))
    return Text(
        "{choice}: how sure are you? Each button shows your chips if right / if wrong.",
        choice=story.numbered.filled(number=marked + 1),
    )


def bet_verdict(match: Match, bet: Bet | None) -> Text:
    machine, best = match.scenario.machine, match.best
    if machine.has_visitors:
        return best_for_each(match.scenario, match.means_by_segment)
    name = STORIES[machine.story].numbered.filled(
        number=(bet.seat if bet and bet.seat in best else best[0]) + 1
    )
    steady = machine.is_steady(match.scenario.pulls)
    if len(best) == len(match.seats):
        truth = Text("All were equally good.")
    else:
        truth = (
            Text("{best} was one of the best.", best=name)
            if best[1:]
            else Text("{best} was the best.", best=name)
        )
    changed = "" if steady else Text("The machine changed as you played. At the last pull:")
    return Joined(changed, truth, bet_outcome(bet, best) if bet else "")


def bet_outcome(bet: Bet, best: list[int]) -> Text:
    if (chips := bet.chips(best)) > 0:
        return Text("You bet right. Chips: +{chips}.", chips=chips)
    if chips:
        return Text("You bet on number {bet}. Chips: −{chips}.", bet=bet.seat + 1, chips=-chips)
    return Text("You bet on number {bet}, but a hunch costs nothing.", bet=bet.seat + 1)
