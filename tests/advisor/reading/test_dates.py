from datetime import date

import pandas as pd
import pytest

from helpers import diagnose
from ml_course.advisor.clean.prepare import prepare

MONTHS = pd.date_range("2021", periods=48, freq="MS")
YEAR = date.today().year


@pytest.mark.parametrize("form", ["%y-%m-%d", "%y/%m/%d", "%y.%m.%d"])
@pytest.mark.parametrize(
    "dates",
    [
        MONTHS,
        MONTHS[[0, 1, -1]],
        pd.date_range("2021-03", periods=400),
        pd.date_range("2001", "2024", freq="10D"),
    ],
    ids=len,
)
def test_a_short_year_in_front_is_never_taken_for_the_day(column, dates, form):
    cells = dates.strftime(form)
    with pytest.raises(ValueError, match=r"line 2.*year first.*`yearfirst`.*`dayfirst`"):
        column(cells)
    assert column(cells, yearfirst=True).tolist() == dates.tolist()
    assert column(cells, dayfirst=True)[0].day == dates[0].year - 2000


@pytest.mark.parametrize("form", ["%d-%m-%y", "%m/%d/%y", "%d.%m.%y", "%d %b %y", "%b %d, %y"])
def test_a_short_year_at_the_end_needs_no_option(column, form):
    for dates in pd.date_range("2021-03", periods=400), MONTHS + pd.offsets.MonthEnd():
        assert column(dates.strftime(form)).tolist() == dates.tolist()


def test_dates_that_contradict_the_option_are_reported(sample):
    table = sample.assign(sold=["3/25/21", "3/26/21"] * 30)
    [finding] = diagnose(table, "y", dayfirst=True).findings
    assert "'3/25/21' is not a date" in finding.message


@pytest.mark.parametrize("form", ["3/25/{:02}", "25-Mar-{:02}"])
@pytest.mark.parametrize(
    "years",
    [[-62, -39], [-62, -3], [1, 2], range(-3, 28), range(-97, -20)],
    ids=["births", "old and new", "due soon", "mortgages", "a long life"],
)
def test_short_years_get_the_century_that_keeps_them_together(column, years, form):
    cells = [form.format((YEAR + k) % 100) for k in years]
    assert column(cells, dayfirst=False).dt.year.tolist() == [YEAR + k for k in years]


def test_65_beside_88_is_1965(column):
    assert column(["3/25/65", "1/2/88"]).astype(str).tolist() == ["1965-03-25", "1988-01-02"]


@pytest.mark.parametrize(
    "clock",
    [" 10:00 UTC+02:00", " 10:00 GMT+0200", " 10:00 GMT+2", " 3:00 UTC-05:00", "T10:00:00+02:00"],
)
def test_zones_become_utc(column, clock):
    assert (
        column([f"2024-01-15{clock}", "2024-01-15T08:00Z"]).astype(str).tolist()
        == ["2024-01-15 08:00:00"] * 2
    )


@pytest.mark.parametrize("form", ["%m/%Y", "%Y-%m", "%b %Y"])
def test_months_are_dates(column, form):
    assert column(MONTHS.strftime(form)).tolist() == MONTHS.tolist()


@pytest.mark.parametrize(
    ("name", "start"), [("date", 45_000), ("SaleDate", 20240101), ("created_at", 1_700_000_000)]
)
def test_dates_written_as_numbers_are_pointed_out(sample, name, start):
    table = sample.assign(**{name: start + sample.index // 2})
    [finding] = diagnose(table, "y").findings
    assert (finding.columns, "may be dates" in finding.message) == ([name], True)
    assert [each.kind for each in diagnose(table, "y", time=name).findings] == ["time"]
    assert diagnose(table.rename(columns={name: "income"}), "y").findings == []


def test_the_options_that_a_dataframe_is_told_of_work_on_it(sample):
    for cells, options, value in [
        (["01/02/2024", "03/04/2024"], {"dayfirst": True}, pd.Timestamp("2024-02-01")),
        (["21-01-01", "22-01-01"], {"yearfirst": True}, pd.Timestamp("2021-01-01")),
        (["1,234", "2,345"], {"decimal": ","}, 1.234),
        (["1,234", "2,345"], {"text": "b"}, "1,234"),
    ]:
        table = sample.assign(b=cells * 30)
        with pytest.raises(ValueError, match=f"row 0, column 'b'.*`{next(iter(options))}`"):
            diagnose(table, "y")
        assert prepare(table, "y", time=False, **options).features.b[0] == value
        assert diagnose(table, "y", **options).rows == 60
