"""The room's web server. It runs as a child of the app, and ends when the app's end of the pipe closes."""

import asyncio
import base64
import errno
import gc
import gzip
import hashlib
import logging
import os
import pickle
import secrets
import sys
import threading
from collections import Counter
from contextlib import suppress
from io import BufferedReader, BufferedWriter
from ipaddress import ip_address
from logging.handlers import RotatingFileHandler
from typing import Annotated, Literal

import msgspec
from aiohttp import web

from engine.children import own_pipes
from engine.paths import ASSETS, data_folder
from engine.room.journal import Journal
from engine.room.limits import Allowance
from engine.room.messages import Command, Pictures, Start, Status
from engine.room.room import Room
from engine.room.views import View, notice, page_words, table_view, view_of
from engine.text import LANGUAGES, _, speaking

LARGEST_BODY, BODY_SECONDS, IDLE_SECONDS = 1024, 5, 15
PLAYERS_AT_ONE_ADDRESS = 60
STATUS_SECONDS, OPEN_FILES = 0.2, 4096
HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}


class Request(msgspec.Struct):
    """All that a phone can ask. Its token names its own player, and no other."""

    token: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{32}$")]
    do: Literal["look", "pull", "vote", "name"] = "look"
    about: str = ""  # the round, the question, or the new name
    turn: int = 0
    choice: int = 0


def language_of(request: web.Request) -> str:
    wanted = (part.strip()[:2].lower() for part in request.headers.get("Accept-Language", "").split(","))
    return next((code for code in wanted if code in LANGUAGES), "en")


