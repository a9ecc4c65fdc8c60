//! Any bytes end in records, however they arrive, and each puzzle reads back as it is written.

#![no_main]

use std::io::{self, Read};

use arcwise_sudoku::{BoxShape, Format, Geometry, InputFormat, Puzzle, ReadOptions, Reader};

/// Hands out at most so many bytes at a time.
struct Pieces<'a>(&'a [u8], usize);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

/// Most bytes leave the options alone, so that a sample file is a useful seed.
fn options(choice: u8) -> ReadOptions {
    let options = ReadOptions::default();
    match choice {
        0xE0.. => options.format(InputFormat::ALL[usize::from(choice) % InputFormat::ALL.len()]),
        0xD0.. => BoxShape::new(usize::from(choice >> 2 & 3) + 1, usize::from(choice & 3) + 2)
            .map_or(options.clone(), |shape| options.box_shape(shape)),
        0xC0.. => {
            options.alphabet(["numbers", "0-9A-F", "A-P", "word"][usize::from(choice & 3)].parse().unwrap())
        }
        _ => options,
    }
}

fn reads_back(puzzle: &Puzzle) {
    let geometry = puzzle.geometry();
    let shape = geometry.box_shape().unwrap_or(BoxShape::new(1, geometry.size()).unwrap());
    if puzzle.has_variants() || *geometry != Geometry::with_boxes(shape) {
        // The order of the variants may change, so it is enough that the text is read again.
        let mut text = Vec::new();
        if Format::Line.write(puzzle, &mut text).is_ok() {
            assert_eq!(Reader::new(&text[..]).next().unwrap().unwrap().puzzle.values(), puzzle.values());
        }
        return;
    }
    let options = ReadOptions::default().box_shape(shape).alphabet(puzzle.alphabet().clone());
    for &format in Format::ALL {
        let mut text = Vec::new();
        format.write_without_variants(puzzle, &mut text);
        let back: Vec<_> = Reader::with_options(&text[..], options.clone())
            .map(|record| record.map(|record| record.puzzle))
            .collect();
        assert_eq!(back, [Ok(puzzle.clone())], "\n{}", String::from_utf8_lossy(&text));
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, text)) = data.split_last() else { return };
    let read = |piece| Reader::with_options(Pieces(text, piece), options(choice)).collect::<Vec<_>>();
    let records = read(usize::MAX);
    assert!(!records.is_empty());
    assert_eq!(records, read(usize::from(choice % 16) + 1));
    records.iter().flatten().take(1).for_each(|record| reads_back(&record.puzzle));
});
