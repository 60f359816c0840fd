"""What a room did, as figures and as sentences, and the report that holds them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.classroom.result_code import shown_code
from engine.classroom.round import Round, Scored
from engine.one_run.record import Arrivals, Record, best_for_each
from engine.report import Appendix, Pictures, page_of
from engine.review.moments import cost_words, looks_in
from engine.scenarios.bundled import kinds_of
from engine.scenarios.stories import STORIES
from engine.simulation.simulator import Simulator
from engine.text import Joined, Text, _, figure, listed, percent

STRETCHES, SELDOM = 8, 0.25


class Reveal(NamedTuple):
    means: Floats  # at the last pull
    record: Record  # of the whole room
    sentence: Text
    arrivals: Arrivals | None = None  # with the room's record for each kind of visitor


def reveal_of(scored: Round) -> Reveal | None:
    """None for several hands, which each had a machine of their own."""
    scenario, *others = scored.challenge.hands
    if others or not scored.players:
        return None
    (simulator := Simulator(scenario, None)).step(0, scenario.pulls)
    means, levers = simulator.now.means.copy(), scenario.machine.levers
    pulls, won = np.sum(
        [each.hands[0].seen_before(scenario.told.choices, levers) for each in scored.players], axis=0
    )
    name = STORIES[scenario.machine.story].numbered.filled(number=int(means.argmax()) + 1)
    record = Record(pulls * scenario.batch, won, *np.zeros((2, levers)))
    if scenario.machine.has_visitors:
        hands, kinds = [each.hands[0] for each in scored.players], kinds_of(scenario)
        levers_pulled, paid, segments = (
            np.concatenate([getattr(hand, name) for hand in hands]).tolist()
            for name in ("levers", "paid", "segments")
        )
        records = Record.by_segment(levers_pulled, paid, segments, levers, len(kinds), scenario.batch)
        truths = [np.array(each.means) for each in scenario.machine.segment]
        return Reveal(means, record, best_for_each(scenario, truths), Arrivals(None, kinds, records))
    if means.min() == means.max():
        sentence = Text("All were equally good.")
    elif not scenario.machine.is_steady(scenario.pulls):
        sentence = Text(
            "The machine changed as you played. At the last pull, none was better than {best}.", best=name
        )
    else:
        share = percent(float(pulls[means == means.max()].sum() / pulls.sum()))
        sole = Text("{best} was the best. It got {share} of the room's pulls.", best=name, share=share)
        sentence = (
            sole
            if (means == means.max()).sum() == 1
            else Text("The best ones got {share} of the room's pulls.", share=share)
        )
    return Reveal(means, record, sentence)


class Exploring(NamedTuple):
    """The share of pulls that explored, in each of a few stretches of the game."""

    ends: Floats  # the last pull of each
    shares: Floats

    @classmethod
    def of(cls, players: Sequence[Scored]) -> Exploring:
        by_pull = np.mean([player.exploring for player in players], axis=0)
        stretches = np.array_split(by_pull, min(STRETCHES, len(by_pull)))
        return cls(
            np.cumsum([len(each) for each in stretches], dtype=float),
            np.array([each.mean() for each in stretches]),
        )

    def in_words(self, name: Text | str) -> Text:
        if self.shares[-1] > SELDOM:
            return Text("{name} kept exploring to the end.", name=name)
        return Text(
            "{name} had mostly stopped after pull {pull:,.0f}.",
            name=name,
            pull=max((1, *self.ends[self.shares > SELDOM])),
        )


def looks_of(scored: Round) -> dict[int, float]:
    """For hands of several lengths: by the free pulls, the share of the room's hands that began by exploring."""
    hands = (hand for player in scored.players for hand in player.hands)
    looks = looks_in(hands, scored.challenge.scenario.machine.levers)
    return {pulls: float(np.mean(each)) for pulls, each in looks.items()} if len(looks) > 1 else {}


def exploring_sentence(scored: Round) -> Text:
    if looks := looks_of(scored):
        (few, rarely), *_between, (many, often) = looks.items()
        return Text(
            "The room began by exploring in {rarely} of its {few}-pull hands, and in {often} of its {many}-pull hands.",
            few=few,
            many=many,
            rarely=percent(rarely),
            often=percent(often),
        )
    robots = (Exploring.of([robot]).in_words(robot.name) for robot in scored.robots)
    return Joined(Exploring.of(scored.players).in_words(Text("The room")), *robots)


def mistake_sentence(scored: Round) -> Text | str:
    reviewed = [player for player in scored.players if player.grade]
    if scored.reviewing:
        return Text(
            "Reviewing the games: {done:,} of {games:,}…", done=len(reviewed), games=len(scored.players)
        )
    if why_not := reviewed[0].grade and reviewed[0].grade.in_hindsight:
        return why_not
    made = Counter(name for player in reviewed for name in player.mistakes)
    costs = {name: sum(player.mistakes.get(name, 0.0) for player in reviewed) for name in made}
    if not costs:
        return Text("Nobody made a costly pull.")
    worst = max(costs, key=costs.__getitem__)
    return Text(
        "The costliest mistake was {mistake}. {people:,} of {everyone:,} made it, and it cost them {cost} on average.",
        mistake=worst,
        people=made[worst],
        everyone=len(reviewed),
        cost=cost_words(costs[worst] / made[worst]),
    )


def report_of(scored: Round, pictures: Pictures = ()) -> str:
    challenge, machine = scored.challenge, scored.challenge.scenario.machine
    names = (
        f"{robot.name} ({label})"
        for robot, label in zip(scored.robots, challenge.scenario.labels(), strict=True)
    )
    robots = listed(
        f"{name} {machine.score_words(robot.score)}" for name, robot in zip(names, scored.robots, strict=True)
    )
    said: list[object] = [
        Text(
            "Class round of {started}. Players: {players:,}. The robots scored: {robots}.",
            started=scored.stored.started,
            players=len(scored.players),
            robots=robots,
        )
    ]
    if reveal := reveal_of(scored):
        means = listed((percent if machine.win_lose else figure)(mean) for mean in reveal.means.tolist())
        said += [Text("The true means, lever by lever: {means}.", means=means)] * (not machine.has_visitors)
        said.append(reveal.sentence)
    said += [exploring_sentence(scored), mistake_sentence(scored)] if scored.players else []
    appendix = Appendix(
        _("Codes"),
        _(
            "Copy these lines and paste them into Class in Leverlab to open this round again, with every player."
        ),
        "\n".join([challenge.code, *map(shown_code, scored.stored.codes)]),
    )
    return page_of(str(challenge.title), str(Joined(*said)), scored.readable_table(), pictures, appendix)
