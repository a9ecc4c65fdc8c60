//! Pictures, read back by an XML parser.

use std::collections::{BTreeSet, HashMap};

use arcwise_sudoku::draw::{self, Picture};
use arcwise_sudoku::logic::Explainer;
use arcwise_sudoku::rules::Board;
use arcwise_sudoku::{Geometry, HouseKind, Puzzle, Solver};
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use crate::common::{EASY, EASY_SOLUTION, HARD, HARD_SOLUTION};

const CELL: f32 = 60.0;

/// An element with its group's attributes and its own.
struct Element {
    name: String,
    attributes: HashMap<String, String>,
    text: String,
}

impl Element {
    fn number(&self, name: &str) -> f32 {
        self.attributes[name].parse().unwrap()
    }

    /// The index of the cell in which a text or a circle stands, in a 9×9 grid.
    fn cell(&self) -> Option<usize> {
        let line = |name| {
            Some(self.attributes.get(name)?.parse::<f32>().unwrap() / CELL)
                .filter(|at| (0.0..9.0).contains(at))
        };
        let (row, column) = line("y").zip(line("x")).or(line("cy").zip(line("cx")))?;
        Some(row as usize * 9 + column as usize)
    }
}

fn parse(svg: &str) -> Vec<Element> {
    let (mut reader, mut elements, mut group) =
        (quick_xml::Reader::from_str(svg), Vec::new(), HashMap::new());
    loop {
        let (Event::Start(tag) | Event::Empty(tag)) = (match reader.read_event().unwrap() {
            Event::Eof => return elements,
            event => event,
        }) else {
            continue;
        };
        let name = tag.name().as_ref().to_owned();
        let own = tag
            .attributes()
            .map(Result::unwrap)
            .map(|own| (own.key.as_ref().to_owned(), own.value.into_owned()));
        let mut attributes = group.clone();
        attributes.extend(own);
        let mut text = String::new();
        match name.as_str() {
            "g" => group = attributes.clone(),
            "text" => {
                let span = reader.read_to_end(tag.name()).unwrap();
                text = unescape(&svg[span.start as usize..span.end as usize]).unwrap().into_owned();
            }
            _ => {}
        }
        elements.push(Element { name, attributes, text });
    }
}

/// Each cell's large digit or `.`, and each pencil mark with its cell.
fn digits<'a>(elements: impl IntoIterator<Item = &'a Element>) -> (String, BTreeSet<(usize, String)>) {
    let (mut large, mut marks) = (vec![String::new(); 81], BTreeSet::new());
    for text in elements.into_iter().filter(|element| element.name == "text") {
        match text.cell() {
            Some(cell) if text.number("font-size") > CELL / 2.0 => large[cell] += &text.text,
            Some(cell) => assert!(marks.insert((cell, text.text.clone())), "a mark is drawn twice"),
            None => {}
        }
    }
    (large.iter().map(|digit| if digit.is_empty() { "." } else { digit }).collect(), marks)
}

fn marks_of(board: &Board) -> BTreeSet<(usize, String)> {
    let open = board.geometry().cells().iter().filter(|&&cell| board.is_open(cell));
    open.flat_map(|&cell| board.candidates(cell).iter().map(move |digit| (cell.index(), digit.to_string())))
        .collect()
}

#[test]
fn digits_stand_in_their_cells() {
    let puzzle: Puzzle = EASY.parse().unwrap();
    let (board, solution) = (Board::new(&puzzle), Solver::new().first_solution(&puzzle).unwrap().unwrap());
    let drawn = |picture: Picture| digits(&parse(&picture.svg()));
    assert_eq!(drawn(Picture::puzzle(&puzzle)), (EASY.into(), BTreeSet::new()));
    assert_eq!(drawn(Picture::solution(&puzzle, &solution)), (EASY_SOLUTION.into(), BTreeSet::new()));
    assert_eq!(drawn(Picture::position(&puzzle, &board)), (EASY.into(), marks_of(&board)));
}

#[test]
fn a_title_stays_text() {
    let title = "<script>\"a\" & 'b' ]]> 数独</script>";
    let picture = Picture::puzzle(&EASY.parse().unwrap()).title(title).label("a\u{0}b\u{ffff}c");
    let elements = parse(&picture.svg());
    assert!(elements.iter().any(|element| element.text == title));
    assert!(elements.iter().any(|element| element.text == "a b c"));
    assert!(elements.iter().all(|element| element.name != "script"));
}

