import re
from xml.etree import ElementTree

import pytest
from driving import PATIENCE, answer_file_dialog, click, finished, press, save_as
from homework import hand_in_all
from PySide6.QtGui import QGuiApplication, QImage
from support import leverlab

from gui.classroom.homework_dialog import HomeworkDialog
from gui.shell.plot_dialog import PlotDialog
from gui.shell.screen_specs import CLASS, COMPARE
from gui.style.appearance import APPEARANCE


def test_a_plot_is_exported_light_and_at_its_size(window, qtbot, tmp_path):
    window.go_to(COMPARE)
    compare = window.current
    finished(qtbot, compare)
    before = compare.results.curves.size()
    for kind in ("png", "svg", "pdf"):
        press(window, "Ctrl+E")
        dialog = window.findChild(PlotDialog)
        dialog.sides[0].setValue(10)
        dialog.kind.setCurrentIndex(dialog.kind.findText(kind.upper()))
        click(dialog.save_button)
        save_as(qtbot, window, tmp_path / f"a.{kind}")
    image = QImage(str(tmp_path / "a.png"))
    assert (image.width(), image.height(), image.pixelColor(1, 1).name()) == (1181, 1063, "#ffffff")
    svg = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert {"Mean regret", "UCB c=2", "Pull"} <= {text.strip() for text in svg.itertext()}
    assert float(svg.get("width").removesuffix("mm")) == pytest.approx(100, abs=0.3)
    assert not svg.findall(".//{*}image")
    assert not svg.findall(".//*[@clip-path]")  # a browser obeys a stray clip that Qt's own viewer ignores
    pdf = (tmp_path / "a.pdf").read_bytes()
    assert float(re.search(rb"MediaBox \[0 0 ([\d.]+)", pdf)[1]) == pytest.approx(10 / 2.54 * 72, abs=1)
    assert b"/Subtype /Image" not in pdf
    assert (APPEARANCE.theme_name, compare.results.curves.size()) == ("dark", before)

    press(window, "Ctrl+E")
    click(dialog.copy_button)
    assert QGuiApplication.clipboard().image().size() == image.size()
    compare.file_actions[-2].trigger()
    assert QGuiApplication.clipboard().text().startswith(r"\begin{tabular}")


def test_the_command_draws_without_a_display(tmp_path, monkeypatch):
    for name in ("DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    done = leverlab(
        "compare", "five-slots", "--plot", "a.svg", "--plot-of", "best", "--plot-size", "9x8", cwd=tmp_path
    )
    assert done.returncode == 0
    assert "Pulls on the best lever" in (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert "must end in .pdf" in leverlab("compare", "five-slots", "--plot", "a.jpg", cwd=tmp_path).stderr


def test_homework_is_run_only_when_agreed_and_ends_on_a_podium(window, qtbot, tmp_path):
    folder = hand_in_all(tmp_path / "in", 2, ["syntax"])
    (folder / "spy.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    window.go_to(CLASS)
    click(window.current.entrance.homework_button)
    answer_file_dialog(window, folder)
    dialog = window.findChild(HomeworkDialog)
    assert not dialog.run_button.isDefault()
    assert not (tmp_path / "ran").exists()
    click(dialog.run_button)
    page = window.current.homework
    qtbot.waitUntil(lambda: bool(page.marked), timeout=3 * PATIENCE)
    assert (tmp_path / "ran").exists()
    assert [line.name for line in page.race.plot.lines] == ["student 01", "student 02", "Thompson"]
    page.turn_to(1)
    assert page.podium.accessibleName().startswith("1. student 0")
    assert [row[0] for row in page.failures.content.rows] == ["spy.py", "syntax.py"]
    click(page.exports[0])
    save_as(qtbot, window, tmp_path / "marks.csv")
    assert len((tmp_path / "marks.csv").read_text(encoding="utf-8").splitlines()) == 5
    (back := tmp_path / "back").mkdir()
    click(page.exports[2])
    save_as(qtbot, window, back)
    assert len(list(back.glob("*.html"))) == 4
    click(page.leave_button)
    click(window.current.entrance.tournament_button)
    assert page.isVisible()
