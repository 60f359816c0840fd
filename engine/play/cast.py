"""The policies as opponents: a name, how each thinks, and what it says when it is ahead or behind."""

from typing import NamedTuple

from engine.parameter import Told
from engine.policy import Entry
from engine.text import Text


class Character(NamedTuple):
    name: Text | str
    motto: Text | str
    gloat: Text = Text("All according to plan.")
    sulk: Text = Text("That was not in my program.")


# From weak to strong in a quick match. No line may tell of a lever, or of what the robot is doing just now.
CAST = {
    "random": Character(
        Text("Dicey"),
        Text("Thinking is overrated. I roll a die."),
        Text("And I'm not even looking!"),
        Text("Hey! Are you paying attention? No fair."),
    ),
    "exp3": Character(
        Text("Wary"),
        Text("The machine may be out to get me, so I stay random."),
        Text("I'm ahead. It must be a trap."),
        Text("I knew it. It's all rigged."),
    ),
    "gradient": Character(
        Text("Climber"),
        Text("Better than usual? Then I like it a bit more."),
        Text("Small steps, great view."),
        Text("Slow and steady. Mostly slow."),
    ),
    "ucb": Character(
        Text("Scout"),
        Text("What I know least might be best, so I look."),
        Text("It pays to have a map."),
        Text("I'm not lost. I'm exploring."),
    ),
    "explore-then-commit": Character(
        Text("Tester"),
        Text("First a fair test, then no second thoughts."),
        Text("A significant result."),
        Text("I may need a larger sample."),
    ),
    "decaying-epsilon": Character(
        Text("Settler"),
        Text("I roam while young, then I settle down."),
        Text("Age has its rewards."),
        Text("In my day, levers paid properly."),
    ),
    "greedy": Character(
        Text("Grabby"),
        Text("If it paid once, why would I leave?"),
        Text("Mine! All mine!"),
        Text("Give those back!"),
    ),
    "epsilon-greedy": Character(
        Text("Flip"),
        Text("I stay with the best, unless my coin says wander."),
        Text("Heads, I win!"),
        Text("I blame the coin."),
    ),
    "softmax": Character(
        Text("Raffle"),
        Text("The better it looks, the more tickets it gets."),
        Text("I hold the winning ticket."),
        Text("Can we draw again?"),
    ),
    "sliding-window-ucb": Character(
        Text("Goldfish"),
        Text("I only trust what happened lately."),
        Text("I'm ahead! How did that happen?"),
        Text("Behind? I'll have forgotten that soon."),
    ),
    "discounted-ucb": Character(
        Text("Echo"),
        Text("Old news fades, so I check again."),
        Text("Ahead… ahead… ahead…"),
        Text("Oh no… no… no…"),
    ),
    "thompson": Character(
        Text("Dreamer"),
        Text("I dream up a likely world and play to win in it."),
        Text("Just as I dreamt it."),
        Text("Is this a nightmare?"),
    ),
    "kl-ucb": Character(
        Text("Sleuth"),
        Text("I assume the best that the evidence allows."),
        Text("Elementary."),
        Text("You know something. I'll find it out."),
    ),
    "ucb-tuned": Character(
        Text("Tuner"),
        Text("I doubt a lever only as much as it wobbles."),
        Text("Perfectly in tune."),
        Text("Something sounds off."),
    ),
    "optimistic": Character(
        Text("Sunny"),
        Text("Every lever is wonderful until it lets me down."),
        Text("What a lovely day!"),
        Text("It can only get better!"),
    ),
    "top-two-thompson": Character(
        Text("Judge"),
        Text("I want to be sure who won, whatever it costs."),
        Text("The verdict is in my favour."),
        Text("I shall hear the appeal."),
    ),
    "change-point-ucb": Character(
        Text("Lookout"),
        Text("When a lever changes, I start it afresh."),
        Text("Clear skies ahead."),
        Text("Something has changed, I can feel it."),
    ),
    "moss": Character(
        Text("Thrifty"),
        Text("Every lever gets its share of doubt, and no more."),
        Text("Not a pull wasted."),
        Text("This is over budget."),
    ),
    "linucb": Character(
        Text("Tailor"),
        Text("I take each visitor's measure first."),
        Text("A perfect fit."),
        Text("That needs taking in."),
    ),
    "linear-thompson": Character(
        Text("Cupid"),
        Text("I guess what each visitor would love."),
        Text("Made for each other."),
        Text("It was not meant to be."),
    ),
    "imed": Character(
        Text("Lawyer"),
        Text("A lever is the best until proven otherwise."),
        Text("I rest my case."),
        Text("Objection!"),
    ),
    "bayes-ucb": Character(
        Text("Hopeful"),
        Text("I ask how good each lever could still be."),
        Text("Just as I had hoped."),
        Text("There is still a chance."),
    ),
    "gittins": Character(
        Text("Banker"),
        Text("Every lever has a price, learning included."),
        Text("A sound investment."),
        Text("Merely a loss on paper."),
    ),
    "horizon-gittins": Character(
        Text("Ticker"),
        Text("I explore only while there is time to profit."),
        Text("Right on schedule."),
        Text("I seem to be running late."),
    ),
    "bayes-optimal": Character(
        Text("Master"),
        Text("I have worked out every possible future."),
        Text("I foresaw this."),
        Text("This future, too, I had foreseen."),
    ),
}


def rule_of(entry: Entry, told: Told) -> str:
    """The policy behind a character, with its values. Nothing, if that would only repeat the name."""
    rule = entry.rule(told)
    return "" if rule == str(character_of(entry).name) else rule


def full_name(entry: Entry, told: Told) -> str:
    name, rule = str(character_of(entry).name), rule_of(entry, told)
    return rule if rule.startswith(name) else f"{name} ({rule})" if rule else name


def character_of(entry: Entry) -> Character:
    """A label from the scenario takes the place of the name."""
    character = CAST.get(entry.policy.id, Character(entry.policy.name, entry.policy.idea))
    name = character.name if entry.by_segment else Text("Blindfolded {name}", name=character.name)
    return character._replace(name=entry.label or name)
