"""The figures decide, a doubt is a question, and every answer leads to the machine that it describes."""

import shlex
import struct
import tomllib
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import leverlab, results

from engine.cli.arguments import parse
from engine.cli.machine import choices_of, options_for, outcome_of
from engine.play.match import Match
from engine.play.setup import playable
from engine.policies import POLICIES
from engine.policy import Entry
from engine.sheets.extent import refuse_sprawl
from engine.sheets.importing import importing
from engine.text import InputError


def read(text, options=""):
    choices = choices_of(parse(["machine", "sheet", *shlex.split(options)]))
    return outcome_of(importing(text.replace(" / ", "\n"), choices))


def levers(found):
    assert not found.refusal
    return dict(zip(found.scenario.machine.names, found.scenario.machine.means, strict=True))


DAILY = "day,page,visitors,orders / Mon,A,500,20 / Mon,B,400,40 / {} / Tue,A,300,20 / Tue,B,100,10 / {}"


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("page,visitors,orders / A,800,40 / B,500,50 / Everyone,1300,90", [4]),
        ("page,visitors,orders / Zusammen,1300,90 / A,800,40 / B,500,50", [2]),
        (DAILY.format("Mon,Pair,900,60", "Tue,Pair,400,30"), [4, 7]),
        (DAILY.format("Mon,,900,60", "Tue,,400,30") + " / ,,1300,90", [4, 7, 8]),
        (
            "when,variant,visitors,orders / x,A,500,20 / y,A,300,20 / z,A,800,40 / x,B,400,40 / y,B,100,10 / z,B,500,50",
            [4, 7],
        ),
        ("page,visitors,rate / A,800,5% / B,500,10% / Pair,1300,6.9%", [4]),
        ("page,rate / A,5% / B,10% / Overall,7.5%", [4]),
    ],
)
def test_a_row_that_adds_up_others_is_a_total_whatever_it_is_called(text, left_out):
    found = read(text)
    assert (levers(found), found.left_out) == ({"A": 0.05, "B": 0.1}, left_out)
    assert f"row {left_out[0]}" in " ".join(found.account)


@pytest.mark.parametrize(
    ("text", "options", "means"),
    [
        (
            "brand,visitors,orders / Esso,500,20 / Agip,500,25 / Total,500,40",
            "",
            {"Esso": 0.04, "Agip": 0.05, "Total": 0.08},
        ),
        ("page,visitors,orders / Old,1000,40 / A,500,20 / B,500,25", "", {"Old": 0.04, "A": 0.04, "B": 0.05}),
        (
            "page,visitors,orders / A,100,10 / B,100,20 / C,200,30 / Total,400,60",
            "",
            {"A": 0.1, "B": 0.2, "C": 0.15},
        ),
        (
            "page,visitors,orders / A,100,10 / B,100,20 / C,200,30",
            "--row 4=keep",
            {"A": 0.1, "B": 0.2, "C": 0.15},
        ),
        ("dose,response / 1,4.5 / 1,5.5 / 2,6.5 / 2,7.5", "", {"1": 5, "2": 7}),
        ("price,visitors,orders / 9.99,500,20 / 12.99,400,12", "", {"9.99": 0.04, "12.99": 0.03}),
        ("poster,yes / a,0 / a,1 / b,1 / b,1", "", {"a": 0.5, "b": 1}),
        ("poster,2024 / a,0 / a,1 / b,1 / b,1", "", {"a": 0.5, "b": 1}),
        ("Ad,Shw.,Clicks,CTR / a,1200,60,5% / b,3000,45,1.5%", "", {"a": 0.05, "b": 0.015}),
        ("group,count,mean,std,25% / a,10,5.5,0.5,4.5 / b,10,4.5,0.7,4.2", "", {"a": 5.5, "b": 4.5}),
        ("count,spray / 3,a / 5,a / 10,b / 14,b", "", {"a": 4, "b": 12}),
        ("page,bought / A,yes / A, / B,yes / B, / B, / B, / B,n/a", "", {"A": 0.5, "B": 0.25}),
        ("page,converted,n / A,yes,1 / A,no,9 / B,yes,2 / B,no,3", "", {"A": 0.1, "B": 0.4}),
        (
            "x,y,score / a,s,1 / b,s,4 / a,t,7 / a,s,3 / b,s,6 / a,t,9",
            "--lever x --lever y",
            {"a / s": 2, "b / s": 5, "a / t": 8},
        ),
        (
            "Ad ID,Ad,Impressions,Clicks,CTR / 771,May,1000,31,3% / 802,June,200,14,7%",
            "",
            {"May": 0.031, "June": 0.07},
        ),
    ],
)
def test_what_the_figures_settle_is_read_without_a_question(text, options, means):
    assert levers(read(text, options)) == means


