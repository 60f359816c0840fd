import tomllib
import zipfile
from contextlib import suppress
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import leverlab

from engine.cli.machine import outcome_of
from engine.sheets.importing import importing
from engine.sheets.roles import Choices, Role
from engine.text import InputError


def machine_of(source, tab="", **choices):
    found = outcome_of(importing(source, Choices(tab, **choices)))
    if found.refusal:
        answers = " ".join(words for words, _more in getattr(found.refusal, "answers", ()))
        raise InputError(f"{found.refusal} {answers}")
    return found.scenario.machine


def workbook(path, merged="Z1:Z2", **tabs):
    def cell(name, value):
        if isinstance(value, str):
            kind = 't="e"><v>{}</v>' if value.startswith("#") else 't="inlineStr"><is><t>{}</t></is>'
            return f'<c r="{name}" {kind.format(escape(value))}</c>'
        return f'<c r="{name}" t="{"b" if isinstance(value, bool) else "n"}"><v>{+value}</v></c>'

    with zipfile.ZipFile(path, "w") as book:
        sheets = "".join(f'<sheet name="{tab}" r:id="{tab}"/>' for tab in tabs)
        links = "".join(
            f'<Relationship Id="{tab}" Type="a/worksheet" Target="worksheets/{tab}.xml"/>' for tab in tabs
        )
        book.writestr(
            "_rels/.rels",
            '<Relationships><Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>',
        )
        book.writestr("xl/workbook.xml", f'<workbook xmlns:r="r"><sheets>{sheets}</sheets></workbook>')
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        for tab, cells in tabs.items():
            data = "".join(f"<row>{cell(name, value)}</row>" for name, value in cells.items())
            book.writestr(
                f"xl/worksheets/{tab}.xml",
                f"<worksheet><sheetData>{data}</sheetData><mergeCells><mergeCell ref='{merged}'/></mergeCells></worksheet>",
            )
    return path


@pytest.mark.parametrize(
    "text",
    [
        "name,rate\nOld,0.25\nNew,0.5",
        "Old,0.25\nNew,.5\n",
        "Old;0,25\r\nNew;0,5\r\n",
        "Old 25%\nNew 50%",
        "sep=;\nSeite;Quote\nOld;25,0 %\nNew;50 %",
        "Page,CTR (%)\nOld,25\nNew,50",
        "Page,CTR\n,(%)\nOld,25\nNew,50",
        "| Name | Rate |\n|---|---|\n| Old | 25% |\n| New | 50% |",
        "```csv\nname,p\nOld,0.25\nNew,0.5\n```",
        'My test, in May\nAccount,1234\n\nVARIANT,Visitors,Orders\nOld,"2,000",500\n\nNew,40,20\nTotal,"2,040",520\nSource: the shop',
        "arm;n;wins\nOld;2.000;500\nNew;1 000;500",
        "arm\twin\tloss\nOld\t1\t3\nNew\t2\t2",
        "方案,成功,失败\nOld,１,３\nNew,2,2\n合计,3,5",
        "arm,trials,failures\nOld,4,3\nNew,4,2",
        "group,patients,improved\nOld,4,1\nNew,4,2",
        "arm,users,clicks,CTR\nOld,4,1,0.3\nNew,4,2,0.5\nAverage,4,1.5,0.4",
        "day,arm,views,clicks\nMon,Old,1,1\nMon,New,4,2\nMon total,,3,2\nday,arm,views,clicks\nTue,OLD ,3,0\nTotal,Old,4,1",
        "date,arm,users,rate\n1/5/2025,Old,10,100%\n1/5/2025,New,5,50%\n2/5/2025,Old,30,0%",
        "arm,converted\nOld,yes\nNew,TRUE\nOld,No\nOld,0\nOld,false\nNew,否\nNew,n/a",
        "user_id,country,group,success\n7,DE,Old,1\n8,FR,New,1\n9,DE,Old,0\n10,DE,Old,0\n11,FR,Old,0\n12,FR,New,0",
        "trial,arm,reward\n1,Old,1\n2,New,1\n3,Old,0\n4,Old,0\n5,Old,0\n6,New,0",
        "arm,page views,converted\nOld,3,yes\nNew,9,yes\nOld,2,no\nOld,2,no\nOld,5,no\nNew,1,no",
        "x,y\nOld,0.25\nNew,0.5",
        "arm,views,clicks\nOld,4,1\nNew,4,2\n,8,3",
        "Old,New\n1,1\n0,0\n0,\n0,\n\nCounted by Ann in May",
        "Old,n\nNew,y\nOld,y\nOld,n\nOld,n\nNew,n",
        "Old,loss\nNew,win\nOld,win\nOld,loss\nOld,loss\nNew,loss",
        "Old,New\n1,1\n0,0\n0,\n0,",
        "Day,Old,New,Total\nMon,1,1,2\nTue,0,0,0\nWed,0,,0\nThu,0,,0\nTotal,1,1,2",
        ",Old,New\n0,1,1\n1,0,0\n2,0,\n3,0,",
    ],
)
def test_rates_counts_and_observations_as_people_write_them(text):
    machine = machine_of(text)
    assert (machine.win_lose, machine.names, machine.means) == (True, ("Old", "New"), (0.25, 0.5))


