"""How often “You played most like…” is right, when each policy plays the quick match itself."""

from collections import deque

from engine.many_runs.pool import run_batches
from engine.play.likeness import STYLES, likeness_of, shadows
from engine.play.match import replayed
from engine.policies import POLICIES
from engine.policy import Entry
from engine.scenarios.bundled import bundled

GAMES = 300


def verdict(name: str, seed: int) -> str:
    scenario = bundled("quick-match", seed=seed).with_entry(0, Entry(POLICIES[name]))
    player = replayed(scenario, [0] * scenario.pulls).opponents[0]
    batches = shadows(scenario, player.levers)
    deque(run_batches(batches), maxlen=0)
    named = likeness_of(batches, player.paid).policy
    return "cannot tell" if named is None else "right" if named.id == name else "wrong"


def main() -> None:
    for name in STYLES:
        verdicts = [verdict(name, seed) for seed in range(GAMES)]
        print(
            f"{name:22}",
            *(f"{kind} {verdicts.count(kind) / GAMES:4.0%}  " for kind in ("right", "cannot tell", "wrong")),
        )


if __name__ == "__main__":
    main()
