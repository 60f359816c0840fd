"""The registry. To add a kind of reward, write its file and name it here."""

from importlib import import_module

from engine.rewards.family import Family

FILES = (
    "bernoulli",
    "gaussian",
    "exponential",
    "poisson",
    "jackpot",
    "observed",
)

FAMILIES: dict[str, Family] = {
    family.id: family for family in (import_module(f"{__name__}.{file}").FAMILY for file in FILES)
}
