"""Whether the keys of a machine make sense together."""

from math import inf

from engine.rewards.family import Family
from engine.scenarios.machine_table import LARGEST_REWARD, MOST_SEGMENTS, MachineTable
from engine.text import InputError, _, short

MOST_OBSERVATIONS = 200_000  # over all levers
SHARE_SLACK = 0.011  # three shares of 0.33 will do


def check(machine: MachineTable) -> None:
    check_family(machine)
    check_source_of_means(machine)
    check_visitors(machine)
    check_counts(machine)
    check_means(machine)


def check_source_of_means(machine: MachineTable) -> None:
    sources = [key for key in ("means", "segment", "weights") if getattr(machine, key)]
    if sources[1:]:
        raise InputError(
            _(
                "“{one}” and “{other}” both give the means. Leave one out.",
                one=f"machine.{sources[0]}",
                other=f"machine.{sources[1]}",
            )
        )
    if sources and (machine.draw or machine.shift != 0 or machine.scale != 1):
        raise InputError(
            _(
                "“{key}” fixes the means, so leave out “draw”, “shift” and “scale”.",
                key=f"machine.{sources[0]}",
            )
        )
    if not sources and not (machine.arms and machine.draw):
        raise InputError(_("The machine needs either “means”, or both “arms” and “draw”."))
    if machine.trials and not machine.means:
        raise InputError(_("“machine.trials” says what the “means” rest on, so it needs them."))
    if (machine.draw == "beta") != bool(machine.shape):
        raise InputError(_('“machine.shape” and draw = "beta" go together, as in shape = [2, 5].'))


def check_family(machine: MachineTable) -> None:
    family = machine.family
    if machine.sd != 1.0 and family.resamples:
        raise InputError(
            _("With {reward} rewards the machine takes no “{key}”.", reward=machine.reward, key="sd")
        )
    if machine.sd != 1.0 and not family.takes_sd:
        raise InputError(has_no_sd(machine))
    for key, needed in (("prize", family.takes_prize), ("observations", family.resamples)):
        if bool(getattr(machine, key)) != needed:
            missing, extra = (
                _("With {reward} rewards the machine needs “{key}”."),
                _("With {reward} rewards the machine takes no “{key}”."),
            )
            raise InputError((missing if needed else extra).format(reward=machine.reward, key=key))
    if machine.draw == "normal" and (family.lowest, family.highest) != (-inf, inf):
        raise InputError(_('“machine.draw” must be "uniform" or "beta". {limits}', limits=limits_of(family)))


def check_observations(machine: MachineTable) -> None:
    sizes = list(map(len, machine.observations))
    if machine.counts and (list(map(len, machine.counts)) != sizes or not all(map(any, machine.counts))):
        raise InputError(
            _("“machine.counts” needs a count for each observation, and some above 0 for each lever.")
        )
    if sum(sizes) > MOST_OBSERVATIONS:
        raise InputError(
            _(
                "A machine holds at most {most:,} observations. List each amount once, with “counts”.",
                most=MOST_OBSERVATIONS,
            )
        )
    if sizes and (machine.means or machine.draw):
        raise InputError(_("The observations give the means, so leave out “means” and “draw”."))


def check_visitors(machine: MachineTable) -> None:
    if machine.weights and {len(row) for row in machine.weights} != {machine.features}:
        raise InputError(_("Each lever's “weights” must be as many numbers as “machine.features” says."))
    if machine.features and not machine.family.takes_sd:
        raise InputError(_("Features can make a mean negative, so they need Gaussian rewards."))
    if machine.features and (machine.segment or machine.means):
        raise InputError(_("With “features”, the means come from “weights”, or from “arms” and “draw”."))
    if machine.has_visitors and (machine.drift or machine.change):
        raise InputError(
            _(
                "The means of a machine with visitors depend on who comes, so they cannot also drift or change."
            )
        )
    if machine.segment and abs((total := sum(each.share for each in machine.segment)) - 1) > SHARE_SLACK:
        raise InputError(
            _("The shares of the kinds of visitor must add up to 1, not {total}.", total=short(total))
        )
    if len(machine.segment) > MOST_SEGMENTS:
        raise InputError(_("A machine has at most {most} kinds of visitor.", most=MOST_SEGMENTS))
    if len({each.name for each in machine.segment}) < len(machine.segment):
        raise InputError(_("Each kind of visitor needs a name of its own."))


def check_means(machine: MachineTable) -> None:
    family, ends = machine.family, (machine.shift, round(machine.shift + machine.scale, 12))
    means = {
        "machine.means": list(enumerate(machine.means)),
        "machine.segment": [pair for each in machine.segment for pair in enumerate(each.means)],
        "machine.shift, machine.scale": [
            (lever, end) for lever in range(machine.levers) for end in ends if machine.draw
        ],
        "machine.change": [move for change in machine.change for move in change.moves],
    }
    prizes = machine.prizes
    for key, values in means.items():
        for lever, mean in values:
            if not family.lowest <= mean <= family.highest:
                raise InputError(
                    _("“{key}” gives {mean:g}. {limits}", limits=limits_of(family), key=key, mean=mean)
                )
            if prizes and mean > prizes[lever]:
                limits = _("A lever's mean cannot be above its prize of {prize}.", prize=short(prizes[lever]))
                raise InputError(_("“{key}” gives {mean:g}. {limits}", limits=limits, key=key, mean=mean))


def limits_of(family: Family) -> str:
    if family.win_lose:
        return _("A win rate must be from 0 to 1.")
    low, high = short(max(family.lowest, -LARGEST_REWARD)), short(min(family.highest, LARGEST_REWARD))
    return _(
        "With {reward} rewards a mean must be from {low} to {high}.", reward=family.id, low=low, high=high
    )


def has_no_sd(machine: MachineTable) -> str:
    return _(
        "With {reward} rewards the noise follows from the mean, so the machine takes no “sd”.",
        reward=machine.reward,
    )


def check_counts(machine: MachineTable) -> None:
    counts = [
        ("machine.arms", machine.arms or machine.levers),
        *(
            (f"machine.{key}", len(value))
            for key in ("sd", "prize")
            if isinstance(value := getattr(machine, key), tuple) and (value or key == "sd")
        ),
        ("machine.observations", len(machine.observations) or machine.levers),
        *(
            (f"machine.segment[{number}].means", len(each.means))
            for number, each in enumerate(machine.segment, 1)
        ),
        ("machine.trials", len(machine.trials) or machine.levers),
        ("machine.names", len(machine.names) or machine.levers),
    ]
    for number, change in enumerate(machine.change, 1):
        counts.append((f"machine.change[{number}].means", len(change.means) or machine.levers))
        counts.append((f"machine.change[{number}].lever", max(change.lever, machine.levers)))
    for key, count in counts:
        if count != machine.levers:
            raise InputError(
                _(
                    "“{key}” counts {count} levers, but the machine has {levers}.",
                    key=key,
                    count=count,
                    levers=machine.levers,
                )
            )
