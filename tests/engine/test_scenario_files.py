from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import amounts, scenario_of

from engine.files import replacing
from engine.scenarios.bundled import BUNDLED, BUNDLED_FOLDER, bundled
from engine.scenarios.file import open_file, save_run, save_scenario
from engine.scenarios.trial import Trial
from engine.text import InputError, typed_number

CLEAN = """title = "老虎机"
pulls = 50
seed = 3
[machine]
reward = "bernoulli"
means = [0.3, 0.5]
[[policy]]
id = "epsilon-greedy"
epsilon = 0.1
"""


def opened(tmp_path, content):
    (path := tmp_path / "mine.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return open_file(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    assert opened(tmp_path, CLEAN.replace("\n", "\r\n").encode(encoding)) == opened(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("pulls", "puls", "“puls”.*Did you mean “pulls”"),
        ("means", "mean", "“machine.mean”.*“means”"),
        ("epsilon =", "epsilom =", r"policy\[1\].*“epsilom”.*“epsilon”"),
        ('"epsilon-greedy"', '"egreedy"', "egreedy.*greedy"),
        ('id = "epsilon-greedy"', "", "“id” is missing"),
        ("0.1", "1.5", "“epsilon” must be a number from 0 to 1, not 1.5"),
        ("0.1", "nan", "“epsilon” must be"),
        ("0.1", "true", "“epsilon” must be.*not true"),
        ("0.5]", "1.5]", "“machine.means”.*1.5.*from 0 to 1"),
        ("0.5]", "nan]", "“machine.means” must be"),
        (", 0.5]", "]", "2 to 1,000"),
        ("= 50", "= 10_000_001", "“pulls”.*10,000,000"),
        ("= 50", '= "50"', '“pulls”.*not "50"'),
        ("pulls = 50", "", "“pulls” is missing"),
        ("seed = 3", "runs = 1000001", "“runs”.*1,000,000"),
        ("seed = 3", "format = 2", "newer Leverlab"),
        ("seed = 3", "seed = = 3", "not valid TOML.*line 3"),
        ('"bernoulli"', '"binary"', 'one of "bernoulli", "gaussian"'),
        ("means = [0.3, 0.5]", "arms = 3", "both “arms” and “draw”"),
        ("means = [0.3, 0.5]", 'arms = 1001\ndraw = "uniform"', "2 to 1,000"),
        ("means = [0.3, 0.5]", 'arms = 3\ndraw = "uniform"\nshift = 0.5', "gives 1.5. A win rate"),
        ("0.5]", '0.5]\nnames = ["A"]', "“machine.names” counts 1"),
        ("0.5]", "0.5]\nsd = 2", "takes no “sd”"),
        ("0.5]", "0.5]\n[[machine.change]]\nafter = 5\nmeans = [0, 0, 0]", r"change\[1\].means” counts 3"),
        ("0.5]", "0.5]\n[[machine.change]]\nafter = 5", "Change 1 needs"),
        ("0.1", "0.1\n[run]\nposition = 51", "ends at pull 50"),
        ("0.1", "0.1" + '\n[[policy]]\nid = "ucb"' * 100, "up to 100"),
        ("0.1", "0.1\n#" + "x" * 2**20, "limit of 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_the_file_the_key_and_what_is_right(tmp_path, old, new, words):
    with pytest.raises(InputError, match=f"(?s)mine.toml: .*{words}"):
        opened(tmp_path, CLEAN.replace(old, new))


def test_a_whole_number_may_be_written_with_an_exponent(tmp_path):
    assert opened(tmp_path, CLEAN.replace("= 50", "= 5e1")) == opened(tmp_path, CLEAN)


def test_every_bundled_file_is_listed_under_its_own_title():
    assert {path.stem for path in BUNDLED_FOLDER.glob("*.toml")} == set(BUNDLED)
    assert [bundled(name).title for name in BUNDLED] == [title.message for title in BUNDLED.values()]


@pytest.mark.parametrize("name", BUNDLED)
def test_a_saved_scenario_opens_unchanged(tmp_path, name):
    save_scenario(path := tmp_path / "copy.toml", scenario := bundled(name))
    assert open_file(path).trial.scenario == scenario
    assert path.read_text(encoding="utf-8").startswith("format = 1\n")


@given(st.text(st.characters(codec="utf-8")), st.floats(-1e9, 1e9), st.integers(0, 100))
def test_a_saved_run_opens_unchanged(tmp_path_factory, words, mean, position):
    scenario = scenario_of(
        amounts(1, 2, sd=[1, 3], names=[words, "b"]), "gradient", label=words, baseline=False
    )
    trial = Trial(replace(scenario, title=words), run=12, frozen_after=position).with_mean(1, mean, position)
    save_run(path := tmp_path_factory.getbasetemp() / "run.toml", trial, position)
    assert (open_file(path).trial, open_file(path).position) == (trial, position)


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    (path := tmp_path / "kept.toml").write_text("old")
    with pytest.raises(InputError, match=r"kept\.toml: The disk is full"), replacing(path) as draft:
        draft.write_text("half")
        raise OSError(28, "No space left on device")
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("kept.toml", "old")]


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("0,125", 0.125),
        ("1,250,000", 1_250_000),
        ("−3", -3),
        ("０。５", 0.5),
        ("∞", float("inf")),
        ("a", "a"),
    ],
)
def test_numbers_as_people_type_them(typed, number):
    assert typed_number(typed) == number
