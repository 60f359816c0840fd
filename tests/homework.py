"""A folder as a class might hand it in."""

from engine.policy_library import TEMPLATE

RULE = "    return lever.estimate + given.curiosity / sqrt(lever.pulls)"
FAULTS = {
    "syntax": "    return lever.estimate +",
    "endless": "    while True:\n        pass",
    "crash": "    import ctypes\n    return ctypes.string_at(0)",
    "hog": "    hoard = [bytearray(b'x') * 10**8 for _each in range(40)]\n    return len(hoard)",
    "dice": "    import random\n    return lever.estimate + random.random() / lever.pulls",
    "late": "    return lever.estimate if turn.t < 40 else (lever.pulls - lever.pulls) * inf",
}
RULES = (
    "    return lever.estimate + {c} / sqrt(lever.pulls)",
    "    return lever.estimate + {c} / lever.pulls",
    "    return lever.estimate + {c} * sqrt((1 - turn.t / turn.horizon) / lever.pulls)",
    "    return (lever.total + {c}) / (lever.pulls + {c})",
)


def hand_in(path, rule=RULE):
    """All keep the template's id."""
    template = TEMPLATE.read_text(encoding="utf-8")
    assert RULE in template
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(template.replace(RULE, rule), encoding="utf-8")
    return path


def hand_in_all(folder, good, faults=FAULTS):
    for number in range(good):
        hand_in(
            folder / f"student {number + 1:02}.py", RULES[number % 4].format(c=round(0.25 + 0.03 * number, 2))
        )
    for name in faults:
        hand_in(folder / f"{name}.py", FAULTS[name])
    return folder
