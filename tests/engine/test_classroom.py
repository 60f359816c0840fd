import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import TESTBED, amounts, rates, scenario_of, scored_round

from engine.classroom.challenge import OPPONENTS, new_challenge, open_challenge, read_challenge
from engine.classroom.intake import chat_text, collect
from engine.classroom.result_code import result_code
from engine.classroom.round_file import begin_round, load_round, save_round
from engine.classroom.symbols import ALPHABET
from engine.play.match import Match, match_scenario, replayed
from engine.play.setup import for_a_match
from engine.policies import POLICIES
from engine.scenarios.bundled import BUNDLED, bundled
from engine.text import InputError

QUICK = bundled("quick-match")


def essence(scenario):
    return scenario.machine, scenario.pulls, scenario.batch, scenario.entries


def code_for(challenge, name, seed=0):
    dice = random.Random(seed)
    choices = [
        dice.randrange(challenge.scenario.machine.levers) for _ in range(challenge.scenario.told.choices)
    ]
    return result_code(challenge, name, choices), choices


def scored(challenge, text):
    return scored_round(collect(begin_round(challenge)[1], text))


def test_every_opponent_that_a_code_can_name_exists():
    assert set(OPPONENTS) <= set(POLICIES)


@pytest.mark.parametrize(
    "scenario",
    [
        *(for_a_match(bundled(name)) for name in BUNDLED),
        scenario_of(
            TESTBED | {"shift": -300.5, "sd": 12, "drift": 0.25, "story": "trial"},
            "softmax",
            77,
            temperature=0.125,
        ),
        scenario_of(TESTBED, "optimistic", 30, initial=float("inf")),
    ],
)
def test_bundled_and_drawn_machines_fit_in_a_code_to_type(scenario):
    challenge = new_challenge(scenario)
    assert essence(challenge.scenario) == essence(match_scenario(scenario))
    assert challenge.typable
    assert read_challenge(challenge.code) == challenge


def test_the_usual_code_is_short_and_each_is_new():
    first, second = new_challenge(QUICK), new_challenge(QUICK)
    assert (len(first.code), first.scenario.seed == second.scenario.seed) == (14, False)


@pytest.mark.parametrize("machine", [rates(0.012, 0.03, names=["红", "<b>"]), amounts(250, 300, sd=[40, 10])])
def test_an_imported_machine_travels_as_a_file(tmp_path, machine):
    challenge = new_challenge(scenario := scenario_of(machine, "ucb", 50))
    challenge.save(tmp_path / "round.challenge")
    assert not challenge.typable
    assert open_challenge(tmp_path / "round.challenge") == challenge
    assert challenge.scenario.machine == scenario.machine


def sloppy(code):
    return (
        code.lower()
        .replace("0", "O")
        .replace("1", "l")
        .replace("-", " \n ", 2)
        .replace("-", "–", 1)
        .replace("c", "ｃ")
    )


def test_codes_forgive_case_spaces_and_look_alikes_but_no_wrong_letter():
    challenge = new_challenge(QUICK)
    assert read_challenge(sloppy(challenge.code)) == challenge
    for place, letter in ((place, letter) for place in range(12) for letter in ALPHABET):
        if letter != challenge.symbols[place]:
            with pytest.raises(InputError, match="not a right challenge code"):
                read_challenge(challenge.symbols[:place] + letter + challenge.symbols[place + 1 :])


def test_everyone_gets_the_same_game_with_the_levers_in_their_own_order():
    challenge = new_challenge(QUICK)
    matches = [Match(read_challenge(challenge.code).scenario) for _ in range(8)]
    for match in matches:
        for turn in range(50):
            match.pull(match.seats.index(turn % 3))
    assert len({tuple(match.seats) for match in matches}) > 1
    assert len({tuple(player.score for player in match.players) for match in matches}) == 1


@given(st.text(st.characters(categories=["L", "N", "S", "P"]), min_size=1, max_size=40), st.integers(0, 99))
def test_a_result_code_holds_the_name_and_replays_to_the_score(name, seed):
    challenge = new_challenge(replace(QUICK, pulls=12))
    code, choices = code_for(challenge, name, seed)
    (player,) = scored(challenge, f"[10:02] {name}:{sloppy(code)} thanks").players
    assert (player.name, player.score) == (name, replayed(challenge.scenario, choices).you.score)


def test_a_chat_log_is_sorted_out_code_by_code():
    challenge = new_challenge(QUICK)
    ann, bo, cy, di, ed = (
        code_for(challenge, name, seed)[0] for seed, name in enumerate(("Ann", "王波", "Cy", "Di", "Ed"))
    )
    assert len(ann) <= 60
    log = [
        f"Ann: here it is {ann}",
        "Teacher: silver 1st, I've read it, 550e8400-e29b-41d4-a716-446655440000",
        f"王波：我的{bo[:30]}",
        f"{bo[30:]}好了",
        f"Cy: {cy[:20]}{'X' if cy[20] != 'X' else 'Y'}{cy[21:]}",
        f"Di: {di[:-8]}",
        f"Ed: {ed}",
        f"Ann: {ann}",
        f"ANN: {code_for(challenge, 'ANN', 9)[0]}",
        f"Fay: {code_for(new_challenge(QUICK), 'Fay')[0]}",
        f"Gus: X{code_for(challenge, 'Gus')[0][1:]}",
    ]
    outcome = scored(challenge, "\r\n".join(log))
    assert {player.name for player in outcome.players} == {"Ann", "王波", "Ed"}
    assert [(flag.line, flag.reason) for flag in outcome.stored.flags] == [
        *((5, "typo"), (6, "typo"), (11, "typo")),
        *((10, "other round"), (9, "repeat")),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_saved_chat_in_any_encoding(tmp_path, encoding):
    challenge = new_challenge(QUICK)
    (tmp_path / "chat.txt").write_text(
        f"王波 对 所有人说：这是我的结果 {code_for(challenge, '王波')[0]}\n", encoding=encoding
    )
    assert len(scored(challenge, chat_text(tmp_path / "chat.txt")).players) == 1


def test_a_round_is_kept_and_a_damaged_one_is_left_alone():
    path, stored = begin_round(challenge := new_challenge(QUICK))
    save_round(path, stored := collect(stored, code_for(challenge, "Ann")[0] + "\nLVR10-oops"))
    assert load_round(path) == stored
    path.write_bytes(damaged := path.read_bytes()[:-30])
    with pytest.raises(InputError, match="damaged"):
        load_round(path)
    assert path.read_bytes() == damaged
