"""The baseline's workloads in other libraries, each by its fastest documented way.

They come with the optional group `peers`. Each function returns one final regret for each machine drawn.
"""

import random
from collections.abc import Callable
from importlib import metadata
from math import sqrt
from typing import NamedTuple

import numpy as np

from benchmarks.baseline import LEVERS, Floats, Workload

PYMAB_RUNS_A_MACHINE = 2


def in_xbandits(workload: Workload) -> Floats:
    """All runs at once, from a table of every lever's reward at every pull."""
    from xbandits.algo import ucb
    from xbandits.core.rollout import play

    rng = np.random.default_rng(0)
    means = workload.draw_means(rng, workload.runs)
    shape = (workload.pulls, *means.shape)  # so that the rewards of one pull lie together
    if workload.gaussian:
        rewards = rng.standard_normal(shape, np.float32)
        rewards += means
        rewards *= sqrt(2) / workload.parameters["c"]  # its c is fixed at √2; scaling the rewards is the same
    else:
        rewards = rng.random(shape, np.float32) < means
    pulled = play(rewards.swapaxes(0, 1), ucb.initialize, ucb.select_arm, ucb.update)
    return workload.pulls * means.max(1) - np.take_along_axis(means, pulled, 1).sum(1)


def in_pymab(workload: Workload) -> Floats:
    """Its Rust loop. An experiment has one fixed machine, so a few runs share each to spread the set-up."""
    import pymab
    from pymab import policies

    if workload.policy == "epsilon-greedy":
        policy = policies.EpsilonGreedyPolicy(n_arms=LEVERS, **workload.parameters)
    elif workload.policy == "ucb":
        policy = policies.UCBPolicy(n_arms=LEVERS, c=workload.parameters["c"] ** 2)  # its c is under the root
    else:
        policy = policies.BernoulliThompsonSamplingPolicy(n_arms=LEVERS)
    reward = pymab.GaussianReward() if workload.gaussian else pymab.BernoulliReward()
    machines = workload.draw_means(np.random.default_rng(0), workload.runs // PYMAB_RUNS_A_MACHINE)
    regrets = []
    for seed, means in enumerate(machines):
        config = pymab.ExperimentConfig(workload.pulls, PYMAB_RUNS_A_MACHINE, seed, backend="rust")
        machine = pymab.BanditEnvironment(means=means, reward_model=reward)
        result = pymab.Experiment(environment=machine, policies={"only": policy}, config=config).run()
        regrets.append(result.cumulative_regret[-1, 0])
    return np.array(regrets)


def in_river(workload: Workload) -> Floats:
    """`pull` and `update` in a bare loop, without the Gymnasium layer of its `evaluate`."""
    from river import bandit

    rng, levers, regrets = random.Random(0), list(range(LEVERS)), []
    for seed, means in enumerate(workload.draw_means(np.random.default_rng(0), workload.runs).tolist(), 1):
        if workload.policy == "epsilon-greedy":
            policy = bandit.EpsilonGreedy(**workload.parameters, seed=seed)
        elif workload.policy == "ucb":
            policy = bandit.UCB(delta=workload.parameters["c"] / sqrt(2), seed=seed)  # it takes √(2 ln t / N)
        else:
            policy = bandit.ThompsonSampling(seed=seed)
        expected = 0.0
        for _ in range(workload.pulls):
            lever = policy.pull(levers)
            mean = means[lever]
            policy.update(lever, rng.gauss(mean) if workload.gaussian else rng.random() < mean)
            expected += mean
        regrets.append(workload.pulls * max(means) - expected)
    return np.array(regrets)


class Peer(NamedTuple):
    package: str
    final_regrets: Callable[[Workload], Floats]
    most_pulls: int  # over all runs, so that a slow one takes seconds
    policies: tuple[str, ...] = ("epsilon-greedy", "ucb", "thompson")

    @property
    def version(self) -> str | None:
        try:
            return metadata.version(self.package)
        except metadata.PackageNotFoundError:
            return None

    def scaled_down(self, workload: Workload) -> Workload:
        """Fewer runs of the same length, which leaves the expected regret as it is."""
        return workload._replace(runs=min(workload.runs, self.most_pulls // workload.pulls))


PEERS = (
    Peer("xbandits", in_xbandits, 5_000_000, ("ucb",)),
    Peer("pymab", in_pymab, 1_000_000),
    Peer("river", in_river, 200_000),
)
