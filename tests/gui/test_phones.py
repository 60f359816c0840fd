"""A real browser at phone size, over plain http, with the real window as the presenter."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from driving import PATIENCE, click, press, save_as
from support import rates, scenario_of

from engine.room.messages import Naming
from gui.classroom.round_page import PODIUM
from gui.shell.screen_specs import CLASS, LEARN

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium")


@pytest.fixture
def in_browser(qtbot):
    """Runs a function on the browser's own thread, while the window goes on."""
    with ThreadPoolExecutor(1) as thread:

        def run(function, *arguments):
            work = thread.submit(function, *arguments)
            qtbot.waitUntil(work.done, timeout=PATIENCE)
            return work.result()

        yield run


@pytest.fixture
def presenter(open_window, qtbot):
    window = open_window(CLASS)
    window.current.begin(scenario_of(rates(0.2, 0.5, 0.8), "thompson", 6))
    assert window.room.host is None
    window.room.open("127.0.0.1", 0, afresh=True)
    qtbot.waitUntil(lambda: bool(window.room.status.link), timeout=PATIENCE)
    return window


@pytest.fixture
def new_phone(in_browser, presenter):
    from playwright.sync_api import sync_playwright

    # On loopback's own name a browser allows what it would refuse to a real room.
    link, faults = presenter.room.status.link.replace("127.0.0.1", "room.test"), []
    flags = ["--host-resolver-rules=MAP room.test 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
    driver = in_browser(lambda: sync_playwright().start())
    browser = in_browser(lambda: driver.chromium.launch(executable_path=CHROMIUM, args=flags))

    def join(locale):
        size = {"width": 360, "height": 640}
        page = browser.new_context(viewport=size, is_mobile=True, has_touch=True, locale=locale).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request", lambda request: request.url.startswith((link, "data:")) or faults.append(request.url)
        )
        page.goto(link)
        page.wait_for_selector(".lever")
        return page

    yield lambda locale="en-GB": in_browser(join, locale)
    in_browser(browser.close)
    in_browser(driver.stop)
    assert faults == []


def pull(page, seat):
    made = page.locator(".pips i").count()
    page.locator(".lever").nth(seat).tap()
    page.wait_for_selector(f".pips i:nth-child({made + 1})")


def test_a_phone_plays_through_a_double_tap_lost_replies_and_a_reload(
    presenter, new_phone, in_browser, qtbot, tmp_path
):
    page, classroom, lost = new_phone(), presenter.current, []

    def lose_the_reply(route):
        if "pull" in route.request.post_data and len(lost) < 2:
            lost.append(route.fetch(url=route.request.url.replace("room.test", "127.0.0.1")).json()["turn"])
            route.abort()
        else:
            route.continue_()

    def play():
        assert not page.evaluate("isSecureContext || document.documentElement.scrollWidth > innerWidth")
        assert min(lever.bounding_box()["width"] for lever in page.locator(".lever").all()) >= 44
        page.locator(".lever").first.evaluate(
            "lever => [1, 2].map(() => lever.dispatchEvent(new PointerEvent('pointerdown', {isPrimary: true})))"
        )
        page.wait_for_selector(".pips i")
        page.route("**/act", lose_the_reply)
        pull(page, 1)
        name = page.inner_text("#name")
        page.reload()
        page.wait_for_selector(".lever")
        assert (lost, page.locator(".pips i").count(), page.inner_text("#name")) == ([2, 2], 2, name)
        for seat in (2, 2, 0, 1):
            pull(page, seat)
        page.wait_for_selector(".strip")
        return name, page.inner_text("h1")

    name, said = in_browser(play)
    (player,) = classroom.round.players
    assert (player.name, said) == (name, f"You scored {player.score:.0f}")
    assert [player.choices.index(lever) for lever in player.choices] == [0, 1, 2, 2, 0, 1]
    click(classroom.page.next_button)
    in_browser(lambda: page.get_by_text("Place 1 among 1").wait_for())
    classroom.page.turn_to(PODIUM)
    classroom.report_action.trigger()
    save_as(qtbot, presenter, tmp_path / "class.html")
    assert name in (tmp_path / "class.html").read_text("utf-8")


def test_phones_vote_in_their_own_language_and_the_count_waits_for_the_verdict(
    presenter, new_phone, in_browser, qtbot
):
    english, chinese = new_phone(), new_phone("zh-CN")
    learn = presenter.go_to(LEARN)
    learn.open(lesson := learn.lessons[2])
    player, right = learn.player, lesson.script.expected - 1
    while player.step != "question":
        press(presenter, "PgDown")
    for page, answer in ((english, right), (chinese, 0 if right else 1)):
        in_browser(lambda page=page, answer=answer: page.locator(".answer").nth(answer).tap())
    assert [in_browser(page.inner_text, "h2")[0].isascii() for page in (english, chinese)] == [True, False]
    qtbot.waitUntil(lambda: sum(player.session.votes) == 2)
    while player.step != "verdict":
        assert not player.votes.isVisible()
        press(presenter, "PgDown")
    qtbot.waitUntil(player.votes.isVisible, timeout=PATIENCE)
    assert "1 of 2 said so" in str(player.headline.words)
    in_browser(lambda: english.get_by_text("You were right!").wait_for())


def test_a_typed_name_stays_text(presenter, new_phone, in_browser, qtbot):
    presenter.room.tell(Naming(typed=True))
    page, name = new_phone(), "<img src=x>&amp;"

    def rename():
        page.tap("#rename")
        page.fill("#typed", name)
        page.tap("#save")
        page.get_by_text(name).wait_for()

    in_browser(rename)
    qtbot.waitUntil(lambda: [person.name for person in presenter.room.status.people] == [name])
