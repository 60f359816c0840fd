"""A room on loopback, and phones without a browser."""

import json
import secrets
import time
import urllib.request
from contextlib import closing, contextmanager

from engine.room.host import Host

NO_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class OpenRoom:
    def __init__(self, host, serving):
        self.host, self.tell, self._serving = host, host.tell, serving
        self.link = self.status_when(lambda status: True).link

    def status_when(self, condition):
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            if (status := next(self._serving)) and condition(status):
                return status
        raise TimeoutError(status)


@contextmanager
def open_room(*commands, afresh=True, port=0):
    host = Host("127.0.0.1", port, afresh)
    for command in commands:
        host.tell(command)
    with closing(host.serving()) as serving:
        yield OpenRoom(host, serving)


def fetch(url, body=None, **headers):
    with NO_PROXY.open(urllib.request.Request(url, body, headers), timeout=30) as reply:
        return reply.read()


class Phone:
    def __init__(self, link, language="en"):
        self.link, self.token, self.language, self.heard = link, secrets.token_hex(16), language, []
        self.ask()

    def ask(self, **request):
        body = json.dumps({"token": self.token, **request}).encode()
        self.heard.append(fetch(f"{self.link}/act", body, **{"Accept-Language": self.language}).decode())
        self.view = json.loads(self.heard[-1])
        return self.view

    def pull(self, *seats):
        for seat in seats:
            self.ask(do="pull", about=self.view["round"], turn=self.view["turn"], choice=seat)
        return self.view