@pytest.mark.parametrize(
    ("text", "among"),
    [
        ("Town,Coupon,Sales / N,1,40 / S,1,50 / N,2,60 / S,2,80", [{"N": 50, "S": 65}, {"1": 45, "2": 70}]),
        ("subject,pick,reward / 1,7,2 / 1,8,5 / 2,7,4 / 2,8,9", [{"1": 3.5, "2": 6.5}, {"7": 3, "8": 7}]),
        ("Ad,Shw.,Clicks / a,100,3 / b,20,1 / a,100,5 / b,30,4", [{"a": 0.04, "b": 0.1}, {"a": 4, "b": 2.5}]),
        (
            "page,visitors,clicks,baskets / A,50,20,4 / B,40,10,2",
            [{"A": 0.4, "B": 0.25}, {"A": 0.08, "B": 0.05}],
        ),
        ("What,Old,New / Visitors,200,100 / Orders,10,8", [{"Old": 0.05, "New": 0.08}]),
        ("Was,Alt,Neu / Besucher,200,100 / Käufe,10,8", [{"Alt": 0.05, "Neu": 0.08}]),
        ("page,stars,Anzahl / A,1,1 / A,5,3 / B,1,3 / B,5,1", [{"A": 4, "B": 2}]),
        ("Dawn,Day,Dusk / 7,4,9 / 9,6,5 / 8,8,7", [{"Dawn": 8, "Day": 6, "Dusk": 7}, {"Dawn": 8, "Dusk": 7}]),
        ("Team,W,L / a,10,6 / b,7,9", [{"a": 0.625, "b": 0.4375}]),
        ("group,converted,users / A,0,95 / A,1,5 / B,0,93 / B,1,7", [{"A": 0.05, "B": 0.07}]),
        ("Treatment,R1,R2,R3 / a,4,5,6 / b,5,6,7 / c,9,8,7", [{"a": 5, "b": 6, "c": 8}]),
        ("page,rate / A,4% / B,5% / Lift,25%", [{"A": 0.04, "B": 0.05}]),
        (
            "Row,Visitors,Orders / A,1000,50 / desk,600,35 / phone,400,15 / B,1000,70 / desk,400,45 / phone,600,25",
            [{"A": 0.05, "B": 0.07}, {"desk": 0.08, "phone": 0.04}],
        ),
        ("Who,A,B / Ann,7,4 / Bo,9,6", [{"A": 8, "B": 5}]),
        ("5 mg,10 mg / 3,4 / 5,6 / 4,5", [{"5 mg": 4, "10 mg": 5}]),
        ("page,visitors,orders / A,500,20 / B,500,25 / Total,990,45", [{"A": 0.04, "B": 0.05}]),
        (
            "page,revenue / A,12 / A, / A, / A,3 / A, / B,7 / B, / B,9 / B,",
            [{"A": 3, "B": 4}, {"A": 7.5, "B": 8}],
        ),
        ("name;mean;sd / A;1,234;5 / B;2;5", [{"A": 1234, "B": 2}, {"A": 1.234, "B": 2}]),
        ("name,rate % / A,0.5 / B,0.2", [{"A": 0.5, "B": 0.2}, {"A": 0.005, "B": 0.002}]),
    ],
)
def test_a_doubt_is_a_question_whose_every_answer_gives_another_machine(text, among):
    offered = [levers(read(text, options_for(more))) for _words, more in read(text).refusal.answers]
    assert [machine for machine in among if machine not in offered] == []