#[test]
fn thick_borders_follow_the_regions() {
    let square = Geometry::latin_square(4).unwrap();
    let regions = [[0, 1, 2, 4], [3, 5, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]];
    let jigsaw =
        square.with_houses(HouseKind::Region, regions.map(|own| own.map(|index| square.cells()[index])));
    let elements = parse(&Picture::puzzle(&Puzzle::new(jigsaw.unwrap())).svg());
    let polygons = elements.iter().filter(|element| element.name == "polygon");
    let corners: Vec<BTreeSet<_>> =
        polygons.map(|own| own.attributes["points"].split(' ').collect()).collect();
    assert_eq!(corners.len(), 5);
    assert!(corners.contains(&["0,0", "180,0", "180,60", "60,60", "60,120", "0,120"].into()));
}

#[test]
fn each_frame_of_the_page_shows_its_position_and_its_eliminations() {
    let puzzle: Puzzle = HARD.parse().unwrap();
    let rules = "singles,locked-candidates,subsets,xy-wing,xy-chain".parse().unwrap();
    let path = Explainer::new().rules(rules).explain(&puzzle).unwrap();
    let page = draw::html(&path);
    assert!(!page.contains("src=") && !page.contains("href="), "the page needs nothing else");
    assert_eq!(page.matches("<li").count(), path.steps().len() + 1);
    let elements = parse(&page[page.find("<svg").unwrap()..page.find("</figure>").unwrap()]);
    let frame = |frame: usize| {
        let is_shown =
            |own: &&Element| (own.number("data-first")..=own.number("data-last")).contains(&(frame as f32));
        Vec::from_iter(
            elements.iter().filter(|own| own.attributes.contains_key("data-first")).filter(is_shown),
        )
    };
    assert!(
        path.steps()[0].needs_pencil_marks()
            && path.steps().iter().any(|step| !step.eliminations().is_empty())
    );
    for (index, (board, step)) in path.positions().enumerate() {
        assert_eq!(digits(frame(index)).1, marks_of(&board), "step {index}");
        let is_removal = |own: &&Element| own.name == "circle" && own.attributes["fill"] == "#ffcba8";
        let struck: Vec<_> = frame(index).into_iter().filter(is_removal).filter_map(Element::cell).collect();
        assert_eq!(struck, Vec::from_iter(step.eliminations().iter().map(|(cell, _)| cell.index())));
    }
    assert_eq!(digits(frame(path.steps().len())).0, HARD_SOLUTION);
}

#[cfg(feature = "png")]
#[test]
fn a_png_has_the_pixels_that_are_asked_for() {
    let picture = Picture::puzzle(&EASY.parse().unwrap());
    let image = tiny_skia::Pixmap::decode_png(&picture.png(40, &draw::Font::default()).unwrap()).unwrap();
    assert!((360..440).contains(&image.width()));
    let margin = (image.width() - 360) / 2;
    for (index, symbol) in (0..).zip(EASY.chars()) {
        let (left, top) = (margin + index % 9 * 40, margin + index / 9 * 40);
        let is_dark = |at: u32| image.pixel(left + 8 + at % 24, top + 8 + at / 24).unwrap().red() < 100;
        assert_eq!((0..24 * 24).any(is_dark), symbol != '.', "cell {index}");
    }
    assert!(picture.png(100_000, &draw::Font::default()).is_err());
}

#[test]
fn a_bare_picture_has_no_words_and_gives_its_rules_apart() {
    let puzzle: Puzzle = ".Renban~R1C1~R1C2.AntiKing.~R5C5_7".parse().unwrap();
    let texts = |picture: Picture| {
        parse(&picture.title("A").bare().svg()).into_iter().map(|own| own.text).collect::<String>()
    };
    assert_eq!([Picture::blank(&puzzle), Picture::puzzle(&puzzle)].map(texts), ["", "7"]);
    let rules: Vec<_> = Picture::blank(&puzzle).rules().collect();
    assert!(rules[0].0.contains("consecutive") && rules[0].1.is_some() && rules[1].1.is_none());
}
