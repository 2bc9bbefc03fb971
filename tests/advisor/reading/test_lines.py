"""Every line becomes a row or is named, and ordinary layouts have a way in."""

import re

import pytest

from helpers import diagnose
from ml_course.cli import main

GRADES = "grade,year,y / Good,2011,5 / Average,2011,9 / Poor,2012,4 / Good,2013,7"


@pytest.mark.parametrize(
    ("text", "lines", "cause"),
    [
        ('n,note,y / 1,"big,10 / 2,ok,20 / 3,"new,30 / 4,ok,45', [2, 4], "opens a quote"),
        ('n,note,y / 1,"big,10 / 2,ok,20 / 3,new",30 / 4,ok,45', [2], "opens a quote"),
        ('n,note,y / 1,",10 / 2,",20 / 3,ok,30', [2, 3], "opens a quote"),
        ('n,note,y / 1,"big, / 2,ok,20 / 3,12",30', [2], "opens a quote"),
        ('name,city / Ann,Leeds / Bob,"York / Eve,Hull / Tom,Bath"', [3], "opens a quote"),
        ('name,n,y / a,1,2 / b,2,3 / "Rio de Janeiro, 3, 4', [4], "opens a quote"),
        ("name,n,y / a,1,2 / # b,2 / c,3,4", [3], "fewer cells"),
        (f"{GRADES} / Mean,2011.75,6.25 / Range,2,5 / N,4,4", [6, 7, 8], "totals"),
        ("k,a,b / p,10,1.5 / q,13,2.5 / r,15,2.2 / Average,13,2.1", [5], "totals.*`text`"),
        ('k,note,y / a,"big, red,10 / b,ok,20 / c,12",30', [2], "opens a quote"),
        ("k,a,b / Total,9,15 / p,1,2 / q,3,6 / r,5,7", [2], "totals"),
        ('n,y,note / 1,10,ok / 2,20,"cut o', [3], "opens a quote"),
        ('n,a,b / 1,x,y / 2,"x,"Ames, IA" / 3,x,y', [3], "opens a quote"),
        ("a,b,c,y / 1,20,300,4 / 2,310,5 / 3,22,320,6", [3], "fewer cells"),
        ("a,b,y,, / 1,20,4,, / 2,5,, / 3,22,6,,", [3], "fewer cells"),
        ("id,y / 1,45,000 / 2,52,500", [2, 3], "more cells"),
        ("a,b,y / 1,20,4 / 2,1,200, / 3,22,6", [3], "more cells"),
        ('a,b,y / 1,"two / lines",4 /  / 2,5 / 3,ok,6 / 4,o,k,7 / 5,ok,8', [5, 7], "cells"),
        ("a,b,y / 1,20,4 / 2,21,5 / 3; big old house; 6", [4], "fewer cells"),
        ("a,b / " + "1,2 / " * 500 + "1,2,3 / 1,2", [502], "more cells"),
        (f"{GRADES} / Mean,2011.75,6.25 / StdDev,0.96,2.22", [6, 7], "totals"),
        (f"{GRADES} / Min,2011,4 / Max,2013,9", [6, 7], "totals"),
        ("grade,y / Good,5 / Poor,4 / Good,7 / Average,5.33", [5], "totals"),
        ("id,y / 1,5 / 2,4 / 3,7 / Mean,5.33", [5], "totals"),
        ("k,y / a,5 / b,4 / North Total,9 / c,3 / d,8 / South Total,11 / e,1", [4, 7], "totals"),
    ],
    ids=range(25),
)
def test_broken_lines_are_named_by_their_place_in_the_file(read, text, lines, cause):
    with pytest.raises(ValueError, match=cause) as error:
        read(text)
    assert list(map(int, re.findall(r"line (\d+)", str(error.value)))) == lines


@pytest.mark.parametrize(
    "text",
    [
        GRADES,
        f"{GRADES} / Average,2012,3",
        "grade,year,y / Good,2011,5 / Poor,2011,4 / Average,2011,9",
        "film,y / Alien,5 / Heat,4 / Total Recall,7",
        "firm,y / Shell,5 / Total,4 / Eni,7",
        'n,y,address / 1,5,"2 Main St\nAmes, IA, 50010" / 2,4,"3 Oak St\nAmes, IA, 50011"',
        "state,y / CA,10 / NY,20 / TX,30 / SD,20",
        "name,y / Ann,10 / Bob,20 / Max,15 / Min,30",
        "x,y / +,- / -,- / +,+",
        'title,y / "Big" sale,1 / ok,2',
        'y,text / pos,"Hello\nthere, you" / neg,bye',
        'n,a,y / 1 , "x, y" , 5 / 2 , "z" , 4',
        'n,size,y / 1,12",5 / 2,14",4 / 3,big,7',
        f'n,shape,y / 1,"{"1 2," * 50_000}",5 / 2,dot,4',
    ],
    ids=range(14),
)
def test_rows_that_only_look_odd_are_read(read, text):
    assert len(read(text).y.dropna()) == text.count(" / ")


def test_a_last_row_with_one_cell_is_no_note(read):
    rows = "review,y / good film,1 / bad film,0 / I did not like it,"
    assert len(read(rows)) == len(read(f"{rows} / , / Written by our own readers,")) == 3