def page_in(language: str) -> tuple[bytes, str]:
    """One file with its style and script, and the policy that lets nothing else run or load."""
    page, style, script = (
        (ASSETS / "phone" / f"page.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    with speaking(language):
        script = f"const WORDS = {msgspec.json.encode(page_words()).decode()};\n{script}"
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; img-src data:; connect-src 'self'"
    page = page.replace("{language}", language).replace("{style}", style).replace("{script}", script)
    return gzip.compress(page.encode()), policy


class Server:
    def __init__(self, start: Start) -> None:
        self._start, self._room = start, Room(Journal(start.afresh))
        self._key, self._visits = self._room.journal.opened.key, 0
        self._pages = {code: page_in(code) for code in LANGUAGES}
        self._pictures, self._pictures_id = gzip.compress(b"{}"), ""
        self._requests, self._wrong_keys = (
            Allowance(per_second=15, burst=40),
            Allowance(per_second=0.5, burst=30),
        )
        self._joined_from: Counter[str] = Counter()
        for command in start.commands:
            self.obey(command)

    def obey(self, command: Command) -> None:
        if isinstance(command, Pictures):
            self._pictures = gzip.compress(bundle := msgspec.json.encode(command._asdict()), 6)
            self._pictures_id = hashlib.sha256(bundle).hexdigest()[:8]
        else:
            self._room.obey(command)

    async def run(self, answers: BufferedWriter) -> None:
        app = web.Application(client_max_size=LARGEST_BODY)
        app.router.add_route("*", "/{key}{rest:(/[a-z]*)?}", self._handle)
        runner = web.AppRunner(app, access_log=None, keepalive_timeout=IDLE_SECONDS, auto_decompress=False)
        await runner.setup()
        address, port, told = self._start.address, self._start.port, None
        listener = await self._listen(runner, port)
        port = listener.sockets[0].getsockname()[1]
        self._room.journal.write()  # only now, so that a room that fails to open replaces none
        link = f"http://{f'[{address}]' if ':' in address else address}:{port}/{self._key}"
        while True:
            if (status := self._room.status()._replace(link=link, port=port, visits=self._visits)) != told:
                await asyncio.to_thread(tell, answers, told := status)
            await asyncio.sleep(STATUS_SECONDS)
            if (
                listener.sockets[0].fileno() < 0
            ):  # Windows closes it if a client drops out while being accepted
                listener = await self._listen(runner, port)

    async def _listen(self, runner: web.AppRunner, port: int) -> asyncio.Server:
        assert runner.server
        return await asyncio.get_running_loop().create_server(
            runner.server, self._start.address, port, backlog=512
        )

    async def _handle(self, request: web.Request) -> web.Response:
        sender, key, rest = (
            request.remote or "",
            request.match_info["key"].lower(),
            request.match_info["rest"],
        )
        if not self._wrong_keys.has_room(sender):
            raise web.HTTPTooManyRequests
        if not secrets.compare_digest(key.encode(errors="replace"), self._key.encode()):
            self._wrong_keys.take(sender)
            raise web.HTTPNotFound
        if (request.method, rest) == ("POST", "/act"):
            with speaking(language_of(request)):
                view = self._act(await body_of(request), sender) | {"pictures": self._pictures_id}
            return web.Response(
                body=msgspec.json.encode(view), content_type="application/json", headers=HEADERS
            )
        if request.method != "GET" or rest not in ("", "/", "/pictures"):
            raise web.HTTPNotFound
        headers = HEADERS | {"Content-Encoding": "gzip"}
        if rest == "/pictures":
            return web.Response(body=self._pictures, content_type="application/json", headers=headers)
        self._visits += 1
        page, headers["Content-Security-Policy"] = self._pages[language_of(request)]
        return web.Response(body=page, content_type="text/html", charset="utf-8", headers=headers)

    def _act(self, asked: Request, sender: str) -> View:
        room, new = self._room, asked.token not in self._room.by_token
        crowded = self._joined_from[sender] >= PLAYERS_AT_ONE_ADDRESS and not ip_address(sender).is_loopback
        if not (player := None if new and crowded else room.join(asked.token)):
            return notice(_("The room is full."), _("Play along with a neighbour."))
        self._joined_from[sender] += new
        if not self._requests.take(asked.token):
            raise web.HTTPTooManyRequests
        landed = None
        if asked.do == "pull" and not player.removed and (game := room.game_of(player)):
            hand = len(game.hands) - 1
            if room.pull(player, asked.about, asked.turn, asked.choice) and not game.hands[hand].turns_left:
                landed = table_view(game, hand)  # to be seen for a moment, before what comes next
        elif asked.do == "vote" and not player.removed:
            room.vote(player, asked.about, asked.choice)
        elif asked.do == "name" and not player.removed:
            room.rename(player, asked.about)
        return view_of(room, player) | {"landed": landed}


async def body_of(request: web.Request) -> Request:
    if (request.content_length or 0) > LARGEST_BODY:
        raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, request.content_length or 0)
    try:
        return msgspec.json.decode(await asyncio.wait_for(request.read(), BODY_SECONDS), type=Request)
    except msgspec.MsgspecError, ValueError, RecursionError, TimeoutError:
        raise web.HTTPBadRequest from None


def tell(answers: BufferedWriter, news: Status | OSError) -> None:
    pickle.dump(news, answers)
    answers.flush()


def take_commands(commands: BufferedReader, server: Server, loop: asyncio.AbstractEventLoop) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            loop.call_soon_threadsafe(server.obey, pickle.load(commands))
    os._exit(0)  # the app has gone, and every pull is already in the journal


def serve() -> None:
    commands, answers = own_pipes()
    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
        logging.basicConfig(
            handlers=[RotatingFileHandler(data_folder() / "room.log", "a", 200_000, 1, "utf-8", True)]
        )
    if sys.platform != "win32":  # macOS allows only 256 unless asked
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    server, loop = Server(pickle.load(commands)), asyncio.new_event_loop()
    threading.Thread(target=take_commands, args=(commands, server, loop), daemon=True).start()
    gc.freeze()  # a search of all that was imported would hold every reply up
    try:
        loop.run_until_complete(server.run(answers))
    except OSError as error:
        tell(answers, OSError(error.errno, os.strerror(error.errno or errno.EADDRNOTAVAIL)))
    except Exception:
        logging.exception("The room's server has failed")
    os._exit(1)
