"""What the functions return. Their data are dicts of numpy columns, which `pandas.DataFrame` takes as they are."""

from html import escape

from engine.arrays import Columns
from engine.many_runs import comparison, study
from engine.many_runs.columns import from_rows, run_columns, stacked, table_columns
from engine.readable import Readable
from engine.report import html_table
from engine.typeset import latex_of, markdown_of, plain_text_of


class Shown:
    """It prints as a table, and shows as one in Jupyter."""

    def __init__(self, heading: str, table: Readable) -> None:
        self._heading, self._table = heading, table

    def latex(self) -> str:
        return latex_of(self._table)

    def markdown(self) -> str:
        return markdown_of(self._table)

    def __repr__(self) -> str:
        return f"{self._heading}\n\n{plain_text_of(self._table)}".strip()

    def _repr_html_(self) -> str:
        return "".join(f"<p>{escape(line)}</p>" for line in self._heading.splitlines()) + html_table(
            self._table
        )


class Study(Shown):
    def __init__(self, findings: comparison.Comparison | study.Study) -> None:
        super().__init__(findings.heading(), findings.readable_table())
        self._findings = findings
        self.seed: int = findings.scenario.seed

    def table(self) -> Columns:
        """A row for each policy, at each value in a study: its means, their standard errors and its parameters."""
        return table_columns(self._findings)

    def runs(self) -> Columns:
        """A row for each run of each row of the table."""
        return stacked(run_columns(self._findings))


class Comparison(Study):
    def curves(self) -> Columns:
        """A row for each policy at a few hundred pulls: regret, reward and the share of best pulls."""
        assert isinstance(self._findings, comparison.Comparison)
        return from_rows(self._findings.curve_rows())


class Feedback(Shown):
    def __init__(self, heading: str, table: Readable, status: str, bad_run: str) -> None:
        super().__init__(heading, table)
        self.status = status
        """"ok", "error" or "timeout"."""
        self.bad_run = bad_run
        """The text of a saved run, to open in the window."""
