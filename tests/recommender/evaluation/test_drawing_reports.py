import io
import sys
from xml.etree import ElementTree

import pytest

from recommender.evaluation.report.bars import bar_chart
from recommender.evaluation.report.outline import Plot, Report, Section, Table, cell
from recommender.evaluation.report.plots import draw
from recommender.evaluation.report.terminal import print_report

NAMES = ["七人の侍", "Сталкер", "وجدة"]


def printed(name, encoding, monkeypatch):
    output = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    monkeypatch.setattr(sys, "stdout", output)
    table = Table(["Name", name], [(name, [cell(0.125)]), ("none", [cell(None)])])
    print_report(Report(name, name, name, [Section(name, name, table)]))
    return output.buffer.getvalue().decode(encoding)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "utf-8"])
def test_a_report_prints_in_any_encoding(encoding, monkeypatch):
    shown = printed(NAMES[0], encoding, monkeypatch)
    assert "0.125" in shown
    assert (NAMES[0] in shown) == (encoding == "utf-8")


def test_a_name_cannot_steer_the_terminal(monkeypatch):
    assert "\x1b[2J" not in printed("a\x1b[2Jb", "utf-8", monkeypatch)


@pytest.mark.filterwarnings("error::UserWarning")
def test_plots_keep_names_in_any_script_as_text():
    curves = Plot("Curves", "Answers", {name: {0: 1.0, 1: 2.0} for name in NAMES})
    for plot in (curves, bar_chart("Bars", [(name, 1) for name in NAMES], "People")):
        assert set(NAMES) <= set(ElementTree.fromstring(draw(plot)).itertext())


def test_bars_of_nothing_get_whole_ticks_from_zero():
    drawn = ElementTree.fromstring(draw(bar_chart("Bars", [("a", 0), ("b", 0)], "People")))
    texts = {each.text for each in drawn.iterfind(".//{*}text")}
    assert texts == {"Bars", "People", "a", "b", "0", "1"}
