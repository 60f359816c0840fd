"""The child process that runs a user's policy. If the policy hangs or crashes, it leaves a stack and ends."""

import faulthandler
import io
import os
import pickle
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, replace
from functools import lru_cache
from operator import attrgetter
from time import monotonic
from types import FrameType, FunctionType, ModuleType
from typing import Any, BinaryIO

import numpy as np

from engine.arrays import Floats
from engine.children import own_pipes
from engine.kernel import policy_steps
from engine.kernel.interpreter import Span, interpret
from engine.kernel.rules import Rules
from engine.kernel.state import State
from engine.parameter import Told
from engine.policy import Origin, Policy
from engine.policy_files.isolation import CHANGING, MESSAGE
from engine.policy_files.source import complaint, kind_of, module_from, place_in, policy_in
from engine.rewards.family import Family
from engine.text import InputError, _, set_language
from engine.why import Decision, Why

SECONDS = {"load": 6, "table": 30}
RULE_SECONDS = 2  # for one call of a rule
loaded = lru_cache(maxsize=8)(module_from)


class Worker:
    def __init__(self, answers: BinaryIO) -> None:
        self._answers, self._armed_at, self._pull = answers, 0.0, 0

    def send(self, kind: str, content: object) -> None:
        self._answers.write(MESSAGE + pickle.dumps((kind, content)))
        self._answers.flush()

    def allow(self, seconds: float) -> None:
        self._armed_at = monotonic()
        faulthandler.dump_traceback_later(seconds, file=self._answers, exit=True)

    def answer(self, language: str, origin: Origin, errand: str, details: tuple[Any, ...]) -> None:
        set_language(language)
        self._pull, sys.stdout = 0, (printed := io.StringIO())
        try:
            self.allow(SECONDS["load"])
            self._origin, self._module = origin, loaded(origin)
            self._policy = policy_in(self._module, origin)
            self.allow(SECONDS.get(errand, RULE_SECONDS))
            outcome = getattr(self, errand)(*details)
            self.send("printed", printed.getvalue() * (errand != "load"))
            self.send("done", outcome)
        except BaseException as error:
            self.send("printed", printed.getvalue())
            self.send("fault", (kind_of(error), complaint(origin, error)))
        faulthandler.cancel_dump_traceback_later()

    def load(self) -> None:
        pass

    def table(self, values: Floats, told: Told) -> Floats:
        return np.ascontiguousarray(
            self._policy.table(self._policy.givens.whole(values), told), float
        ).ravel()

    def explain(self, values: Floats, decision: Decision) -> tuple[Why, bool]:
        self.send("pull", decision.t)
        with np.errstate(all="ignore"):
            why = self._policy.explain(replace(decision, given=self._policy.givens.whole(values)))
        if not isinstance(why, Why) or np.shape(why.heights) != decision.estimates.shape:
            raise InputError(_("“explain” must return a Why with one height for each lever."))
        str(why.sentence)  # a place in it that is not filled fails here, and not in the window
        return why, why.heights is decision.estimates

    def advance(self, family: Family, state: State, span: Span) -> list[Floats]:
        policy, before = self._watched(state), contents_of(self._module)
        try:
            sound = interpret(policy, family, state, span, policy.givens)
        except TypeError, IndexError:  # a score such as None fails outside the policy's file
            sound = False
        if not sound:
            self.diagnose(family, state)
        after = contents_of(self._module)
        for name in (name for name in after if after[name] != before.get(name)):
            message = _(
                "The policy changes “{name}” as it plays. Many runs share that variable, so its results would be wrong. "
                "Keep what it learns in lever.note."
            )
            raise InputError(message.format(name=name))
        return [attrgetter(path)(state) for path in CHANGING]

    def diagnose(self, family: Family, state: State) -> None:
        """Finds the line by doing the pull again."""
        policy, t, odd_returns = self._watched(state), int(state.scratch.now[0]), [0]
        given = policy.givens
        rules = {
            getattr(getattr(self._policy, each.name), "__code__", None)
            for each in fields(Rules)
            if each.name not in ("memory", "learn" * (policy.notes > 1))
        }

        def watch(frame: FrameType, event: str, value: Any) -> None:
            number = isinstance(value, int | float | np.number | np.bool_) and not np.isnan(value)
            if event == "return" and frame.f_code in rules and not number:
                odd_returns.append(frame.f_lineno)

        sys.setprofile(watch)
        try:
            with np.errstate(all="ignore"):
                scored = policy_steps.score(policy, family, given, state, t)
                for step in (policy_steps.take_notes, policy_steps.believe) if scored else ():
                    step(policy, family, given, state, t)
            cause = (
                _("It raised an error, or looped for too long.")
                if scored
                else _("The score is not a number (NaN).")
            )
            fault = InputError(f"{place_in(self._origin, None if scored else odd_returns[-1])}: {cause}")
        except BaseException as error:
            fault = kind_of(error)(complaint(self._origin, error, odd_returns[-1]))
        finally:
            sys.setprofile(None)
        raise fault

    def _watched(self, state: State) -> Policy:
        """Each call of a rule is a sign of life, and tells the parent which pull it is."""

        def watched(rule: Callable[..., Any]) -> Callable[..., Any]:
            def call(*arguments: Any) -> Any:
                if self._pull != (pull := int(state.scratch.now[0])):
                    self._pull = pull
                    self.send("pull", pull)
                if monotonic() - self._armed_at > 0.2:
                    self.allow(RULE_SECONDS)
                return rule(*arguments)

            return call

        rules = {each.name: getattr(self._policy, each.name) for each in fields(Rules)}
        watched_rules: dict[str, Any] = {
            name: watched(rule)
            for name, rule in rules.items()
            if name == "score" or (callable(rule) and not rule.__module__.startswith("engine."))
        }
        if (notes := self._policy.notes) > 1:
            watched_rules["learn"] = counting(watched_rules.get("learn", self._policy.learn), notes)
        return replace(self._policy, **watched_rules)


