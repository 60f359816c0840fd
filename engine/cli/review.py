"""`leverlab review`"""

import json
from argparse import Namespace

from engine.cli.compare import scenario_from
from engine.cli.progress import outcome_of
from engine.review.moments import cost_words, grade_words, moments_of, summary_of
from engine.review.pulls_file import reading_pulls
from engine.review.review import Grade
from engine.review.reviewing import refusal_of, reviewing
from engine.text import InputError, _, short
from engine.typeset import lined_up


def main(arguments: Namespace) -> int:
    scenario = scenario_from(arguments)
    if refusal := refusal_of(scenario):
        raise InputError(f"{arguments.scenario}: {refusal}")
    played = outcome_of(reading_pulls(arguments.game, scenario))
    grade = Grade([review := outcome_of(reviewing(scenario, played))])
    if arguments.json:
        pulls = [
            {"lever": lever + 1, "cost": cost, "values": values.tolist()}
            for lever, cost, values in zip(played.levers, review.costs, review.values, strict=True)
        ]
        print(json.dumps({"format": 1, "cost": grade.cost, "grade": grade.share, "pulls": pulls}, indent=1))
        return 0
    print(_("Grade: {grade}.", grade=grade_words(grade)), summary_of(grade))
    for moment in moments_of(grade):
        print(f"{moment.when}: {moment.reason}", _("That cost {cost}.", cost=cost_words(moment.cost)))
    rows = [
        (
            str(turn + 1),
            str(lever + 1),
            short(played.paid[turn]),
            str((review.best[turn] if review.costs[turn] else lever) + 1),
            cost_words(review.costs[turn]),
        )
        for turn, lever in enumerate(played.levers)
    ]
    print()
    print(*lined_up([(_("Pull"), _("Lever"), _("Reward"), _("Best choice"), _("Cost")), *rows]), sep="\n")
    return 0
