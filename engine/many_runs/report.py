"""The report of a comparison or a study. It promises the same figures only where it can keep that promise."""

from engine.many_runs.comparison import Comparison
from engine.many_runs.study import Study
from engine.report import Appendix, Pictures, page_of
from engine.scenarios.bundled import title_of
from engine.scenarios.file import toml_of
from engine.text import Joined, Text, _, listed


def report_of(findings: Comparison | Study, pictures: Pictures = ()) -> str:
    scenario = findings.scenario
    if findings.complete:
        advice = Text("Save this as a .toml file and open it in Compare to get the same figures.")
    else:
        advice = Text(
            "This work was stopped early. To finish it, save this as a .toml file and open it in Compare. "
            "The figures and their order may then change."
        )
    own = listed(dict.fromkeys(entry.policy.id for entry in scenario.entries if entry.policy.origin))
    needs = Text("First load the same policy files, which are not in this report: {ids}.", ids=own)
    appendix = Appendix(
        _("Scenario"), str(Joined(advice, needs if own else "")), toml_of(scenario.as_table())
    )
    return page_of(str(title_of(scenario)), findings.heading(), findings.readable_table(), pictures, appendix)
