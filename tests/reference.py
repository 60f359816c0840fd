"""A plain numpy simulator for visitors, late news and every kind of payout. It shares no code with the engine.

All runs go at once. The benchmarks use it as their yardstick.
"""

import numpy as np


def payouts(machine, levers, means, rng):
    if machine["reward"] == "bernoulli":
        return (rng.random(len(levers)) < means).astype(float)
    if machine["reward"] == "gaussian":
        return means + machine.get("sd", 1) * rng.standard_normal(len(levers))
    if machine["reward"] == "poisson":
        return rng.poisson(means).astype(float)
    if machine["reward"] == "jackpot":
        prizes = np.array(machine["prize"], float)[levers]
        return prizes * (rng.random(len(levers)) < means / prizes)
    observations = np.asarray(machine["observations"], float)
    return observations[levers, rng.integers(observations.shape[1], size=len(levers))]


def means_by_kind(machine, runs, rng):
    """[run, kind, lever]"""
    if machine.get("draw") == "beta":
        return rng.beta(*machine["shape"], (runs, 1, machine["arms"]))
    if "observations" in machine:
        rows = [np.mean(machine["observations"], axis=1)]
    else:
        rows = [each["means"] for each in machine.get("segment", [machine])]
    return np.tile(np.array(rows, float), (runs, 1, 1))


