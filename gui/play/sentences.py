"""What the table and the debrief say."""

from engine.play.debrief import GAMES, LONG_GAMES, LongGame, Place
from engine.play.match import Match, Series
from engine.scenarios.stories import STORIES
from engine.text import Joined, Text, figure, listed, percent
from gui.keys import SEATS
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
        Text("Click it or press its number, then place your bet."),
        Text("Click it, then place your bet."),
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
        "Round {number}: {verdict} ({tally})", number=len(series.winners), verdict=verdict, tally=tally
    )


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


def bet_verdict(match: Match, bet: int | None) -> Text:
    machine, best = match.scenario.machine, match.best
    name = STORIES[machine.story].numbered.filled(number=(bet if bet in best else best[0]) + 1)
    changed = (
        ""
        if machine.is_steady(match.scenario.pulls)
        else Text("The machine changed as you played. At the last pull:")
    )
    if len(best) == len(match.seats):
        return Joined(changed, Text("All were equally good."))
    truth = (
        Text("{best} was one of the best.", best=name)
        if best[1:]
        else Text("{best} was the best.", best=name)
    )
    if bet is None:
        return Joined(changed, truth)
    return Joined(
        changed,
        truth,
        Text("You bet right.") if bet in best else Text("You bet on number {bet}.", bet=bet + 1),
    )
