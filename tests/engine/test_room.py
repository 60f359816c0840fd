"""The room's real server, on loopback."""

import json
import socket
import subprocess
import sys
import time
from urllib.error import HTTPError
from urllib.parse import urlsplit

import msgspec
import pytest
from phones import Phone, fetch, open_room
from support import last, rates, scenario_of, scored_round

from engine.classroom.challenge import level_challenge, new_challenge, read_challenge
from engine.classroom.intake import collect
from engine.classroom.marking import Marker
from engine.classroom.result_code import result_code
from engine.classroom.round_file import begin_round
from engine.ladder.level import bundled_levels
from engine.paths import ROOT
from engine.room import MOST_PLAYERS
from engine.room.briefing import Briefing, require_fit
from engine.room.host import Host
from engine.room.journal import Journal, journal_path
from engine.room.messages import Asking, Naming, Playing, Question, Removed, Renamed
from engine.room.room import Room
from engine.room.views import view_of
from engine.text import InputError

CHALLENGE = new_challenge(scenario_of(rates(0.237, 0.613, 0.871), "thompson", 8))
PLAYING = Playing(CHALLENGE.symbols, True)
QUESTION = Question("q", {"en": ["Which?", "This", "That"], "zh": ["哪个？", "这个", "那个"]})


def stored_from(status, challenge=CHALLENGE, **changes):
    return msgspec.structs.replace(
        begin_round(challenge)[1], phones=status.results[challenge.symbols], **changes
    )


def finished(count):
    return lambda status: sum(map(len, status.results.values())) == count


def refusal(url, body=None):
    with pytest.raises(HTTPError) as refused:
        fetch(url, body)
    refused.value.close()
    return refused.value.code


def test_phones_and_codes_share_a_round_and_no_phone_hears_the_truth():
    with open_room(PLAYING) as room:
        ann, bo, slow = Phone(room.link), Phone(room.link, "zh-CN,en"), Phone(room.link)
        ann.pull(0, 1, 2, 0, 1, 2, 0, 0), bo.pull(*[1] * 8), slow.pull(0, 0)
        stored = collect(
            stored_from(room.status_when(finished(2)), under_way=False), result_code(CHALLENGE, "Cy", [0] * 8)
        )
        scored = last(Marker(CHALLENGE.symbols).marking(stored))
        for command in Briefing().news_of(scored):
            room.tell(command)
        room.tell(Asking(QUESTION))  # once this has come and gone, so has all before it
        room.status_when(lambda status: status.question)
        room.tell(Asking(None))
        room.status_when(lambda status: not status.question)
        rows = {row[1]: row for row in scored.csv_rows()}
        assert rows.keys() == {"player", "Cy", ann.view["name"], bo.view["name"]}
        place, _name, score, *_rest = rows[ann.view["name"]]
        assert (ann.ask()["title"], ann.view["text"]) == (
            f"You scored {score:.0f}",
            f"Place {place} among 3 people",
        )
        assert (len(ann.view["strip"]), bo.ask()["title"].isascii()) == (8, False)
        assert "not ranked" in slow.ask()["text"]
    heard = "".join(ann.heard + bo.heard + slow.heard)
    secrets = CHALLENGE.symbols, CHALLENGE.code, str(CHALLENGE.scenario.seed), "0.613", "0.871", "87.1"
    assert [secret for secret in secrets if secret in heard] == []


def test_a_pull_counts_once_through_repeats_a_killed_server_and_a_restarted_app():
    with open_room(PLAYING) as room:
        phone = Phone(room.link)
        first = {"do": "pull", "about": phone.view["round"], "turn": 0, "choice": 1}
        assert [phone.ask(**first)["turn"] for _repeat in range(3)] == [1, 1, 1]
        for wrong in (
            {"turn": 5},
            {"turn": 1, "choice": -1},
            {"turn": 1, "choice": 3},
            {"turn": 1, "about": "x"},
        ):
            assert phone.ask(**first | wrong)["turn"] == 1
        before = phone.pull(0, 2)
        room.tell(Asking(QUESTION))
        port, killed = room.status_when(lambda status: status.question).port, room.host.process
        killed.kill()
        room.tell(Asking(None))
        room.status_when(lambda status: room.host.process is not killed and not status.question)
        assert phone.ask(**first) == before
        before = phone.pull(2)
    with journal_path().open("ab") as journal:
        journal.write(b'\n{"type":"Pulled","pla')
    with open_room(PLAYING, afresh=False, port=port) as room:
        assert (room.link, phone.ask()) == (phone.link, before)
        phone.pull(0, 0, 0, 0)
        (player,) = scored_round(stored_from(room.status_when(finished(1)))).players
        assert phone.view["title"] == f"You scored {player.score:.0f}"
    with open_room(PLAYING, port=port):
        assert refusal(phone.link) == 404