@pytest.mark.parametrize(
    "text",
    [
        "name,mean,sd\nA,-1.5,1\nB,2000,2",
        "A,-1.5,1\nB,2000,2",
        "名称;标准差;平均值\nA;1;−1,5\nB;2;2.000",
        'Shop,Average spend,Std. dev.,n\nA,($1.50),$1,9\nB,"$2,000",$2,9',
        "arm,session duration\nA,-2.5 ms\nA,-1.5 ms\nA,-0.5 ms\nB,1998 ms\nB,2000 ms\nB,2002 ms",
        "A\tB\n-2,5\t1998\n-1,5\t2000\n-0,5\t2002",
    ],
)
def test_amounts_make_a_gaussian_machine(text):
    machine = machine_of(text)
    assert (machine.names, machine.means, machine.sd) == (("A", "B"), (-1.5, 2000), (1, 2))


@pytest.mark.parametrize(
    "names",
    [
        ("=2*3", "<i>x</i>", "012"),
        ("1", "2", "3"),
        ("Good", "Average", "Poor"),
        ("Yes", "No", "None"),
        ("5 mg", "10 mg", "20 mg"),
    ],
)
def test_names_stay_as_they_were_written(names):
    assert machine_of("Variant,Rate\n" + "".join(f"{name},0.5\n" for name in names)).names == names


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no rows"),
        ("name,rate\nA,0.5", "2 to 1,000"),
        pytest.param("name,rate\n" + "".join(f"L{n},0.5\n" for n in range(1001)), "1,000", id="1001"),
        pytest.param(
            "name,rate\n" + "".join(f"L{n},0.5\n" for n in range(5000)), "limit of 1,000", id="5000"
        ),
        ("name,rate\nA,0.5\nB,12", "B3"),
        ("name,rate\nA,50%\nB,0.5", "B3"),
        ("name,rate\nA,0.5\nB,0.2\nC,", "B4"),
        ("name,rate\nA,0.5\nB,0.2\na,0.1", "A4"),
        ("name,rate\nA,0.5\n,0.2\nB,0.1", "A3"),
        ("name,rate %\nA,0.5\nB,0.2", "B1"),
        ("A,#DIV/0!\nB,0.2\nC,0.1", "B1"),
        ("A,\nB,0.2\nC,0.1", "B1"),
        ('name,rate\nA,0.5\nB,0.2\n"C,0.1\nD,0.3', "row 4"),
        ("arm,views,clicks\nA,10,2\nB,10,11", "C3"),
        ("arm,views,clicks\nA,10,2\nB,0,0", "B3"),
        ("arm,views,clicks\nA,10,2.5\nB,10,1", "C2"),
        ("arm,views,clicks\nA,2,000,120\nB,10,1", "D2"),
        ("arm,views,clicks\nA,1.2k,120\nB,10,1", "B2"),
        ("arm,views,clicks,orders\nA,10,2,1\nB,10,3,1", "C1.*D1"),
        ("A,100,20\nB,200,30", "Trials: B1.*Mean: B1"),
        ("name;mean;sd\nA;1,234;5\nB;2;5", "B2"),
        ("name,mean,sd\nA,1 s,5\nB,900 ms,5", "B3"),
        ("name,mean\nA,250\nB,300", "sd"),
        ("name,n,mean,se\nA,25,10.2,0.4\nB,25,11.5,0.5", "make no machine"),
        ("group,0,1\nA,70,30\nB,85,15", "titles or results"),
        ("arm,metric,value\nA,visitors,90\nA,orders,5\nB,visitors,80\nB,orders,7", "B1.*kinds of figure"),
        ("arm,cumulative visitors,orders\nA,10,1\nB,10,2\nA,20,5\nB,20,3", "B1.*running totals"),
        ("arm,reward\nA,yes\nA,maybe\nB,no\nB,no", "B3"),
        ("colour,size,reward\nRed,S,1\nBlue,L,0\nRed,L,1", "A1.*B1"),
        (
            "arm,page views,converted\nA,3,1\nB,9,1\nA,2,0",
            "Successes: “converted”.*One result a row: “converted”",
        ),
        ("1,0\n2,1\n1,1\n2,1", "A1"),
        ('Date,Views,Clicks\n"Fri, Jun 5",800,61\n"Sat, Jun 6",900,70', "No column names the levers"),
        pytest.param('name,rate\nA,0.5\nB,"' + "x" * 150_000 + '"\nC,0.1', "B3 holds", id="long cell"),
    ],
)
def test_a_refusal_names_the_place(text, words):
    with pytest.raises(InputError, match=words):
        machine_of(text)


