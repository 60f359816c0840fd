"""The lecturer's report, and a page for each student: where the policy loses, and a bad run to replay."""

import re
from collections.abc import Generator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.files import blaming, write_whole
from engine.many_runs.comparison import gap_between, plus_minus
from engine.many_runs.result import Result
from engine.readable import Readable
from engine.report import Appendix, page_of
from engine.scenarios.file import toml_of
from engine.text import InputError, Joined, Text, _, figure, percent
from engine.tournament.entry import practice_of
from engine.tournament.ranking import Contestant, Tournament

STRETCHES = (0, 0.1, 0.5, 1)  # of a run
OFTEN_STUCK = 0.03  # more runs than Thompson sampling


def report_of(tournament: Tournament) -> str:
    more = [failures] if len(failures := tournament.failures()) else []
    return page_of(_("Tournament"), tournament.heading(), tournament.readable_table(), more_tables=more)


class Feedback(NamedTuple):
    title: str
    sentences: list[str]
    table: Readable
    bad_run: str = ""  # a saved run
    how_to_replay: str = ""

    @property
    def page(self) -> str:
        appendix = Appendix(_("A bad run"), self.how_to_replay, self.bad_run) if self.bad_run else None
        return page_of(self.title, "\n".join(self.sentences), self.table, appendix=appendix)


def feedback_for(tournament: Tournament, entry: Contestant) -> Feedback:
    title = _("Feedback for {name}", name=entry.name)
    header = [
        _("Scenario"),
        _("Your regret"),
        _("Thompson's"),
        _("First tenth"),
        _("Up to half"),
        _("Second half"),
        _("Stuck"),
    ]
    if not entry.results:
        return Feedback(
            title, [_("Your policy could not be marked."), entry.message], Readable([], 0, lambda _row: ())
        )
    pairs = list(zip(tournament.titles, entry.results, tournament.par.results, strict=True))
    rows = [
        [
            name,
            plus_minus(own.regret),
            plus_minus(par.regret),
            *map(signed, by_stretch(own) - by_stretch(par)),
            percent(stuck(own)),
        ]
        for name, own, par in pairs
    ]
    place = next(place for place in tournament.places if place.contestant is entry)
    standing = Joined(
        Text("Your place is {place} of {entries}.", place=place.rank, entries=tournament.expected),
        Text("Places {range} are too close to call.", range=place.range_words) if place.range_words else "",
    )
    key = _(
        "The three columns in the middle show how much more regret than Thompson sampling you have in each part of a run."
    )
    sentences = [
        *[str(standing)] * (tournament.expected > 1),
        *(str(diagnosis(*pair)) for pair in pairs),
        *filter(None, [entry.message]),
        key,
    ]
    feedback = Feedback(title, sentences, Readable(header, len(rows), rows.__getitem__))
    if not entry.bad_runs:
        return feedback
    worst = max(
        range(len(pairs)),
        key=lambda n: float(pairs[n][1].regret.mean) / max(1e-12, float(pairs[n][2].regret.mean)),
    )
    scenario, (run, regret) = practice_of(tournament.scenarios[worst]), entry.bad_runs[worst]
    policies = [{"id": name} for name in dict.fromkeys((entry.policy_id, "thompson"))]
    advice = _(
        "In this run of “{scenario}” your regret is {regret}. It is on a practice seed, and not the one used for marking. "
        "Load your policy in Leverlab. Then save this text as a .toml file, open it, and press Run.",
        scenario=pairs[worst][0],
        regret=figure(regret, 1),
    )
    saved = toml_of(scenario.as_table() | {"policy": policies, "run": {"number": run + 1}})
    return feedback._replace(bad_run=saved, how_to_replay=advice)


def signed(value: float) -> str:
    return ("+" if round(value, 1) > 0 else "") + figure(value, 1)


def stuck(result: Result) -> float:
    return float(result.final("stuck").mean)


def ends_of(result: Result) -> list[int]:
    return [round(share * result.marks[-1]) for share in STRETCHES]


def by_stretch(result: Result) -> Floats:
    return np.diff(np.interp(ends_of(result), result.marks, result.curve("regret").mean, left=0))


def diagnosis(scenario: str, own: Result, par: Result) -> Text:
    gap, extra = gap_between(own, par), by_stretch(own) - by_stretch(par)
    if gap.too_close:
        verdict = Text("On “{scenario}” you and Thompson sampling are too close to call.", scenario=scenario)
    elif gap.mean < 0:
        verdict = Text("On “{scenario}” you beat Thompson sampling.", scenario=scenario)
    else:
        first, last = list(pairwise(ends_of(own)))[int(extra.argmax())]
        verdict = Text(
            "On “{scenario}” you lose to Thompson sampling, and most in pulls {first:,} to {last:,}.",
            scenario=scenario,
            first=first + 1,
            last=last,
        )
    if stuck(own) > stuck(par) + OFTEN_STUCK:
        return Joined(
            verdict,
            Text("In {share} of the runs you end up stuck on a wrong lever.", share=percent(stuck(own))),
        )
    wrong, pars = (1 - float(each.final("best_at_end").mean) for each in (own, par))
    if gap.mean > 0 and not gap.too_close and wrong > pars + 0.05:
        late = Text(
            "Your last pull misses the best lever in {share} of the runs, and Thompson's in {par}.",
            share=percent(wrong),
            par=percent(pars),
        )
        return Joined(verdict, late)
    return verdict


def require_apart(entries: Path, feedback: Path) -> None:
    if entries.resolve() in (place := feedback.resolve(), *place.parents):
        raise InputError(
            _("Choose a folder outside that of the entries, or it would count as one next time.")
        )


def writing_feedback(tournament: Tournament, folder: Path) -> Generator[float]:
    """A page for each entry, and its bad run as a file to open."""
    with blaming(folder):
        folder.mkdir(parents=True, exist_ok=True)
    taken: set[str] = set()
    for done, entry in enumerate(tournament.entries, 1):
        feedback, name = (
            feedback_for(tournament, entry),
            re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", str(entry.name)),
        )
        name = f"{name} ({done})" if name.casefold() in taken else name
        taken.add(name.casefold())
        write_whole(folder / f"{name} feedback.html", feedback.page.encode(errors="replace"))
        if feedback.bad_run:
            write_whole(folder / f"{name} bad run.toml", feedback.bad_run.encode())
        yield done / tournament.expected
