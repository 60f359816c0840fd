"""Late news. A reward waits in a letter until the pull that it is due after."""

from engine.kernel import luck
from engine.kernel.choice import chance_of
from engine.kernel.luck import uniform_at
from engine.kernel.maths import log
from engine.kernel.memory import clear
from engine.kernel.state import State


def find_dues(state: State, t: int) -> None:
    """The pull after which the reward of pull t is taken in. It depends on luck alone."""
    setup, due = state.setup, state.post.due
    for lane in range(state.lanes):
        due[lane] = t + setup.delay
    if setup.log_waiting:
        for lane in range(state.lanes):
            wait = log(uniform_at(state.world.keys[luck.WAIT, lane], t)) / setup.log_waiting
            due[lane] = t + int(min(wait, setup.longest_wait))
    if setup.update_every > 1:
        for lane in range(state.lanes):
            due[lane] = setup.update_every * int(
                (due[lane] + (setup.update_every - 0.5)) / setup.update_every
            )


def send(state: State, t: int) -> None:
    post, letter = state.post, place(t, len(state.post.lever))
    if post.planned[0] != t - 1:  # the run was wound to here
        clear(post.first, state.lanes)
        for earlier in range(max(1, t - len(post.first)), t):
            schedule(state, earlier, t)
    schedule(state, t, t)
    post.planned[0], post.taken_after[letter, 0] = t, int(post.due[0])
    for lane in range(state.lanes):
        post.lever[letter, lane], post.reward[letter, lane] = (
            int(state.world.lever[lane]),
            state.world.reward[lane],
        )
    for lever in range(state.levers if len(post.chances) else 0):
        for lane in range(state.lanes):
            post.chances[letter * state.levers + lever, lane] = chance_of(
                state, state.setup.softmax, lever, lane
            )


def schedule(state: State, pull: int, now: int) -> None:
    """At the end of its chain, so that rewards are taken in in the order of their pulls."""
    post, days = state.post, len(state.post.first)
    find_dues(state, pull)
    for lane in range(state.lanes):
        due = int(post.due[lane])
        if now <= due < pull + days:
            day = place(due, days)
            if post.first[day, lane]:
                post.following[place(post.last[day, lane], days), lane] = pull
            else:
                post.first[day, lane] = pull
            post.last[day, lane], post.following[place(pull, days), lane] = pull, 0


def collect(state: State, t: int) -> None:
    """Each lane takes the chain that is due now."""
    post, day = state.post, place(t, len(state.post.first))
    for lane in range(state.lanes):
        post.opening[lane], post.first[day, lane] = post.first[day, lane], 0


def letters_left(state: State) -> bool:
    latest = 0
    for lane in range(state.lanes):
        latest = max(latest, state.post.opening[lane])
    return latest > 0


def open_letters(state: State) -> None:
    """The next of each lane's chain becomes its latest news."""
    post, memory = state.post, state.memory
    for lane in range(state.lanes):
        pull = post.opening[lane]
        letter, fresh = place(pull, len(post.lever)), pull > 0
        lever, reward = float(post.lever[letter, lane]), post.reward[letter, lane]
        following, old_lever = post.following[place(pull, len(post.first)), lane], memory.last_lever[lane]
        old_reward = memory.last_reward[lane]
        memory.fresh[lane] = fresh
        memory.last_lever[lane], memory.last_reward[lane] = (
            (lever, reward) if fresh else (old_lever, old_reward)
        )
        memory.earned[lane] += reward if fresh else 0.0
        post.opening[lane] = following if fresh else 0
        for each in range(state.levers if len(post.chances) else 0):
            post.opened_chances[each, lane] = post.chances[letter * state.levers + each, lane]


def place(pull: int, ring: int) -> int:
    """A ring's length is a power of two."""
    return pull & (ring - 1)