def test_choices_settle_each_doubt():
    assert machine_of("arm,views,clicks,orders\nA,10,2,1\nB,10,3,1", reward="CLICKS").means == (0.2, 0.3)
    assert machine_of("A,100,20\nB,200,30", roles={"B": Role.TRIALS}).means == (0.2, 0.15)
    assert machine_of("A,100,20\nB,200,30", roles={"B": Role.MEAN, "3": Role.SD}).sd == (20, 30)
    assert machine_of("1,0\n2,1\n1,1\n2,1", roles={"A": Role.LEVER}).means == (0.5, 1)
    assert machine_of("name;mean;sd\nA;1,234;5\nB;2;5", decimal=",").means == (1.234, 2)
    assert machine_of("10,20\n1,0\n1,1", header_row=1).names == ("10", "20")


def test_lower_is_better_turns_the_order_round():
    assert machine_of("A,0.1\nB,0.3", lower_is_better=True).means == (0.9, 0.7)
    assert machine_of("name,mean,sd\nA,5,1\nB,7,1", lower_is_better=True).means == (-5, -7)


def test_a_long_sheet_is_read_to_its_last_row(tmp_path):
    rows = "id;arm;score\n" + "".join(f"{n};A;{n},5\n" for n in range(30_001)) + "1;Bé;1\n2;Bé;3\n"
    (path := tmp_path / "long.csv").write_text(rows, encoding="utf-8")
    assert (machine_of(path).names, machine_of(path).means) == (("A", "Bé"), (15_000.5, 2))
    with pytest.raises(InputError, match="C30005"):
        machine_of(rows + "3;A;oops")


