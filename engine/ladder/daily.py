"""One machine a day, the same on every computer. It follows from the date, so none of this may ever change."""

import hashlib
from datetime import date
from textwrap import wrap

from engine.review.moments import grade_words
from engine.review.review import Grade
from engine.scenarios.reading import scenario_from_table
from engine.scenarios.scenario import Scenario

# From Monday: levers, pulls, story and robot
WEEK = (
    (3, 30, "casino", "epsilon-greedy"),
    (4, 30, "restaurants", "ucb"),
    (5, 30, "headlines", "thompson"),
    (2, 30, "trial", "bayes-optimal"),
    (8, 30, "casino", "kl-ucb"),
    (6, 40, "restaurants", "optimistic"),
    (4, 40, "casino", "horizon-gittins"),
)


def daily_scenario(day: date) -> Scenario:
    levers, pulls, story, robot = WEEK[day.weekday()]
    seed = int.from_bytes(hashlib.sha256(f"Leverlab {day.isoformat()}".encode()).digest()[:8]) >> 1
    machine = {"reward": "bernoulli", "arms": levers, "draw": "uniform", "story": story}
    return scenario_from_table({"pulls": pulls, "seed": seed, "machine": machine, "policy": [{"id": robot}]})


def strip_to_share(day: date, grade: Grade) -> str:
    """A square for each pull, by its cost. It names no lever and no payout."""
    squares = "".join(
        "🟥" if weight >= 1 else "🟨" if weight else "🟩" for weight in grade.reviews[0].weights
    )
    stars = ("★" * grade.stars).ljust(len(grade.bars), "☆")
    return "\n".join([f"Leverlab {day.isoformat()} {stars} {grade_words(grade)}", *wrap(squares, 10)])