def counting(learn: Callable[..., Any], notes: int) -> Callable[..., Any]:
    def call(*arguments: Any) -> Any:
        if not isinstance(learnt := learn(*arguments), tuple) or len(learnt) != notes:
            raise InputError(
                _("“learn” must return a tuple of {count} numbers, as “notes” says.", count=notes)
            )
        return learnt

    return call


def contents_of(module: ModuleType) -> dict[str, bytes]:
    """All that a policy could keep in its file between calls."""
    contents: dict[str, bytes] = {}
    helpers = getattr(module, "_leverlab_helpers", ())
    for name, value in vars(module).items():
        own = getattr(value, "__module__", "") == module.__name__
        if isinstance(value, ModuleType) and getattr(value, "__file__", None) in helpers:
            contents |= {f"{name}.{key}": it for key, it in contents_of(value).items()}
        elif isinstance(value, FunctionType):
            value = own and (
                vars(value),
                value.__defaults__,
                [cell.cell_contents for cell in value.__closure__ or ()],
            )
        elif (own and not callable(value)) or isinstance(value, type):
            value = own and {
                key: it
                for key, it in getattr(value, "__dict__", {}).items()
                if key[:2] != "__" and not callable(it)
            }
        if not name.startswith(("__", "_leverlab")) and not isinstance(
            value, Policy | random.Random | np.random.Generator
        ):
            with suppress(Exception):
                contents[name] = pickle.dumps(value)
    return contents


def serve() -> None:
    requests, answers = own_pipes()
    faulthandler.enable(answers)
    leave, os._exit = os._exit, sys.exit  # type: ignore[assignment]  # so that it is reported with its line
    worker = Worker(answers)
    while requests.peek(1):
        worker.answer(*pickle.load(requests))
    leave(0)  # and do not wait for a thread that a policy may have started
