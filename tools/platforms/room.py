"""Opens a room with the given command, and plays a round in it over HTTP: `room.py COMMAND...`

Run it under `unshare --net`, after `ip link set lo up`, to show that a room needs no route out.
"""

import json
import subprocess
import sys
import time
from urllib.request import ProxyHandler, build_opener

fetch = build_opener(ProxyHandler({})).open


def play(link: str) -> None:
    def ask(**request: object) -> dict:
        with fetch(f"{link}/act", json.dumps({"token": "a" * 32, **request}).encode(), 30) as reply:
            return json.load(reply)

    for _step in range(600):
        view = ask()
        if view["screen"] == "table":
            ask(do="pull", about=view["round"], turn=view["turn"], choice=view["turn"] % 2)
        elif "stars" in view and view["pictures"]:
            print(view["title"], view["grade"], sep=". ")
            return
        time.sleep(0.2)
    sys.exit(f"The round never came to its review: {view}")


def main() -> None:
    words = [*sys.argv[1:], "room", "duel", "--address", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as app:
        try:
            play(app.stdout.readline().strip())
        finally:
            app.kill()


if __name__ == "__main__":
    main()
