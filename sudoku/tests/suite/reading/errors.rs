use std::io::{self, Read};

use arcwise_sudoku::{Puzzle, ReadErrorKind, Reader};

use super::{FORMS, numbers, read, rows};
use crate::common::{EASY, EASY_SOLUTION, HARD, put};

#[test]
fn errors_name_the_place_and_the_cause() {
    let grid = rows(EASY, "", "");
    let stray = "unexpected 'q': a cell of a 9x9 grid is 1-9 or a blank";
    let cases = [
        (EASY[..80].to_owned(), "1:1: 80 cells, expected 81".to_owned()),
        (format!("Title\r\n  {EASY}1"), "2:3: 82 cells, expected 81".into()),
        ("1.8".repeat(21), "1:1: 63 cells, expected 64".into()),
        (format!("1A{}", ".".repeat(99)), "1:1: 101 cells, expected 100".into()),
        (EASY[..63].to_owned(), "1:1: 63 cells, expected 81".into()),
        (
            "123456789".repeat(81)[1..].to_owned(),
            "1:1: 728 characters, expected 729 for candidates or 81 for clues".into(),
        ),
        (put(EASY, 40, "q"), format!("1:41: {stray}")),
        (rows(&put(EASY, 13, "q"), " ", " │ ").join("\n"), format!("2:11: {stray}")),
        (format!("id,puzzle\né,\"{}\"", put(EASY, 4, "q")), format!("2:8: {stray}")),
        (format!("[\n \"{}\"]", put(EASY, 4, "q")), format!("2:7: {stray}")),
        (
            format!("<opensudoku>\n<game data='{}'/></opensudoku>", put(EASY, 4, "q")),
            format!("2:17: {stray}"),
        ),
        (grid[..8].join("\n"), "1:1: 8 rows of 9 cells, expected 9 rows".into()),
        (grid.join("\n").replace("6..195...", "6..195.."), "2:1: 8 cells in row 2, expected 9".into()),
        (format!("{} {EASY_SOLUTION}", &EASY[..12]), "1:1: 12 cells, expected 81".into()),
        (numbers(EASY)[..100].into(), "1:100: invalid JSON: it is cut off".into()),
        (r#"{"id": 7}"#.into(), "1:1: an object without `puzzle`, `board` or `grid`".into()),
        (format!("solution,puzzle\n{EASY_SOLUTION},"), "2:1: no puzzle in the column `puzzle`".into()),
        (format!("id,puzzle\n7,\"{EASY}"), "2:4: a quoted field that is never closed".into()),
        (
            "id,puzzle\n7,5.3E+80".into(),
            "2:3: a spreadsheet has rounded this puzzle to a number: store the column as text".into(),
        ),
        (put(&"123456789".repeat(81), 10, "7"), "1:11: '7' in the place of candidate 2 of r1c2".into()),
        (".".repeat(49 * 49), "1:1: more cells than the largest grid, 36x36, has".into()),
    ];
    for (text, message) in cases {
        assert_eq!(read(&text), [message], "\n{text}");
    }
}

#[test]
fn a_stray_letter_is_one_error_in_its_place() {
    for form in FORMS {
        for (turn, cell) in
            [0, 1, 2].into_iter().flat_map(|turn| [0, 1, 8, 40, 72, 80].map(|cell| (turn, cell)))
        {
            let damaged = put(EASY, cell, "q");
            let mut puzzles = [HARD; 3];
            puzzles[turn] = &damaged;
            let text = form.write(&puzzles);
            let kept: Vec<bool> = read(&text).iter().map(|record| record == HARD).collect();
            assert_eq!(kept, [0, 1, 2].map(|index| index != turn), "\n{text}\n{:?}", read(&text));
            assert!(read(&text)[turn].contains(": "), "\n{text}");
        }
    }
}

#[test]
fn a_spreadsheets_error_value_is_no_comment() {
    assert_eq!(read(format!("solution,puzzle\n#N/A,{EASY}\n")), [EASY]);
    assert_eq!(read("#REF!"), ["1:1: `#REF!` in the place of a puzzle"]);
    let sheet = rows(EASY, ",", ",").join("\n").replace('.', "");
    assert_eq!(
        read(sheet.replacen('5', "#N/A", 1)),
        ["1:1: unexpected '#N/A': a cell of a 9x9 grid is 1-9 or a blank"]
    );
    assert_eq!(read(sheet.replace('5', "5.0").replace('3', "3.00E+00")), [EASY]);
}

#[test]
fn a_damaged_puzzle_under_its_own_name_is_not_a_note() {
    let records =
        read(format!(r#"{{"b": {}, "a": {}}}"#, numbers(EASY).replacen('5', "\"n/a\"", 1), numbers(HARD)));
    assert_eq!(records, ["1:9: unexpected 'n/a': a cell of a 9x9 grid is 1-9 or a blank", HARD]);
}

#[test]
fn a_line_cut_anywhere_is_never_a_title_or_a_smaller_puzzle() {
    for puzzle in [EASY, HARD, &super::zeros(EASY)] {
        for length in 1..81 {
            let records = read(format!("{HARD}\n{}\n{HARD}\n", &puzzle[..length]));
            assert!(records.len() == 3 && records[1].starts_with("2:"), "{length}: {records:?}");
        }
    }
    for damaged in
        [put(EASY, 0, "#"), EASY.replace('.', "@"), EASY.replace('.', "o"), format!("Next: {}", &EASY[..11])]
    {
        assert!(read(format!("{damaged}\n{HARD}"))[0].starts_with("1:"), "{damaged}");
    }
    assert_eq!(
        read(format!("5\n{EASY}"))[1],
        "1:1: 5 is neither a puzzle nor the count of the 1 puzzle after it"
    );
}

#[test]
fn a_grid_with_a_missing_row_spares_its_neighbours() {
    for kept in 1..9 {
        for between in ["\n\n", "\nNext\n", "\n-----------\n"] {
            let grids = [&rows(HARD, "", "")[..], &rows(EASY, "", "")[..kept], &rows(HARD, "", "")];
            let records = read(grids.map(|rows| rows.join("\n")).join(between));
            assert!(
                records.len() == 3 && records[1].contains("expected 9 rows") && records[2] == HARD,
                "{kept}: {records:?}"
            );
        }
    }
}

#[test]
fn json_lines_go_on_after_a_broken_line() {
    let line = format!(r#"{{"id":1,"puzzle":"{EASY}"}}"#);
    for length in 2..line.len() {
        let records = read(format!("{line}\n{}\n{line}\n", &line[..length]));
        assert!(
            records.len() == 3 && records[1].starts_with("2:") && records[2] == EASY,
            "{length}: {records:?}"
        );
    }
}

#[test]
fn a_list_that_is_cut_off_keeps_its_puzzles_and_says_so() {
    assert_eq!(read("<opensudoku>é€"), ["1:15: invalid XML: it is cut off"]);
    assert_eq!(read(format!("[\"{EASY}\",")), [EASY, "1:86: the JSON ends inside a list"]);
    assert_eq!(read(format!("<opensudoku><game data='{EASY}'/>"))[1], "1:109: invalid XML: it is cut off");
}

#[test]
fn an_input_without_a_puzzle_is_an_error() {
    for text in
        ["", "\n\n", "Dear diary\n", "# comment", "puzzle,solution\n", "<opensudoku/>", "[]", "PK\x03\x04"]
    {
        assert_eq!(text.parse::<Puzzle>().unwrap_err().kind(), ReadErrorKind::NoPuzzle, "{text}");
    }
    assert_eq!(format!("{EASY}\n{HARD}").parse::<Puzzle>().unwrap_err().location().line, 2);
}

#[test]
fn the_errors_of_one_record_are_limited() {
    let records = read(format!("{{\"puzzles\": [{}{{}}]}}", "{},".repeat(2000)));
    assert!(records.len() == 1000 && records[999].ends_with("the rest of this record is not read"));
}

#[test]
fn endless_input_meets_a_limit() {
    let endless = [
        ("", b'1'),
        ("", b'['),
        ("[\"", b'1'),
        ("<opensudoku><game data='", b'1'),
        ("id,puzzle\n1,\"", b'\n'),
    ];
    for (opening, byte) in endless {
        let mut reader = Reader::new(opening.as_bytes().chain(io::repeat(byte)));
        assert_eq!(reader.next().unwrap().unwrap_err().kind(), ReadErrorKind::Limit, "{opening}");
        assert!(reader.next().is_none() && reader.bytes_read() < 5 << 20);
    }
    assert!(read(format!("<opensudoku>{}", "<a>".repeat(40)))[0].contains("limit of 32 levels"));
}
