use arcwise_sudoku::{Alphabet, BoxShape, DigitSet, Format, Geometry, Puzzle, ReadOptions, Reader};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{FORMS, read};
use crate::common::{EASY, HARD, cases};

/// Puzzles cut from a valid grid, from nearly empty to full.
fn puzzles(shapes: Vec<(usize, usize)>, least: u8) -> impl Strategy<Value = Vec<Puzzle>> {
    select(shapes).prop_flat_map(move |(rows, columns)| {
        let size = rows * columns;
        let digits = Just((1..=size as u8).collect::<Vec<_>>()).prop_shuffle();
        let puzzle =
            (digits, vec(0..100_u8, size * size), least..=100).prop_map(move |(digits, dice, share)| {
                let digit = |row: usize, column: usize| digits[(row * columns + row / rows + column) % size];
                let values: Vec<u8> = (0..size * size)
                    .map(|i| if dice[i] < share { digit(i / size, i % size) } else { 0 })
                    .collect();
                Puzzle::from_values(Geometry::with_boxes(BoxShape::new(rows, columns).unwrap()), &values)
                    .unwrap()
            });
        vec(puzzle, 1..3)
    })
}

fn survives(puzzles: &[Puzzle], options: &ReadOptions) -> Result<(), TestCaseError> {
    for &format in Format::ALL {
        let mut text = if format == Format::Csv { b"puzzle\n".to_vec() } else { Vec::new() };
        puzzles.iter().for_each(|puzzle| format.write_without_variants(puzzle, &mut text));
        let back: Result<Vec<_>, _> = Reader::with_options(&text[..], options.clone())
            .map(|record| record.map(|record| record.puzzle))
            .collect();
        prop_assert!(back.as_deref() == Ok(puzzles), "{:?}\n{}", back.err(), String::from_utf8_lossy(&text));
    }
    Ok(())
}

fn usual_shapes() -> Vec<(usize, usize)> {
    let shapes = (4..=36).map(|size| BoxShape::for_size(size).unwrap());
    shapes.map(|shape| (shape.rows(), shape.columns())).filter(|&(rows, _)| rows > 1).collect()
}

fn spelled(puzzles: Vec<Puzzle>, alphabet: &Alphabet) -> Option<Vec<Puzzle>> {
    puzzles.into_iter().map(|puzzle| puzzle.with_alphabet(alphabet.clone()).ok()).collect()
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn any_size_reads_back(puzzles in puzzles(usual_shapes(), 0)) {
        survives(&puzzles, &ReadOptions::default())?;
    }

    #[test]
    fn the_common_alphabets_read_back_unaided(
        puzzles in puzzles(vec![(3, 4), (4, 4), (5, 5)], 50),
        alphabet in select(vec![Alphabet::FROM_ZERO, Alphabet::LETTERS, Alphabet::NUMBERS]),
    ) {
        survives(&spelled(puzzles, &alphabet).unwrap(), &ReadOptions::default())?;
    }

    #[test]
    fn any_box_and_alphabet_read_back_when_named(
        puzzles in puzzles(vec![(2, 2), (3, 2), (1, 5), (1, 7), (4, 2), (3, 3), (6, 2), (4, 4), (2, 8), (9, 4)], 0),
        alphabet in select(vec!["0-9A-Z", "A-Z", "numbers", "WORDSxyz0", "a-z0-9", "A-Ra-r"]),
    ) {
        let alphabet: Alphabet = alphabet.parse().unwrap();
        let geometry = puzzles[0].geometry();
        let shape = geometry.box_shape().unwrap_or(BoxShape::new(1, geometry.size()).unwrap());
        if let Some(puzzles) = spelled(puzzles, &alphabet) {
            survives(&puzzles, &ReadOptions::default().box_shape(shape).alphabet(alphabet))?;
        }
    }

    #[test]
    fn pencil_marks_read_back(
        mut puzzles in puzzles(vec![(2, 2), (2, 3), (2, 4), (3, 3), (4, 4)], 0),
        marks in vec(any::<u64>(), 256),
        fewest in select(vec![0, 2]),
    ) {
        for puzzle in &mut puzzles {
            let geometry = puzzle.geometry().clone();
            for (&cell, &bits) in geometry.cells().iter().zip(&marks) {
                let marks = DigitSet::from_bits(bits) & geometry.digits();
                // A single mark would come back as a clue.
                if puzzle.clue(cell).is_none() && marks.len() != 1 && marks.len() >= fewest {
                    puzzle.restrict(cell, marks);
                }
            }
        }
        survives(&puzzles, &ReadOptions::default())?;
    }
}

proptest! {
    #![proptest_config(cases(1000))]

    #[test]
    fn any_damage_ends_in_records(form in 0..FORMS.len(), edits in vec((any::<usize>(), 0..20_usize, vec(any::<u8>(), 0..3)), 1..4)) {
        let mut text = FORMS[form].write(&[EASY, HARD]).into_bytes();
        for (at, removed, inserted) in edits {
            let at = at % text.len();
            text.splice(at..text.len().min(at + removed), inserted);
        }
        prop_assert!(!read(text).is_empty());
    }
}