def test_a_long_column_of_money_reads_like_a_short_one():
    rows = "".join(f'{name},"${n:,.2f}"\n' for name in "AB" for n in range(2001))
    assert machine_of("arm,revenue\n" + rows).means == (1000, 1000)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8-sig", ("新版", "Café")),
        ("utf-16", ("新版", "Café")),
        ("gbk", ("旧版首页", "新版首页")),
        ("cp1252", ("Crème brûlée", "Café")),
        ("cp1251", ("Старая страница", "Новая страница")),
        ("cp932", ("古いボタン", "新しいボタン")),
    ],
)
def test_encodings_that_excel_writes(tmp_path, encoding, names):
    (path := tmp_path / "a.csv").write_text("name,rate\n{},0.1\n{},0.2\n".format(*names), encoding=encoding)
    assert machine_of(path).names == names


def test_workbooks(tmp_path):
    table = {"B3": "Arm", "C3": "Won", "B4": "A", "C4": True, "B5": 2, "C5": False, "B6": "A", "C6": 0}
    machine = machine_of(workbook(tmp_path / "a.xlsx", Cover={"A1": "Notes"}, Data=table))
    assert (machine.names, machine.means) == (("A", "2"), (0.5, 0))
    both = workbook(tmp_path / "b.xlsx", May=table, June=table | {"C6": "#DIV/0!"})
    assert machine_of(both, "may") == machine
    for tab, words in (("", "May.*June"), ("June", "C6"), ("July", "no sheet")):
        with pytest.raises(InputError, match=words):
            machine_of(both, tab)


def test_a_merged_name_belongs_to_each_of_its_rows(tmp_path):
    cells = {"A1": "A", "B1": 1, "B2": 0, "A3": "B", "B3": 1, "A4": "B", "B4": 1}
    assert machine_of(workbook(tmp_path / "a.xlsx", "A1:A2", Data=cells)).means == (0.5, 1)


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(101 << 20)
    with pytest.raises(InputError, match="100 MB"):
        machine_of(path)


def test_the_command_prints_a_scenario_or_names_the_option(tmp_path):
    (path := tmp_path / "May test.csv").write_text("arm,views,clicks,orders\nA,10,2,1\nB,10,3,1")
    refused = leverlab("machine", path)
    assert refused.returncode == 2
    assert "May test.csv" in refused.stderr and "--reward" in refused.stderr
    table = tomllib.loads(leverlab("machine", path, "--lever", "arm", "--reward", "clicks").stdout)
    assert (table["title"], table["machine"]["means"], "seed" in table) == ("May test", [0.2, 0.3], False)


CELLS = st.sampled_from(
    [
        *[
            "A",
            "B",
            "arm",
            "rate",
            "n",
            "wins",
            "losses",
            "mean",
            "sd",
            "reward",
            "date",
            "Total",
            "Average",
            "yes",
            "no",
            "0",
            "1",
            "0.5",
            "1,234",
            "50%",
            "-3",
            "1e999",
            "n/a",
            "%",
            "#",
        ],
        "",
        '"',
        "\0",
    ]
)


@settings(max_examples=400)
@given(
    st.lists(st.lists(CELLS | st.text(max_size=3), max_size=4), max_size=6),
    st.sampled_from(",;\t"),
    st.dictionaries(st.sampled_from("ABC"), st.sampled_from(Role), max_size=3),
    st.sampled_from([None, None, 0, 1, 9]),
)
def test_any_table_gives_a_machine_or_a_refusal(rows, separator, roles, header_row):
    with suppress(InputError):
        assert (
            machine_of("\n".join(map(separator.join, rows)), roles=roles, header_row=header_row).levers >= 2
        )


@given(st.sampled_from([b"", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\xff\xfe"]), st.binary())
def test_any_bytes_give_a_machine_or_a_refusal(tmp_path_factory, start, rest):
    (path := tmp_path_factory.getbasetemp() / "any.csv").write_bytes(start + rest)
    with suppress(InputError):
        assert machine_of(path).levers >= 2
