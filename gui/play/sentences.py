"""What the table and the debrief say."""

from engine.play.debrief import GAMES, LONG_GAMES, LongGame, Place
from engine.play.match import Match, Series
from engine.scenarios.stories import STORIES
from engine.text import Joined, Text, figure, listed, percent
from gui.play.number_keys import SEATS
from gui.play.scoreboard import player_names
from gui.widgets.basics import Words


def task_sentence(match: Match) -> Words:
    task, batch = STORIES[match.scenario.machine.story].task, match.scenario.batch
    return Joined(
        Text("Practice: nothing is hidden or saved.") if match.practice else task,
        Text("Each pull stands for {batch:,} visitors.", batch=batch) if batch > 1 else "",
        Text("Click one, or press its number.") if has_keys(match) else Text("Click one."),
    )


def bet_question(match: Match) -> Words:
    by_key, by_click = (
        Text("Place your bet: click it, or press its number."),
        Text("Click it to place your bet."),
    )
    return Joined(STORIES[match.scenario.machine.story].bet, by_key if has_keys(match) else by_click)


def has_keys(match: Match) -> bool:
    return len(match.seats) <= len(SEATS)


def headline_of(match: Match, series: Series) -> Words:
    winners, names = series.leaders if series.over else match.winners, player_names(match)
    if 0 in winners:
        verdict = (
            Text("You win!") if len(winners) == 1 else Text("A draw with {name}.", name=names[winners[1]])
        )
    else:
        verdict = (
            Text("{name} wins.", name=names[winners[0]]) if len(winners) == 1 else Text("The robots win.")
        )
    if series.rounds == 1:
        return verdict
    tally = "–".join(map(str, series.wins))
    if series.over:
        return Text("Best of three, {tally}: {verdict}", tally=tally, verdict=verdict)
    return Text(
        "Round {number}: {verdict} ({tally})", number=len(series.played), verdict=verdict, tally=tally
    )


def luck_sentence(match: Match) -> Text:
    expected, luck = figure(match.you.expected, 1), figure(abs(match.you.luck), 1)
    if abs(match.you.luck) < 0.05:
        return Text(
            "The levers you chose pay {expected} on average; luck made no difference.", expected=expected
        )
    if match.you.luck > 0:
        return Text(
            "The levers you chose pay {expected} on average; good luck added {luck}.",
            expected=expected,
            luck=luck,
        )
    return Text(
        "The levers you chose pay {expected} on average; bad luck took away {luck}.",
        expected=expected,
        luck=luck,
    )


def place_sentence(name: Words, place: Place | None) -> Text:
    if not place:
        return Text("{name} is playing {games:,} games on this machine…", name=name, games=GAMES)
    return Text(
        "{name} played this machine {games:,} times. You beat {share} of those games.",
        name=name,
        share=percent(place.beaten),
        games=place.games,
    )


def long_verdict(names: list[Words], long_game: LongGame) -> Text:
    assert long_game.mean_regrets
    ranked = sorted(zip(long_game.mean_regrets, map(str, names), strict=True))
    return Text(
        "The Regret plot is one long game, with plain greed for comparison. Mean regret in {games} such games: {figures}.",
        games=LONG_GAMES,
        figures=listed(f"{name} {figure(regret, 0)}" for regret, name in ranked),
    )


def bet_verdict(match: Match, bet: int | None) -> Text:
    numbered = STORIES[match.scenario.machine.story].numbered
    if bet in match.best:
        return Text("You bet right. {best} is the best.", best=numbered.filled(number=bet + 1))
    best = numbered.filled(number=match.best[0] + 1)
    if bet is None:
        return Text("{best} is the best.", best=best)
    return Text("{best} is the best; you bet on number {bet}.", best=best, bet=bet + 1)
