"""The policies as opponents: a name, and a line that says how each thinks."""

from engine.parameter import Told
from engine.policy import Entry
from engine.text import Text

CAST = {
    "random": (Text("Dicey"), Text("Thinking is overrated. I roll a die.")),
    "greedy": (Text("Grabby"), Text("If it paid once, why would I leave?")),
    "epsilon-greedy": (Text("Flip"), Text("I stay with the best, unless my coin says wander.")),
    "decaying-epsilon": (Text("Settler"), Text("I roam while young, then I settle down.")),
    "optimistic": (Text("Sunny"), Text("Every lever is wonderful until it lets me down.")),
    "softmax": (Text("Raffle"), Text("The better it looks, the more tickets it gets.")),
    "ucb": (Text("Scout"), Text("What I know least might be best, so I look.")),
    "thompson": (Text("Dreamer"), Text("I dream up a likely world and play to win in it.")),
    "gradient": (Text("Climber"), Text("Better than usual? Then I like it a bit more.")),
    "explore-then-commit": (Text("Tester"), Text("First a fair test, then no second thoughts.")),
    "ucb-tuned": (Text("Tuner"), Text("I doubt a lever only as much as it wobbles.")),
    "kl-ucb": (Text("Sleuth"), Text("I assume the best that the evidence allows.")),
    "exp3": (Text("Wary"), Text("The machine may be out to get me, so I stay random.")),
    "sliding-window-ucb": (Text("Goldfish"), Text("I only trust what happened lately.")),
    "discounted-ucb": (Text("Echo"), Text("Old news fades, so I check again.")),
    "gittins": (Text("Banker"), Text("Every lever has a price, learning included.")),
    "bayes-optimal": (Text("Master"), Text("I have worked out every possible future.")),
}


def rule_of(entry: Entry, told: Told) -> str:
    """The policy behind a character, with its values. Nothing, if that would only repeat the name."""
    rule = entry.rule(told)
    return "" if rule == str(character_of(entry)[0]) else rule


def full_name(entry: Entry, told: Told) -> str:
    name, rule = str(character_of(entry)[0]), rule_of(entry, told)
    return rule if rule.startswith(name) else f"{name} ({rule})" if rule else name


def character_of(entry: Entry) -> tuple[Text | str, Text | str]:
    """A label from the scenario takes the place of the name."""
    name, line = CAST.get(entry.policy.id, (entry.policy.name, entry.policy.idea))
    return entry.label or name, line
