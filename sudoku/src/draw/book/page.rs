//! The pictures on one page, with their rules below. Lengths are in points.

use crate::draw::rules::{self, Note};
use crate::draw::scene::{Bounds, Point, Scene};
use crate::draw::{Picture, Vocabulary, caption};

/// The share of a slot's width that is left between two grids.
const GAP: f32 = 0.1;
/// The most that a cell measures, so that a small grid does not fill a page.
const LARGEST_CELL: f32 = 60.0;

/// A picture that is ready to be placed.
pub(super) struct Item<'a> {
    pub picture: &'a Picture,
    pub scene: Scene,
    pub notes: Vec<Note>,
    /// The least side of a slot in which it can be read, and written in.
    pub least_side: f32,
}

/// What is the same on every page.
pub(super) struct Frame<'a> {
    pub area: Point,
    pub text_size: f32,
    pub vocabulary: &'a Vocabulary,
}

impl Frame<'_> {
    /// Each rule once, after the titles of its puzzles unless all have it.
    fn rules(&self, items: &[Item<'_>]) -> Scene {
        let (mut scene, mut notes) = (Scene::default(), Vec::<Note>::new());
        for note in items.iter().flat_map(|item| &item.notes) {
            notes.extend((!notes.contains(note)).then(|| note.clone()));
        }
        for note in &mut notes {
            let titles: Vec<_> = items
                .iter()
                .filter(|item| item.notes.contains(note))
                .map(|item| &*item.picture.title)
                .collect();
            if titles.len() < items.len() {
                note.text = format!("{}: {}", titles.join(", "), note.text);
            }
        }
        rules::write(&mut scene, &notes, self.vocabulary, Point::default(), self.area.x, self.text_size);
        scene
    }

    fn slots(&self, rules: &Scene, count: usize) -> Slots {
        let height = rules.bounds().size().y;
        Slots::new(
            self.area - Point::new(0.0, if height > 0.0 { height + self.text_size } else { 0.0 }),
            count,
        )
    }

    /// Whether the items are large enough where there are `count` to a page.
    pub fn fits(&self, items: &[Item<'_>], count: usize) -> bool {
        let side = self.slots(&self.rules(items), count).side;
        items.iter().all(|item| item.least_side <= side)
    }

    /// Puts the items in the first of `count` slots, from `corner` on. False if they have no room at all.
    pub fn fill(&self, page: &mut Scene, corner: Point, items: Vec<Item<'_>>, count: usize) -> bool {
        let rules = self.rules(&items);
        let slots = self.slots(&rules, count);
        let below_grids = items.len().div_ceil(slots.columns) as f32 * slots.pitch.y - 1.5 * GAP * slots.side;
        let foot = (self.area.y - rules.bounds().max.y).min(below_grids + self.text_size);
        let size = (slots.side * 0.055).clamp(6.0, 1.5 * self.text_size);
        for (index, Item { picture, scene, .. }) in items.into_iter().enumerate() {
            let (column, row) = ((index % slots.columns) as f32, (index / slots.columns) as f32);
            let corner = corner + Point::new(slots.indent + column * slots.pitch.x, row * slots.pitch.y);
            let bounds = scene.bounds();
            let scale = (slots.side / longer_side(bounds)).min(LARGEST_CELL);
            let indent = (slots.side - bounds.size().x * scale) / 2.0;
            let offset = corner + Point::new(indent, size * 1.4) - bounds.min * scale;
            let left = Point::new(offset.x, corner.y + size / 2.0);
            caption::heading(page, [&picture.title, &picture.label], left, picture.side() * scale, size);
            page.place(scene, scale, offset);
        }
        page.place(rules, 1.0, corner + Point::new(0.0, foot));
        slots.side >= 4.0 * size
    }
}

pub(super) fn longer_side(bounds: Bounds) -> f32 {
    bounds.size().x.max(bounds.size().y)
}

/// The places for pictures on a page.
struct Slots {
    /// How far right the first is.
    indent: f32,
    /// From one to the next, across and down.
    pitch: Point,
    columns: usize,
    /// The width and height of a picture, without its heading.
    side: f32,
}

impl Slots {
    /// The rows and columns in which `count` pictures come out largest.
    fn new(area: Point, count: usize) -> Self {
        let layout = |columns: usize| {
            let (across, down) = (columns as f32, count.div_ceil(columns) as f32);
            let side = (area.x / (across + (across - 1.0) * GAP)).min(area.y / down / (1.0 + 1.7 * GAP));
            // What is left over goes between the grids, up to a limit, and then into the margins.
            let gap = ((area.x - across * side) / (across - 1.0).max(1.0)).min(2.5 * GAP * side);
            let indent = (area.x - across * side - (across - 1.0) * gap) / 2.0;
            let pitch = Point::new(side + gap, (area.y / down).min(side * (1.0 + 3.5 * GAP)));
            Self { indent, pitch, columns, side }
        };
        (2..=count)
            .map(layout)
            .fold(layout(1), |best, other| if other.side > best.side { other } else { best })
    }
}
