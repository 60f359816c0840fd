"""What the debrief says."""

from engine.play.debrief import GAMES, LONG_GAMES, LongGame, Place
from engine.play.grading import chance_of_being_best
from engine.play.match import Match
from engine.play.stakes import Bet, wisest_stake
from engine.text import Joined, Text, figure, listed, percent
from gui.table.prompts import bet_verdict
from gui.widgets.basics import Words


def bet_sentence(match: Match, bet: Bet | None) -> Words:
    if not bet or (chance := chance_of_being_best(match, bet.seat)) is None:
        return bet_verdict(match, bet)
    odds = Text(
        "By what you had seen, your pick was the best with a chance of {chance}, so the wise stake was “{stake}”.",
        chance=f"{chance:.0%}" if 0.01 <= chance <= 0.99 else "<1%" if chance < 0.5 else ">99%",
        stake=wisest_stake(chance).name,
    )
    return Joined(bet_verdict(match, bet), odds)


def luck_sentence(match: Match) -> Text:
    values = {"expected": figure(match.you.expected, 1), "luck": figure(abs(match.you.luck), 1)}
    if abs(match.you.luck) < 0.05:
        return Text("Your choices score {expected} on average; luck made no difference.", **values)
    if match.you.luck > 0:
        return Text("Your choices score {expected} on average; good luck added {luck}.", **values)
    return Text("Your choices score {expected} on average; bad luck took away {luck}.", **values)


def place_sentence(name: Words, place: Place | None) -> Text:
    if not place:
        return Text("{name} is playing {games:,} games on this machine…", name=name, games=GAMES)
    values = {"name": name, "games": place.games, "share": percent(place.beaten), "tied": percent(place.tied)}
    if place.tied:
        return Text(
            "{name} played {games:,} times with your luck. You beat {share} of those games, and tied {tied}.",
            **values,
        )
    return Text("{name} played {games:,} times with your luck. You beat {share} of those games.", **values)


def long_verdict(names: list[Words], long_game: LongGame) -> Text:
    assert long_game.mean_regrets
    ranked = sorted(zip(long_game.mean_regrets, map(str, names), strict=True))
    return Text(
        "The Regret plot is one long game, with plain greed for comparison. Mean regret in {games} such games: {figures}.",
        games=LONG_GAMES,
        figures=listed(f"{name} {figure(regret, 0)}" for regret, name in ranked),
    )