def dues(table, t, runs, rng):
    delay, every = table.get("delay", 0), table.get("update_every", 1)
    wait = rng.geometric(1 / (1 + delay), runs) - 1 if table.get("random_delay") else np.full(runs, delay)
    return -(-(t + wait) // every) * every


def regrets(table, seed=0):
    """Of each run, for a scenario's table with one policy: ucb, thompson, linucb or linear-thompson."""
    rng, machine, (policy,), runs = (
        np.random.default_rng(seed),
        table["machine"],
        table["policy"],
        table["runs"],
    )
    if "features" in machine:
        return linear_regrets(table, rng)
    means, run, pulls = means_by_kind(machine, runs, rng), np.arange(runs), table["pulls"]
    edges = np.cumsum([each["share"] for each in machine.get("segment", ())])[:-1]
    counts, totals, clocks, regret = (
        np.zeros_like(means),
        np.zeros_like(means),
        np.zeros(means.shape[:2]),
        np.zeros(runs),
    )
    late, apart = "delay" in table or "update_every" in table, len(edges) and policy.get("by_segment", True)
    post = np.zeros((2, pulls + 2, *means.shape), np.float32) if late else None
    for t in range(1, pulls + 1):
        kinds = np.searchsorted(edges, rng.random(runs)) if len(edges) else 0
        here, mine = (
            (run, kinds) if len(edges) else (slice(None), 0),
            (run, kinds) if apart else (slice(None), 0),
        )
        clocks[mine] += 1
        n, total, truth = counts[mine], totals[mine], means[here]
        if policy["id"] == "thompson":
            scores = rng.beta(
                np.add(policy.get("prior_wins", 1), total), np.add(policy.get("prior_losses", 1), n - total)
            )
        else:
            tried = np.maximum(n, 1e-300)
            scores = total / tried + policy["c"] * np.sqrt(np.log(clocks[mine][:, None] + 1e-9) / tried)
            scores *= 1 + 1e-12 * rng.random(scores.shape)  # ties break at random
        levers = scores.argmax(axis=1)
        expected, cell = truth[run, levers], (run, kinds if apart else 0, levers)
        rewards = payouts(machine, levers, expected, rng)
        regret += truth.max(axis=1) - expected
        if late:
            due = np.minimum(dues(table, t, runs, rng), pulls + 1)
            post[(0, due, *cell)] += 1
            post[(1, due, *cell)] += rewards
            counts += post[0, t]
            totals += post[1, t]
        else:
            counts[cell] += 1
            totals[cell] += rewards
    return regret


def linear_regrets(table, rng):
    machine, (policy,), runs, delay = table["machine"], table["policy"], table["runs"], table.get("delay", 0)
    size, run, regret, post = machine["features"], np.arange(runs), np.zeros(runs), []
    weights = rng.standard_normal((runs, machine["arms"], size))
    inverse, sums = np.tile(np.eye(size), (runs, machine["arms"], 1, 1)), np.zeros_like(weights)
    for _t in range(table["pulls"]):
        x = rng.uniform(-1, 1, (runs, size))
        truth, v = np.einsum("rkd,rd->rk", weights, x), np.einsum("rkij,rj->rki", inverse, x)
        bonus = policy["alpha"] * np.sqrt(np.einsum("rkd,rd->rk", v, x))
        bonus *= (
            1 + 1e-12 * rng.random(bonus.shape)
            if policy["id"] == "linucb"
            else rng.standard_normal(bonus.shape)
        )
        levers = (np.einsum("rkd,rkd->rk", v, sums) + bonus).argmax(axis=1)
        regret += truth.max(axis=1) - truth[run, levers]
        post.append((levers, x, payouts(machine, levers, truth[run, levers], rng)))
        if len(post) > delay:
            levers, x, rewards = post.pop(0)
            v = np.einsum("rij,rj->ri", inverse[run, levers], x)
            inverse[run, levers] -= v[:, :, None] * (v / (1 + (v * x).sum(axis=1))[:, None])[:, None, :]
            sums[run, levers] += rewards[:, None] * x
    return regret


FIVE = {"reward": "bernoulli", "means": [0.1, 0.2, 0.3, 0.4, 0.5]}
KINDS = {
    "reward": "bernoulli",
    "segment": [
        {"name": "a", "share": 0.5, "means": [0.7, 0.2, 0.4, 0.1, 0.3]},
        {"name": "b", "share": 0.3, "means": [0.1, 0.6, 0.4, 0.2, 0.3]},
        {"name": "c", "share": 0.2, "means": [0.2, 0.2, 0.3, 0.8, 0.3]},
    ],
}
FEATURES = {"reward": "gaussian", "arms": 5, "draw": "normal", "features": 4}
UCB, THOMPSON = {"id": "ucb", "c": 0.7}, {"id": "thompson"}
AMOUNTS = [[0] * 16 + [1, 2, 3, 9], [0] * 17 + [2, 4, 12], [0] * 15 + [1, 1, 1, 2, 5]]
CASES = {
    "segments, UCB": {"machine": KINDS, "policy": [UCB]},
    "segments, Thompson": {"machine": KINDS, "policy": [THOMPSON]},
    "segments, blind": {"machine": KINDS, "policy": [UCB | {"by_segment": False}]},
    "segments and a random delay": {
        "machine": KINDS,
        "policy": [THOMPSON],
        "delay": 20,
        "random_delay": True,
    },
    "features, LinUCB": {"machine": FEATURES, "policy": [{"id": "linucb", "alpha": 1}]},
    "features and a delay": {
        "machine": FEATURES,
        "policy": [{"id": "linear-thompson", "alpha": 0.5}],
        "delay": 30,
    },
    "delay": {"machine": FIVE, "policy": [UCB], "delay": 50},
    "random delay": {"machine": FIVE, "policy": [UCB], "delay": 50, "random_delay": True},
    "delay and updates": {"machine": FIVE, "policy": [THOMPSON], "delay": 7, "update_every": 40},
    "Poisson": {"machine": {"reward": "poisson", "means": [1, 2, 2.5, 3, 1.5]}, "policy": [UCB | {"c": 3}]},
    "jackpots": {
        "machine": {"reward": "jackpot", "means": [1, 2, 1.5], "prize": [2, 10, 5]},
        "policy": [UCB | {"c": 6}],
    },
    "observations": {"machine": {"reward": "observed", "observations": AMOUNTS}, "policy": [UCB | {"c": 4}]},
    "priors": {"machine": FIVE, "policy": [THOMPSON | {"prior_wins": [9, 1, 1, 2, 3], "prior_losses": 4}]},
    "Beta-drawn means": {
        "machine": {"reward": "bernoulli", "arms": 5, "draw": "beta", "shape": [2, 5]},
        "policy": [UCB],
    },
}
