"""The registry. To add a policy, write its file and name it here; menus keep this order."""

from importlib import import_module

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
    "exp3",
    "sliding_window_ucb",
    "discounted_ucb",
    "gittins",
    "bayes_optimal",
)

POLICIES: dict[str, Policy] = {
    policy.id: policy for policy in (import_module(f"{__name__}.{file}").POLICY for file in FILES)
}
