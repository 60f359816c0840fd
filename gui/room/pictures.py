"""The window's own levers and faces, drawn as vectors for the phones."""

from collections.abc import Generator
from functools import cache, partial
from itertools import product
from math import nan
from typing import get_args

from PySide6.QtCore import QPointF, QRectF, QSize

from engine.play.banter import Mood
from engine.room.messages import Pictures
from engine.scenarios.scenario import Scenario
from gui.levers.art import HEIGHT, WIDTH
from gui.levers.doorway import draw_person
from gui.levers.motion import Pose
from gui.levers.story_art import ART
from gui.style.colours import lever_colour
from gui.style.vectors import as_svg
from gui.widgets.faces import draw_face

STATES = ("idle", "spinning", "won", "lost", "sealed")


@cache
def lever_picture(story: str, lever: int, reels: bool, state: str) -> str:
    """Without reels, the page writes the amount in."""
    paid, spinning = float(state == "won") if reels else nan, state == "spinning"
    pose = Pose(
        lever,
        reels,
        int(state != "idle"),
        paid,
        rushed=spinning,
        busy=float(spinning),
        sealed=state == "sealed",
    )
    return as_svg(
        QSize(WIDTH, HEIGHT), lambda painter: ART[story](1, 0).draw_at(painter, QPointF(), pose)
    ).decode()


@cache
def face_picture(face: str, mood: Mood) -> str:
    box, policy = QRectF(0, 0, 64, 64), None if face == "you" else face
    return as_svg(QSize(64, 64), lambda painter: draw_face(painter, box, policy, mood)).decode()


def drawing_pictures(scenario: Scenario) -> Generator[Pictures | None]:
    """For the window's thread. Yields None after each picture."""
    machine, pictures = scenario.machine, {}
    for lever, state in product(range(machine.levers), STATES if scenario.lateness else STATES[:-1]):
        pictures[f"{lever}-{state}"] = lever_picture(
            machine.story, lever, machine.win_lose and scenario.batch == 1, state
        )
        yield None
    for face, mood in product(("you", *(entry.policy.id for entry in scenario.entries)), get_args(Mood)):
        pictures[f"{face}-{mood}"] = face_picture(face, mood)
        yield None
    for kind in range(len(machine.segment) or bool(machine.features)):
        pictures[f"visitor-{kind}"] = as_svg(
            QSize(64, 64), partial(draw_person, box=QRectF(0, 0, 64, 64), kind=kind)
        ).decode()
    box = ART[machine.story].result
    shares = box.left() / WIDTH, box.top() / HEIGHT, box.width() / WIDTH, box.height() / HEIGHT
    yield Pictures(pictures, shares, [lever_colour(lever).name() for lever in range(machine.levers)])
