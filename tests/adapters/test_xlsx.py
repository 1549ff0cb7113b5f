import openpyxl
import pytest

from corpora_adapters import CorpusError


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    for row in (["Study"], [], [None, "Dialogue", "Speaker", "Text", "DA"], [None, 1, "A", "hi", 2]):
        book.active.append(row)
    book.active.append([None, None, None, 42, "#N/A"])
    return book


@pytest.fixture
def saved(book, tmp_path):
    def saved():
        book.save(tmp_path / "a.xlsx")
        return tmp_path / "a.xlsx"

    return saved


def test_titles_numbers_errors_and_merged_cells(book, saved, rows):
    book.active.merge_cells("C4:C5")
    found = rows(saved(), fields="line dialogue speaker text act")
    assert found == [(4, "1", "A", "hi", "2"), (5, "1", "A", "42", "#N/A")]


def test_every_visible_sheet_with_a_header(book, saved, rows, notes):
    book.create_sheet("Notes", 0).append(["Transcript"])
    book.copy_worksheet(book["Sheet"]).title = "More"
    book.copy_worksheet(book["Sheet"]).sheet_state = "hidden"
    dialogues = rows(saved(), fields="dialogue")
    assert (len(dialogues), len(set(dialogues))) == (4, 2)
    assert '"Notes", "Sheet Copy"' in notes[0]


def test_a_workbook_in_an_archive(saved, save, rows):
    assert rows(save("a.zip", {"inner.xlsx": saved().read_bytes()}), fields="text") == ["hi", "42"]


def test_a_stray_far_cell_is_refused(book, saved, rows):
    book.active["XFD1048576"] = 1
    with pytest.raises(CorpusError, match="stray cells"):
        rows(saved())


@pytest.mark.parametrize("content", ["text,act\n", {"xl/workbook.xml": "<"}])
def test_broken_workbooks(save, rows, content):
    with pytest.raises(CorpusError, match=r"save it again as \.xlsx"):
        rows(save("a.xlsx", content))


@pytest.mark.parametrize(("title", "header"), [("Codebook", ["Code", "Text"]), ("Erklärung", ["Code", "Name", "Text"])])
def test_a_codebook_is_not_data(tmp_path, rows, title, header):
    book = openpyxl.Workbook()
    sheets = {title: [header, ["a", "b", "c"][: len(header)]], "One": [["id", "text"], [1, "hi"], [2, "ho"]]}
    sheets["Two"] = [["id", "text"], [3, "so"]]
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for row in cells:
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert rows(tmp_path / "a.xlsx", fields="dialogue text") == [("One", "hi"), ("One", "ho"), ("Two", "so")]
