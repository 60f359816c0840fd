"""The registry. To add a policy, write its file and name it here; menus keep this order."""

from collections.abc import Mapping
from importlib import import_module
from types import MappingProxyType

from engine.policy import Policy

FILES = (
    "random",
    "greedy",
    "epsilon_greedy",
    "decaying_epsilon",
    "optimistic",
    "softmax",
    "ucb",
    "thompson",
    "gradient",
    "explore_then_commit",
    "ucb_tuned",
    "kl_ucb",
    "moss",
    "bayes_ucb",
    "imed",
    "top_two_thompson",
    "exp3",
    "sliding_window_ucb",
    "discounted_ucb",
    "change_point_ucb",
    "linucb",
    "linear_thompson",
    "gittins",
    "horizon_gittins",
    "bayes_optimal",
)

BUILT_IN: Mapping[str, Policy] = MappingProxyType(
    {policy.id: policy for policy in (import_module(f"{__name__}.{file}").POLICY for file in FILES)}
)
POLICIES = dict(BUILT_IN)  # and those that the user has loaded
