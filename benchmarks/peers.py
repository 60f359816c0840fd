"""The baseline's workloads in the two fastest public libraries found. Neither is on PyPI.

Clone StoneT2000/jax-bandits and jkomiyama/banditlib into one folder, and install jax, flax and g++.
Each function returns the final regret of every run.
"""

import subprocess
import sys
from collections.abc import Callable
from functools import cache, partial
from math import sqrt
from pathlib import Path

import numpy as np

from benchmarks.baseline import LEVERS, WORKLOADS, Floats, Workload

DRIVER = """
#include <iostream>
#include "bandit/util.hpp"
#include "arm/arm_bernoulli.hpp"
#include "arm/arm_normal.hpp"
#include "policy/policy_ucb.hpp"
#include "policy/policy_ts.hpp"
#include "bandit/simulator.hpp"
using namespace bandit;
struct Regret {
  double sum = 0;
  void startRun() {}
  void record(uint, uint, uint, double, double regret) { sum += regret; }
};
int main(int, char **word) {
  int levers = atoi(word[1]), runs = atoi(word[2]), pulls = atoi(word[3]), gaussian = atoi(word[4]);
  double c = atof(word[5]);
  std::normal_distribution<double> normal;
  std::uniform_real_distribution<double> uniform;
  while (runs--) {
    std::vector<ArmPtr> arms;
    for (int k = 0; k < levers; k++)
      arms.push_back(gaussian ? ArmPtr(new NormalArm(normal(randomEngine), 1))
                              : ArmPtr(new BernoulliArm(uniform(randomEngine))));
    Regret regret;
    PolicyPtr policy = c ? PolicyPtr(new UCBPolicy(levers, c * c)) : PolicyPtr(new ThompsonBinaryPolicy(levers));
    Simulator<Regret>(arms, {policy}).run(regret, pulls);
    std::cout << regret.sum << " ";
  }
}
"""


@cache
def banditlib_program(folder: Path) -> Path:
    build = ["g++", "-O3", "-march=native", "-I.", "-Ibandit", "-xc++", "-", "bandit/util.cpp", "-o", "timed"]
    subprocess.run(build, cwd=folder / "banditlib", input=DRIVER, text=True, check=True)
    return folder / "banditlib" / "timed"


def in_banditlib(folder: Path, workload: Workload) -> Floats | None:
    if workload.policy == "epsilon-greedy":
        return None  # its ε always decays
    words = (LEVERS, workload.runs, workload.pulls, int(workload.gaussian), workload.parameters.get("c", 0))
    return np.array(subprocess.check_output([banditlib_program(folder), *map(str, words)]).split(), float)


@cache
def jax_program(folder: Path, name: str) -> Callable[[], Floats]:
    import jax

    (workload,) = (each for each in WORKLOADS if each.name == name)
    jax.random.KeyArray = jax.Array  # the name that it was written for
    sys.path.insert(0, str(folder / "jax-bandits"))
    from flax import struct
    from jaxbandits import BernoulliBandits, algos, experiment

    @struct.dataclass
    class Gaussian:
        """Its own cannot be run in a batch. Its UCB has c = √2, and scaling the rewards is the same as another c."""

        means: jax.Array

        def step(self, key: jax.Array, lever: int) -> tuple[Gaussian, jax.Array]:
            scale = sqrt(2) / workload.parameters.get("c", sqrt(2))
            return self, scale * (self.means[lever] + jax.random.normal(key))

        def regret(self, lever: int) -> jax.Array:
            return self.means.max() - self.means[lever]

    def one_run(key: jax.Array) -> jax.Array:
        deal, luck = jax.random.split(key)
        machine = (
            Gaussian(jax.random.normal(deal, (LEVERS,)))
            if workload.gaussian
            else BernoulliBandits.create(deal, LEVERS)
        )
        policy = {
            "epsilon-greedy": partial(algos.EpsilonGreedy.create, **workload.parameters),
            "ucb": algos.UCB1.create,
            "thompson": algos.ThompsonSampling.create,
        }[workload.policy](LEVERS)
        return experiment(luck, machine, policy, workload.pulls)["regret"].sum()

    all_runs, keys = jax.jit(jax.vmap(one_run)), jax.random.split(jax.random.PRNGKey(0), workload.runs)
    return lambda: np.asarray(all_runs(keys))


def in_jax_bandits(folder: Path, workload: Workload) -> Floats:
    return jax_program(folder, workload.name)()


PEERS = {"jax-bandits": in_jax_bandits, "banditlib (C++)": in_banditlib}