def test_what_a_phone_may_not_ask_is_refused():
    with open_room(PLAYING) as room:
        phone, act = Phone(room.link), f"{room.link}/act"
        home = room.link.rpartition("/")[0]
        assert [refusal(url) for url in (f"{home}/", f"{home}/wrong", f"{room.link}/journal", act)] == [
            404
        ] * 4
        bodies = b"", b"[", b'{"token": "short"}', json.dumps({"token": phone.token, "do": "remove"}).encode()
        assert [refusal(act, body) for body in (*bodies, b" " * 2000)] == [400, 400, 400, 400, 413]
        with pytest.raises(HTTPError, match="429"):
            for _look in range(2000):
                phone.ask()
        assert Phone(room.link).view["turn"] == 0
        assert 429 in {refusal(f"{home}/guess") for _guess in range(45)}


def test_votes_can_change_until_they_close_and_no_phone_sees_the_count():
    with open_room(Asking(QUESTION)) as room:
        ann, bo = Phone(room.link), Phone(room.link, "zh")
        for phone, choice in ((ann, 0), (ann, 1), (ann, 7), (bo, 1)):
            phone.ask(do="vote", about="q", choice=choice)
        assert (bo.view["answers"], ann.view["mine"], "votes" in ann.view) == (["这个", "那个"], 1, False)
        room.status_when(lambda status: status.votes == [0, 2])
        room.tell(Asking(QUESTION._replace(open=False, right=1)))
        room.status_when(lambda _status: not ann.ask()["open"])
        assert ann.ask(do="vote", about="q", choice=0)["text"] == "You were right!"


def test_names_are_made_up_unless_typing_is_allowed_and_the_presenter_has_the_last_word():
    room = Room(Journal(afresh=True))
    ann, bo = room.join("a"), room.join("b")
    room.rename(ann, "Rude")
    assert ann.name != "Rude"
    room.obey(Naming(typed=True))
    room.rename(ann, "A\u200bnn\u202e\0"), room.rename(bo, "ＡＮＮ")
    assert (ann.name, bo.name.endswith(" 2")) == ("Ann", True)
    room.obey(Renamed(ann.id, "Guest")), room.rename(ann, "Rude"), room.obey(Removed(bo.id))
    assert [person.name for person in room.status().people] == ["Guest"]
    assert view_of(room, room.join("b"))["screen"] == "notice"


def test_a_full_room_takes_nobody_more():
    room = Room(Journal(afresh=True))
    players = [room.join(str(token)) for token in range(MOST_PLAYERS + 1)]
    assert (len({player.name for player in players[:-1]}), players[-1]) == (MOST_PLAYERS, None)


@pytest.mark.parametrize("level", bundled_levels(), ids=lambda level: str(level.title))
def test_every_level_can_be_a_round(level):
    challenge = level_challenge(level)
    assert (read_challenge(challenge.code).hands, challenge.typable) == (challenge.hands, True)
    room = Room(Journal(afresh=True))
    room.obey(Playing(challenge.symbols, True))
    player = room.join("a")
    while (view := view_of(room, player))["screen"] == "table":
        assert room.pull(player, view["round"], view["turn"], view["turn"] % 2)
    (scored,) = scored_round(stored_from(room.status(), challenge)).players
    assert view["title"] == f"You scored {challenge.scenario.machine.score_words(scored.score)}"


def test_equal_scores_are_told_apart_by_the_review():
    challenge = new_challenge(scenario_of(rates(1, 0), "ucb", 6))
    wise, unwise = [1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 1]
    chat = f"{result_code(challenge, 'Unwise', unwise)}\n{result_code(challenge, 'Wise', wise)}"
    scored = last(Marker(challenge.symbols).marking(collect(begin_round(challenge)[1], chat)))
    assert [(place, each.name, each.score) for place, each in scored.ranking] == [
        (1, "Wise", 5),
        (2, "Unwise", 5),
    ]


def test_what_cannot_work_is_refused_with_its_cause():
    for address, cause in (("0.0.0.0", "just one"), ("laptop", "not an IP address")):
        with pytest.raises(InputError, match=cause):
            Host(address, 0, True)
    with pytest.raises(InputError, match="only laptops"):
        require_fit(new_challenge(scenario_of(rates(*[0.5] * 31), "ucb", 40)))
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(InputError, match=r"is taken|cannot listen"),
        open_room(port=taken.getsockname()[1]),
    ):
        pass


def test_the_command_prints_its_link_and_the_server_ends_when_the_app_is_killed():
    words = [sys.executable, ROOT / "main.py", "room", "duel", "--address", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stdin=subprocess.DEVNULL, text=True) as app:
        try:
            phone = Phone(link := app.stdout.readline().strip())
            for _look in range(300):
                if phone.ask()["screen"] == "table":
                    break
                time.sleep(0.1)
            assert len(phone.view["levers"]) == 2
        finally:
            app.kill()
    with pytest.raises(ConnectionError):
        for _try in range(300):
            socket.create_connection(("127.0.0.1", urlsplit(link).port), timeout=10).close()
            time.sleep(0.1)
