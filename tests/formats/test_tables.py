import gzip

import pandas as pd
import pytest

import predib
from predib.formats import text
from predib.formats.table import Table

CLEAN = "frame,x,name\n0,1.5,é\n1,-2.25,NA\n2,1000,007\n3,,é\n"
TABS = CLEAN.replace(",", "\t")
FORMS = {
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "and a point for thousands": CLEAN.replace(",", ";").replace(".", ",").replace("1000", "1.000"),
    "tabs": TABS,
    "tabs and decimal commas": TABS.replace(".", ","),
    "other headers": CLEAN.replace("frame,x,name", " FRAME , X ,Name"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "a title": "Mouse 3, day 2\n\n" + CLEAN,
    "a padded title": "Mouse 3,,\n,,\n" + CLEAN,
    "comments": "# made by hand, on a Monday\n" + CLEAN.replace("\n2,", "\n# pause\n2,"),
    "empty rows": CLEAN.replace("\n1,", "\n\n,,\n1,") + ",,\n\n",
    "a trailing separator": CLEAN.replace("\n", ",\n"),
    "units": CLEAN.replace("name\n", "name\n(count),(mm),\n"),
    "a separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "plain units": CLEAN.replace("name\n", "name\n-,mm,-\n"),
    "thousands with a comma": CLEAN.replace("1000", '"1,000.0"'),
    "thousands with a space": CLEAN.replace("1000", "1\xa0000"),
    "a separate accent": CLEAN.replace("é", "e\u0301", 1),
    "a true minus": CLEAN.replace("-", "−"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": TABS.encode("utf-16"),
}


def read(path):
    table = Table(path)
    frame = table.read([table.find("frame"), table.find("x")], [table.find("name")])
    return frame.astype(object).where(frame.notna(), "-").values.tolist()


EXPECTED = [[0, 1.5, "é"], [1, -2.25, "NA"], [2, 1000, "007"], [3, "-", "é"]]


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it(tmp_path, form):
    content = FORMS[form] if isinstance(FORMS[form], bytes) else FORMS[form].encode()
    (tmp_path / "a.csv").write_bytes(content)
    assert read(tmp_path / "a.csv") == EXPECTED
    assert (tmp_path / "a.csv").read_bytes() == content


def test_gzip_and_workbooks(tmp_path):
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(CLEAN.encode()))
    frame = (
        pd.DataFrame(EXPECTED, columns=["frame", "x", "name"])
        .astype(object)
        .where(lambda f: f != "-")
    )
    frame.to_excel(tmp_path / "a.xlsx", index=False, startrow=2)
    assert read(tmp_path / "a.csv.gz") == read(tmp_path / "a.xlsx") == EXPECTED
    with pd.ExcelWriter(tmp_path / "two.xlsx") as book:
        for name in "ab":
            frame.to_excel(book, sheet_name=name)
    with pytest.raises(ValueError, match=r"`sheet`, one of \['a', 'b'\]"):
        Table(tmp_path / "two.xlsx")


@pytest.mark.parametrize(
    "content, columns, values",
    [
        ("1.5\n2.5\n\n", ["1"], [1.5, 2.5]),
        ("# gain: 3\n0  1.5\n50  2.5\n", ["1", "2"], [1.5, 2.5]),
        ("# t x\n0 1.5\n1 2.5\n", ["t", "x"], [1.5, 2.5]),
        ("# gain: 3\n1.5\n2.5\n", ["1"], [1.5, 2.5]),
        ("A title\nx\n1,5\n2,5\n", ["x"], [1.5, 2.5]),
        ('"a" "b"\n"1" 7 5\n"2" 7 6\n', ["", "a", "b"], [5, 6]),
        ("a;b\nx;2 032\ny;5\nz;6\n", ["a", "b"], [2032, 5, 6]),
        ("a,b\n1,5\n2,6\n", ["a", "b"], [5, 6]),
        ("t\n1970-01-01 00:00:01.5\n1970-01-01T00:01:00\n", ["t"], [1.5, 60]),
    ],
)
def test_narrow_and_headless_files(tmp_path, content, columns, values):
    (tmp_path / "a.txt").write_text(content)
    table = Table(tmp_path / "a.txt")
    assert table.columns == columns
    assert table.read(columns[-1:]).iloc[:, 0].tolist() == values


@pytest.mark.parametrize(
    "content, message",
    [
        ("", "a.csv: it holds no rows"),
        ("t,x\n\n0,1\n1,oops\n2,3\n", "a.csv, line 4, column 'x': 'oops' is not a number"),
        ('t,x\n0,"1,234"\n1,"2,500"\n', "line 2, column 'x'.*thousands or decimals"),
        ("t,x\n0,1.5\n1,1.5\n2,1,5\n3,1.5\n4,1.5\n5,1.5\n", "line 4: more fields than the header"),
        ("t,x\n0,1,5\n1,1,5\n2,1,5\n", "more fields than the header"),
        ("1,5\n2,5\n", "could be one number or two; add a header"),
        ("x,X\n1.5,2\n", None),
        ("x,x\n1.5,2\n", "2 columns are named 'x'"),
    ],
)
def test_what_is_ambiguous_is_named(tmp_path, content, message):
    (tmp_path / "a.csv").write_text(content)

    def load():
        table = Table(tmp_path / "a.csv")
        return table.read([table.find("x")]).x.tolist()

    if message is None:
        assert load() == [1.5]
    else:
        with pytest.raises(ValueError, match=message):
            load()


def test_rows_of_labels_are_not_taken_for_headers(tmp_path):
    (tmp_path / "a.csv").write_text("cell type,brain region\na,b\nb,a\na,a\nb,b\na,b\n7,1\n")
    assert len(Table(tmp_path / "a.csv").read(labels=["cell type", "brain region"])) == 6


def test_long_cells_of_several_lines(tmp_path):
    texts = [f'He said; "no {n}"\nand left\n\n' * 9_000 for n in range(3)]
    pd.DataFrame({"text": texts, "group": [*"aba"]}).to_csv(tmp_path / "a.csv", index=False)
    frame = Table(tmp_path / "a.csv").read(labels=["text", "group"])
    assert [text.split() for text in frame.text] == [text.split() for text in texts]


def test_a_file_past_the_limit_is_refused_even_when_packed(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "MAX_BYTES", 1000)
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(b"1\n" * 10_000))
    with pytest.raises(predib.TooLargeError, match=r"unpacked size of a\.csv\.gz"):
        Table(tmp_path / "a.csv.gz")
