//! What borders, spaces and marks mean in a grid of rows.

use arcwise_sudoku::{BoxShape, DigitSet, Geometry, Puzzle, ReadOptions, Reader};

use super::{banded, read, rows, sparse, warnings};
use crate::common::{EASY, put};

const SHAPES: [(usize, usize); 13] =
    [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3), (2, 5), (3, 4), (4, 3), (4, 4), (2, 8), (5, 5), (6, 6)];

/// `style` has the edge, what lies between boxes and between cells, and the rule between bands.
fn drawing((height, width): (usize, usize), blank: &str, [edge, bar, gap, rule]: [&str; 4]) -> String {
    let room = (height * width).to_string().len();
    let cell = |&value: &u8| format!("{:>room$}", if value == 0 { blank.into() } else { value.to_string() });
    let cells: Vec<String> = sparse(height, width).iter().map(cell).collect();
    let row = |row: &[String]| {
        let boxes = row.chunks(width).map(|part| part.join(gap)).collect::<Vec<_>>().join(bar);
        format!("{edge}{boxes}{}", edge.chars().rev().collect::<String>()).trim_end().to_owned()
    };
    let lines: Vec<String> = cells.chunks(height * width).map(row).collect();
    lines.chunks(height).map(|band| band.join("\n")).collect::<Vec<_>>().join(&format!("\n{rule}\n"))
}

#[test]
fn borders_give_the_boxes_and_spaces_are_blanks_at_every_size() {
    let styles = [
        (".", ["| ", " | ", " ", "+---+---+"]),
        (".", ["", " | ", " ", "-----------"]),
        (".", ["", "   ", " ", ""]),
        (".", ["║ ", " ║ ", " │ ", "╠═══╪═══╣"]),
        (" ", ["| ", " | ", " ", "+---+---+"]),
        (" ", ["║ ", " ║ ", " │ ", "╠═══╪═══╣"]),
        (" ", ["", " | ", " ", "----+----"]),
    ];
    let mut wrong = Vec::new();
    for shape in SHAPES {
        let geometry = Geometry::with_boxes(BoxShape::new(shape.0, shape.1).unwrap());
        // Padded numbers blur the gaps between boxes.
        for (blank, style) in
            styles.into_iter().filter(|(_, style)| geometry.size() <= 9 || !style[3].is_empty())
        {
            let text = drawing(shape, blank, style);
            let is_right = |puzzle: &Puzzle| {
                puzzle.values() == sparse(shape.0, shape.1) && *puzzle.geometry() == geometry
            };
            if !text.parse().is_ok_and(|puzzle| is_right(&puzzle)) || warnings(&text) != [""] {
                wrong.push(format!("{shape:?} {blank:?} {style:?} {:?}", read(&text).first()));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn spaces_are_blanks_however_close_the_cells_stand() {
    for style in [["|", "|", "", "+---+"], ["| ", " | ", "  ", "+---+"], ["|", "|", " ", "+---+"]] {
        let text = drawing((3, 3), " ", style);
        assert_eq!(text.parse::<Puzzle>().unwrap().values(), sparse(3, 3), "\n{text}");
    }
}

#[test]
fn the_option_overrules_borders_and_unclear_ones_get_a_warning() {
    let tall = drawing((3, 2), ".", ["| ", " | ", " ", "+---+"]);
    let options = ReadOptions::default().box_shape("2x3".parse().unwrap());
    let chosen = Reader::with_options(tall.as_bytes(), options).next().unwrap().unwrap();
    assert_eq!(chosen.puzzle.geometry(), &Geometry::new(6).unwrap());
    let crooked = rows(EASY, " ", " | ").join("\n").replacen("5 3 . | .", "5 3 | . .", 1);
    assert!(warnings(&crooked)[0].contains("--box"));
}

#[test]
fn plus_is_a_blank_where_nothing_else_is() {
    let blank_top = format!("{}{}", ".".repeat(9), &EASY[9..]);
    let letters: String = blank_top
        .bytes()
        .map(|byte| if byte == b'.' { '.' } else { char::from(byte - b'1' + b'a') })
        .collect();
    for text in [letters.clone(), rows(&letters, ",", ",").join("\n"), rows(&letters, " ", " ").join("\n")] {
        assert_eq!(read(text.replace('.', "+")), [&*letters], "\n{text}");
    }
    assert!(read(put(EASY, 2, "+"))[0].starts_with("1:"));
}

#[test]
fn some_cells_may_have_pencil_marks() {
    let mut expected: Puzzle = EASY.parse().unwrap();
    let cells = expected.geometry().parse_cells("r1c3 r1c4").unwrap();
    expected.restrict(cells[0], DigitSet::from_bits(0b1011));
    expected.restrict(cells[1], DigitSet::from_bits(0b10_0010));
    let spaced = rows(EASY, " ", " ").join("\n").replacen("5 3 . .", "u5 3 124 26", 1);
    let sheet = rows(EASY, ",", ",").join("\n").replacen(".,.", "124,26", 1).replace('.', "");
    for text in [spaced, sheet] {
        assert_eq!(text.parse().as_ref(), Ok(&expected), "\n{text}");
    }
    let with = |cell| rows(EASY, " ", " ").join("\n").replacen('.', cell, 1);
    assert!(warnings(&with("12"))[0].contains("pencil marks"));
    assert!(read(with("10"))[0].starts_with("1:5: unexpected '10'"));
}

#[test]
fn the_marks_of_a_step_are_no_candidates() {
    let lines: Vec<_> =
        rows(EASY, "  ", " | ").iter().map(|row| format!("| {} |", row.replace('.', "1249"))).collect();
    let plain = banded(&lines, ":-----+-----+-----:");
    let marks = ["*1249", "#1249", "@1249", "A1249", "-1249", "12-4-9", "*-1249"];
    let marked =
        marks.iter().fold(plain.clone(), |text, mark| text.replacen(" 1249", &format!(" {mark}"), 1));
    let step = "\nFinned X-Wing: 4 r25 c58 fr2c4 => r1c5,r3c5<>4\nNaked Pair: 1,2 in r1c34 => r1c6<>1\n";
    assert_eq!((marked + step).parse::<Puzzle>().unwrap(), plain.parse().unwrap());
}

#[test]
fn a_grid_that_is_too_large_is_one_error_that_names_the_limit() {
    let values = sparse(7, 7);
    let nested = format!("{:?}", values.chunks(49).collect::<Vec<_>>());
    assert_eq!(read(&nested), ["1:1: more cells than the largest grid, 36x36, has"]);
    let spaced = nested.replace("], ", "\n").replace(['[', ']', ','], "");
    assert_eq!(
        read(format!("{spaced}\n{EASY}")),
        ["1:1: a row of 49 cells, but the largest grid is 36x36", EASY]
    );
}
