"""A full room on loopback: `python -m benchmarks.room [PLAYERS] [MINUTES]`. Each player pulls three times a second.

The phones run in a process of their own. With MINUTES, one round follows another for that long.
"""

import asyncio
import json
import random
import secrets
import subprocess
import sys
from time import perf_counter

import aiohttp
import numpy as np
import psutil

SECONDS_A_PULL = 1 / 3


async def phone(link: str, token: str, waits: list[float]) -> tuple[str, str]:
    async with aiohttp.ClientSession() as session:

        async def ask(**request: object) -> dict:
            began = perf_counter()
            async with session.post(f"{link}/act", data=json.dumps({"token": token, **request})) as reply:
                body = await reply.read()
            waits.append(1000 * (perf_counter() - began))
            return json.loads(body)

        await asyncio.sleep(random.uniform(0, 5))
        view, seat = await ask(), 0
        while view["screen"] == "table":
            await asyncio.sleep(SECONDS_A_PULL * random.uniform(0.7, 1.3))
            seat = random.randrange(len(view["levers"])) if random.random() < 0.2 else seat
            view = await ask(do="pull", about=view["round"], turn=view["turn"], choice=seat)
        return view["name"], view["title"]


async def phones(link: str, tokens: list[str]) -> None:
    waits: list[float] = []
    told = await asyncio.gather(*(phone(link, token, waits) for token in tokens))
    json.dump({"waits": waits, "told": dict(told)}, sys.stdout)


def main(players: int = 300, minutes: int = 0) -> None:
    import tempfile

    from benchmarks.harness import Frames, compile_everything, open_window, seconds_for, wait
    from engine.play.match import replayed
    from engine.scenarios.bundled import bundled
    from gui.shell.screen_specs import CLASS

    compile_everything()
    window, tokens, end = (
        open_window(),
        [secrets.token_hex(16) for _ in range(players)],
        perf_counter() + 60 * minutes,
    )
    classroom = window.go_to(CLASS)
    window.room.open("127.0.0.1", 0, afresh=True)

    def one_round() -> None:
        classroom.begin(bundled("quick-match"))
        wait(30, lambda: window.room.status.link)
        wait(2)
        words = [sys.executable, "-m", "benchmarks.room", window.room.status.link, *tokens]
        with (
            tempfile.TemporaryFile() as output,
            subprocess.Popen(words, stdout=output) as load,
            Frames() as frames,
        ):
            wait(120, lambda: load.poll() is not None)
            output.seek(0)
            heard = output.read()
        reviewed = seconds_for(
            lambda: None, lambda: len(classroom.round.players) == players and not classroom.round.reviewing
        )
        waits, told = np.array((found := json.loads(heard))["waits"]), found["told"]
        scenario, app = classroom.round.challenge.scenario, psutil.Process()
        equal = sum(
            told[each.name] == f"You scored {replayed(scenario, each.choices).you.score:.0f}"
            for each in classroom.round.players
        )
        print(
            f"{len(waits):,} replies: median {np.median(waits):.1f} ms, {np.mean(waits <= 20):.1%} within 20 ms;{frames}; "
            f"{equal} of {players} scores equal their replay; all reviewed {reviewed:.0f} s after the last pull; "
            f"the app and its children hold {[each.memory_info().rss >> 20 for each in (app, *app.children())]} MB",
            flush=True,
        )

    one_round()
    while perf_counter() < end:
        one_round()
    window.close()


if __name__ == "__main__":
    if sys.argv[1:] and sys.argv[1].startswith("http://127.0.0.1:"):
        asyncio.run(phones(sys.argv[1], sys.argv[2:]))
    else:
        main(*map(int, sys.argv[1:]))