def test_a_label_in_a_text_column_is_no_total(read):
    assert len(read("firm,y / Shell,5 / Eni,7 / Total,4", text="firm")) == 3


def test_diagnose_leaves_out_a_few_broken_lines_and_names_them(save, sample):
    lines = sample.to_csv(index=False).splitlines()
    slips = [*lines[:5], "1.5", *lines[5:9], '"2,3', *lines[9:], "Mean,0.1"]
    report = diagnose(save("\n".join(slips)), "y")
    [finding] = report.findings
    assert re.findall(r"line (\d+)", finding.message) == ["6", "11", "64"]
    assert report.validation == diagnose(sample, "y").validation
    with pytest.raises(ValueError, match="line 62 has more cells"):
        diagnose(save("\n".join([*lines, *["1,2,3"] * 20])), "y")


def test_a_dataframe_loses_its_row_of_totals_too(sample):
    table = sample + 10
    table.loc[60] = table.sum()
    report = diagnose(table, "y")
    assert (report.rows, "row 60 looks like" in report.findings[0].message) == (60, True)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("country,2019,2020 / A,1.5,1.7", ["country", "2019", "2020"]),
        ("country,2019 / A,1500 / B,2600", ["country", "2019"]),
        ("2019,2020 / 1.5,1.7 / 1.6,1.8", ["2019", "2020"]),
        ("state,1/22/20,1/23/20 / A,0,4 / B,3,5", ["state", "1/22/20", "1/23/20"]),
        ("400,402,404,y / 1.5,1.7,1.2,3 / 1.6,1.8,1.1,4", ["400", "402", "404", "y"]),
        ("0,1,2 / 5,6,7 / 0,1,9", ["0", "1", "2"]),
        ("area,rooms,,price / 50,2,a,100 / 60,3,b,120", ["area", "rooms", "column 3", "price"]),
        ("area,,price / 50,2,100 / 60,3,120", ["area", "column 2", "price"]),
        ("cap,,kind / x,s,p / x,s,e / b,s,p", ["cap", "column 2", "kind"]),
        (",price / 0,100 / 1,120", ["column 1", "price"]),
        ('"area","price" / "1",50,100 / "2",60,120', ["column 1", "area", "price"]),
        ('"area" "price" / "a b" 50 100 / "c" 60 120', ["column 1", "area", "price"]),
        ("id,,,y / a,b,c,d / e,f,g,h", ["id", "column 2", "column 3", "y"]),
        ('"hue","size" / "Ann","red","big" / "Bob","tan","wee"', ["column 1", "hue", "size"]),
        ('n,"note,y / a,b,c / d,e,f', ["n", '"note', "y"]),
        ("n,tags,y / 1,a|b,5 / 2,c|d,6", ["n", "tags", "y"]),
        ('"living\narea",y / 50,100 / 60,120', ["living area", "y"]),
    ],
    ids=range(17),
)
def test_the_header_is_found(read, text, names):
    table = read(text)
    assert (list(table), len(table)) == (names, text.count(" / "))
    assert table.notna().all(axis=None)


def test_the_report_names_a_header_that_is_one_name_short(save, sample):
    report = diagnose(save(sample.to_csv(index_label=False)), "y")
    assert [(f.kind, f.columns) for f in report.findings][:1] == [("short_header", ["column 1"])]
    assert report.validation == diagnose(sample, "y").validation


@pytest.mark.parametrize(
    "text",
    [
        "1,2,3 / 4,5,6 / 7,8,9",
        "1950,250 / 1200,180 / 900,150",
        "2000,cat / 3500,dog / 4200,cow",
        "p,x,s / e,x,s / p,b,y / e,b,s",
        "A/5 21171,7.25 / 113803,53.1 / PC 17599,71.3 / 373450,8.05",
        "?,2.5,b / 4,3.5,a / 5,1.5,c",
    ],
)
def test_a_file_with_no_header_is_told_how_to_say_so(read, text):
    with pytest.raises(ValueError, match=r"line 1 .*header=False \(--no-header\).*header=True"):
        read(text)
    for title in "", "Sales /  / ":
        table = read(title + text, header=False)
        assert (list(table)[:2], len(table)) == (["column 1", "column 2"], text.count(" / ") + 1)
    assert list(read(text, header=True)) == text.split(" / ")[0].split(",")


def test_the_command_takes_the_options_that_messages_name(save, sample, capsys):
    rows = sample.assign(
        zip=["01", "1", "дом"] * 20, day=[f"{21 + k % 3}-01-01" for k in range(60)]
    )
    path = save(rows.to_csv(index=False, header=False), "cp1251")
    command = ["diagnose", str(path), "--target", "column 2"]
    for option in "--no-header", "--yearfirst":
        assert main(command) == 2
        assert option in capsys.readouterr().err
        command.append(option)
    assert main([*command, "--encoding", "cp1251"]) == 0
    assert "'дом' is not a number" in capsys.readouterr().out
    assert main([*command, "--text", "column 3"]) == 0
    assert "is not a number" not in capsys.readouterr().out
