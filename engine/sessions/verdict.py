"""The last word on a game: who won, and whether the decisions deserved it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.play.banter import Mood, last_word
from engine.play.cast import Character, character_of
from engine.review.moments import looks_by_time_left
from engine.review.review import Grade
from engine.sessions.game import Game
from engine.text import Joined, Text

CLEAR_EDGE = 0.05  # between two grades
WELL_PLAYED = 2  # stars


class Result(NamedTuple):
    headline: Text
    face: str | None  # a policy's id, or None for the person
    mood: Mood


class Rivalry(NamedTuple):
    """Between the person and the robot with the highest score."""

    robot: Character
    lead: float  # in score
    edge: float  # in grade; 0 while that is unknown, or mixed with luck

    @classmethod
    def of(cls, game: Game, grades: Sequence[Grade]) -> Rivalry:
        rival = max(range(1, len(game.scores)), key=game.scores.__getitem__)
        reviewed = len(grades) > rival and not grades[0].in_hindsight
        edge = grades[0].share - grades[rival].share if reviewed else 0.0
        robot = character_of(game.match.scenario.entries[rival - 1])
        return cls(
            robot, round(game.scores[0] - game.scores[rival], 9), edge if abs(edge) > CLEAR_EDGE else 0.0
        )


def result_of(game: Game, grades: Sequence[Grade]) -> Result:
    series, winners, entries = game.series, game.winners, game.match.scenario.entries
    if winners == [0]:
        result = Result(Text("You win!"), None, "glad")
    elif game.level and grades and grades[0].stars >= WELL_PLAYED:
        result = Result(Text("Well played!"), None, "glad")
    elif 0 in winners:
        result = Result(
            Text("A draw with {name}.", name=character_of(entries[winners[1] - 1]).name), None, "calm"
        )
    else:
        robot = entries[winners[0] - 1]
        words = (
            Text("The robots win.") if winners[1:] else Text("{name} wins.", name=character_of(robot).name)
        )
        result = Result(words, robot.policy.id, "glad")
    if series.rounds == 1:
        return result
    words = (
        Text("Best of three, {tally}: {verdict}")
        if series.over
        else Text("Round {number}: {verdict} ({tally})")
    )
    tally = "–".join(map(str, series.wins))
    return result._replace(
        headline=words.filled(number=len(series.winners), verdict=result.headline, tally=tally)
    )


def moral_of(game: Game, grades: Sequence[Grade]) -> Text:
    """A level's idea. Otherwise, what luck had to do with it."""
    robot, lead, edge = Rivalry.of(game, grades)
    unlucky = (
        Text("You chose better than {name}, which won on luck.", name=robot.name) if lead < 0 < edge else None
    )
    if level := game.level:
        return Joined(
            level.words(level.rules.idea), (grades and looks_by_time_left(grades[0])) or unlucky or ""
        )
    if lead > 0 > edge:
        return Text("Luck was with you: {name} chose better, and still scored less.", name=robot.name)
    return unlucky or Text("{name}: “{words}”", name=robot.name, words=last_word(robot, lead))
