//! Grids with coordinates around them.

use super::{banded, read, rows, zeros};
use crate::common::{EASY, HARD, put};

const RULE: &str = "  +-------+-------+-------+";

/// Each row in `pattern`, where `@` is its label and `=` its cells.
fn labelled(rows: Vec<String>, labels: &str, pattern: &str) -> Vec<String> {
    let row = |(row, label): (String, char)| pattern.replace('@', &label.to_string()).replace('=', &row);
    rows.into_iter().zip(labels.chars()).map(row).collect()
}

fn drawn(puzzle: &str, labels: &str, pattern: &str) -> String {
    format!("{RULE}\n{}\n{RULE}", banded(&labelled(rows(puzzle, " ", " | "), labels, pattern), RULE))
}

const FORMS: [fn(&str) -> String; 13] = [
    |p| format!("    A B C   D E F   G H I\n{}", drawn(p, "123456789", "@ | = |")),
    |p| format!("    1 2 3   4 5 6   7 8 9\n{}", drawn(p, "ABCDEFGHJ", "@ | = |")),
    |p| {
        format!(
            "    1 2 3   4 5 6   7 8 9\n{}\n    1 2 3   4 5 6   7 8 9",
            drawn(p, "123456789", "@ | = | @")
        )
    },
    |p| format!("{}\n    a b c   d e f   g h i", drawn(p, "987654321", "@ | = |")),
    |p| drawn(p, "ABCDEFGHI", "@ | = | @"),
    |p| {
        format!(
            "   c1 c2 c3 c4 c5 c6 c7 c8 c9\n{}",
            labelled(rows(p, "  ", "  "), "123456789", "r@ =").join("\n")
        )
    },
    |p| format!("  1 2 3 4 5 6 7 8 9\n{}", labelled(rows(p, " ", " "), "123456789", "@ =").join("\n")),
    |p| format!("  ABC DEF GHI\n{}", labelled(rows(p, "", " "), "123456789", "@ =").join("\n")),
    |p| format!("  123456789\n{}", labelled(rows(p, "", ""), "abcdefghi", "@ = @").join("\n")),
    |p| format!(",0,1,2,3,4,5,6,7,8\n{}", labelled(rows(&zeros(p), ",", ","), "012345678", "@,=").join("\n")),
    |p| {
        let rows = labelled(rows(&zeros(p), ",", ","), "123456789", r#""@",="#).join("\n");
        format!("{}\n{rows}", r#""","1","2","3","4","5","6","7","8","9""#)
    },
    |p| {
        let rows = labelled(rows(p, "\t", "\t"), "123456789", "@\t=").join("\n").replace('.', "");
        format!("\tA\tB\tC\tD\tE\tF\tG\tH\tI\n{rows}")
    },
    |p| {
        let rows = labelled(rows(p, " | ", " | "), "123456789", "| @ | = |").join("\n").replace('.', " ");
        format!("|   | A | B | C | D | E | F | G | H | I |\n{}|\n{rows}", "|---".repeat(10))
    },
];

#[test]
fn labels_are_no_cells() {
    let counting = format!("1234567894{}", ".".repeat(71));
    let puzzles = [EASY, &counting, HARD, &put(&".".repeat(81), 80, "9")];
    for form in FORMS {
        for between in ["\n", "\n\n", "\nNext one\n"] {
            let text = puzzles.map(form).join(between);
            assert_eq!(read(&text), puzzles, "\n{text}");
        }
    }
}

#[test]
fn a_row_that_counts_is_no_heading() {
    for first_rows in ["1234567899........", "123456789.........", ".123456781........", "12345678.8........"]
    {
        let puzzle = format!("{first_rows}{}", &EASY[18..]);
        let grids = [
            rows(&puzzle, " ", " | ").join("\n"),
            rows(&zeros(&puzzle), " ", " ").join("\n"),
            rows(&puzzle, " | ", " | ").join("\n"),
            rows(&puzzle, ",", ",").join("\n").replace('.', ""),
            rows(&zeros(&puzzle), ",", ",").join(",\n") + ",",
        ];
        for grid in grids {
            assert_eq!(read(&grid), [&*puzzle], "\n{grid}");
        }
    }
}

#[test]
fn a_label_never_stands_in_for_a_lost_cell() {
    let text = FORMS[6](EASY).replace("2 6 . .", "2 6 .");
    assert_eq!(read(text), ["3:1: 8 cells in row 2, expected 9"]);
    let stray = "3:7: unexpected 'q': a cell of a 9x9 grid is 1-9 or a blank";
    assert_eq!(read(FORMS[0](&put(EASY, 1, "q"))), [stray]);
}