def test_a_lever_that_leads_every_day_and_trails_in_the_sums_is_not_called_the_loser():
    text = "date,page,visitors,orders / 2026-03-01,Old,900,90 / 2026-03-01,New,100,12 / 2026-03-02,Old,100,2 / 2026-03-02,New,900,27"
    refusal = read(text).refusal
    ((_words, answer),) = refusal.answers
    found = read(text, options_for(answer))
    assert "“New” is above “Old”" in str(refusal)
    assert (levers(found), found.scenario.machine.trials) == ({"Old": 0.06, "New": 0.075}, (360, 360))


@given(
    st.lists(st.tuples(st.integers(1000, 1500), st.integers(0, 999)), min_size=2, max_size=6),
    st.sampled_from(["Sum", "Both", "Alles", "ALL", "合计", ""]),
    st.booleans(),
)
def test_a_total_changes_nothing(counts, name, first):
    rows = [f"L{n},{trials},{wins}" for n, (trials, wins) in enumerate(counts)]
    total = f"{name},{sum(each[0] for each in counts)},{sum(each[1] for each in counts)}"
    found = read("\n".join(["arm,trials,wins", *([total, *rows] if first else [*rows, total])]))
    assert found.scenario.machine.trials == tuple(trials for trials, _wins in counts)


def test_the_command_says_what_it_read_on_stderr_and_in_the_scenario(tmp_path):
    (path := tmp_path / "a.csv").write_text(
        'page,note,visitors,orders\nA,,800,40\n"B\nx = 1",,500,50\nBoth,,1300,90'
    )
    done = leverlab("machine", path)
    comments = [line[2:] for line in done.stdout.splitlines() if line.startswith("# ")]
    assert done.stderr.splitlines() == comments
    for fact in ("Not used: “note”", "Trials: “visitors”", "sum of other rows: row 4", "“A” 800"):
        assert fact in done.stderr
    assert tomllib.loads(done.stdout)["machine"]["trials"] == [800, 500]


@pytest.mark.parametrize(
    "text", ["page,visitors,orders / A,1000,20 / B,1000,26", "page,mean,sd / A,300,40 / B,310,40"]
)
def test_every_policy_entered_for_a_sheet_does_far_better_than_chance(text):
    scenario = read(text).scenario
    chance, *entered = results(
        replace(scenario, entries=(Entry(POLICIES["random"]), *scenario.entries), runs=64, seed=1)
    )
    assert max(each.regret.mean for each in entered) < 0.6 * chance.regret.mean


def test_a_sheet_of_very_low_rates_can_be_played():
    match = Match(playable(read("page,visitors,orders / A,100000,50 / B,100000,60").scenario))
    assert (match.turns, match.scenario.batch) == (50, 10_000)


def zipped(path, name, content):
    with zipfile.ZipFile(path, "w") as book:
        book.writestr(name, content)
    return path.read_bytes()


@pytest.mark.parametrize("kind", ["xlsx", "xlsb", "ods", "xls"])
def test_a_stray_cell_is_named_before_it_costs_memory(tmp_path, kind):
    def book(rows, filled=True):
        if kind == "xls":
            return b"\xd0\xcf\x11\xe0" + struct.pack("<HHIIHHH", 0x200, 14, 0, rows, 0, 100, 0)
        value = "<v>1</v>" * filled
        name, content = {
            "xlsx": ("xl/worksheets/a.xml", f'<row r="{rows}"><c r="CV{rows}">{value}</c></row>'),
            "xlsb": ("xl/worksheets/a.bin", b"\x94\x01\x10" + struct.pack("<4I", 0, rows - 1, 0, 99)),
            "ods": (
                "content.xml",
                f'<t:table xmlns:t="t"><t:table-row t:number-rows-repeated="{rows}">'
                f'<t:cell t:number-columns-repeated="100">{value}</t:cell></t:table-row></t:table>',
            ),
        }[kind]
        return zipped(tmp_path / "book", name, content)

    with pytest.raises(InputError, match=r"row 60,000 and across to column CV"):
        list(refuse_sprawl(book(60_000)))
    list(refuse_sprawl(book(600)))
    if kind in ("xlsx", "ods"):  # a cell that only has a format costs nothing
        list(refuse_sprawl(book(60_000, filled=False)))
