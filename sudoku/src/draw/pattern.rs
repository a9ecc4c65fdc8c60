//! A step's pattern on its position. Roles differ in shape as well as in colour, and the colours
//! are tints of Okabe and Ito's, which stay apart under colour blindness.

use std::collections::BTreeMap;

use super::digits::Pen;
use super::grid::shade;
use super::outline::{center, outline};
use super::scene::{Align, Color, Layer, Paint, Point, Scene, Text};
use crate::grid::{Cell, Digit, Puzzle};
use crate::logic::Step;
use crate::rules::Board;

const BLUE: Color = Color(0x0072b2);
const VERMILION: Color = Color(0xc44e00);
const GREEN: Color = Color(0x007a59);
const ARROW: Color = Color(0x8f3f7a);
const HOUSE: Color = Color(0xe9f4fb);
const CELL: Color = Color(0xcde7f7);
const TARGET: Color = Color(0xd6f2e6);
const COVER: Paint = Paint::stroke(Color(0xe69f00), 0.03);
/// How many straight pieces make an arrow's curve.
const PIECES: u8 = 32;
const KEY_SIZE: f32 = 0.24;
const KEY_REACH: f32 = 0.13;

/// The part that something plays in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Pattern,
    /// In a chain, a candidate that is only ever taken to be false.
    False,
    Fin,
    Removed,
    Placed,
    Strong,
    Weak,
    House,
    Cover,
}

impl Role {
    fn name(self) -> &'static str {
        match self {
            Self::Pattern => "pattern",
            Self::False => "taken as false",
            Self::Fin => "exception",
            Self::Removed => "removed",
            Self::Placed => "placed",
            Self::Strong => "makes true",
            Self::Weak => "makes false",
            Self::House => "confining house",
            Self::Cover => "covering house",
        }
    }

    /// Draws its sign, which reaches `reach` from `at`.
    fn draw(self, scene: &mut Scene, at: Point, reach: f32) {
        let (layer, across) = (Layer::OverGrid, Point::new(reach, 0.0));
        let ring = |color, fill| Paint::stroke(color, reach / 8.0).filled(Color(fill));
        match self {
            Self::Pattern => scene.circle(layer, at, reach, ring(BLUE, 0x8ccdf2)),
            Self::False => scene.circle(layer, at, reach, ring(BLUE, 0xffffff)),
            Self::Fin => {
                let corners = [across, across.turned(), across * -1.0, across.turned() * -1.0];
                scene.polygon(layer, corners.map(|corner| at + corner * 1.25), ring(Color::GREY, 0xf0e442));
            }
            Self::Removed => {
                let slash = Point::new(reach, -reach) * 0.95;
                scene.circle(layer, at, reach, ring(VERMILION, 0xffcba8));
                scene.line(layer, [at - slash, at + slash], Paint::stroke(VERMILION, reach / 6.0));
            }
            Self::Placed => scene.square(layer, at, reach, ring(GREEN, 0x8fdfc0)),
            Self::Strong | Self::Weak => arrow(scene, &[at - across * 1.4, at + across * 1.4], self, reach),
            Self::House => scene.square(layer, at, reach, ring(Color::GREY, HOUSE.0)),
            Self::Cover => scene.square(layer, at, reach, COVER),
        }
    }
}

/// Draws the digits of `board` with the pattern of `step`, and returns the roles that it has.
/// Without `shows_marks`, only the candidates that play a role appear.
pub(super) fn draw(
    scene: &mut Scene,
    puzzle: &Puzzle,
    board: &Board,
    step: &Step,
    shows_marks: bool,
) -> Vec<Role> {
    let (pen, candidates) = (Pen::new(puzzle), candidates(step));
    let reach = pen.spacing().min(0.34) * 0.47;
    let mut roles = shade_houses(scene, board, step);
    // An arrow needs a pencil mark to point at.
    let large = step
        .placement()
        .filter(|&(cell, _)| !shows_marks && candidates.keys().filter(|(own, _)| *own == cell).count() == 1);
    let half = puzzle.geometry().columns() as f32 / 2.0;
    for link in step.proof().links() {
        let role = if link.is_strong() { Role::Strong } else { Role::Weak };
        let [from, to] = [link.from, link.to].map(|end| pen.spot(end.cell, end.digit));
        let hub = if link.from.cell == link.to.cell { center(link.to.cell) } else { Point::new(half, half) };
        arrow(scene, &curve(from, to, hub, reach), role, reach);
        roles.push(role);
    }
    for (&(cell, digit), &role) in &candidates {
        if large == Some((cell, digit)) {
            scene.square(Layer::UnderGrid, center(cell), 0.42, Paint::stroke(GREEN, 0.04));
            scene.text(Layer::Digits, pen.large(cell, digit).color(GREEN).bold(true));
        } else {
            role.draw(scene, pen.spot(cell, digit), reach);
            scene.text(Layer::Digits, pen.small(cell, digit).bold(true));
        }
        roles.push(role);
    }
    pen.board(scene, board, |cell, digit| shows_marks && !candidates.contains_key(&(cell, digit)));
    roles.sort_unstable();
    roles.dedup();
    roles
}

/// The sign and name of each role, in rows of at most `width` from `left`.
pub(super) fn legend(scene: &mut Scene, roles: &[Role], left: Point, width: f32) {
    let mut at = left;
    for role in roles {
        let name = |at: Point| {
            let start = at + Point::new(KEY_REACH * 3.4, 0.0);
            Text::new(role.name(), start, KEY_SIZE).align(Align::Left).color(Color::GREY)
        };
        let needed = KEY_REACH * 3.4 + name(at).widest();
        if at.x + needed > left.x + width {
            at = Point::new(left.x, at.y + KEY_SIZE * 1.7);
        }
        role.draw(scene, at + Point::new(KEY_REACH * 1.4, 0.0), KEY_REACH);
        scene.text(Layer::Grid, name(at));
        at.x += needed + KEY_SIZE;
    }
}

/// The role of each candidate that has one. Of several, the last stated holds.
fn candidates(step: &Step) -> BTreeMap<(Cell, Digit), Role> {
    let all = |candidates: &[(Cell, Digit)], role| Vec::from_iter(candidates.iter().map(|&own| (own, role)));
    let statements = step.proof().links().iter().flat_map(|link| [link.from, link.to]);
    let stated = |holds| {
        Vec::from_iter(statements.clone().filter(|own| own.holds == holds).map(|own| (own.cell, own.digit)))
    };
    let roles = [
        all(step.pattern(), Role::Pattern),
        all(&stated(false), Role::False),
        all(&stated(true), Role::Pattern),
        all(step.proof().fins(), Role::Fin),
        all(step.eliminations(), Role::Removed),
        all(step.placement().as_slice(), Role::Placed),
    ];
    let mut last = BTreeMap::new();
    last.extend(roles.concat());
    last
}

fn shade_houses(scene: &mut Scene, board: &Board, step: &Step) -> Vec<Role> {
    // A chain's houses would cover most of the grid, and its arrows show them.
    let houses = if step.proof().links().is_empty() { step.houses() } else { Vec::new() };
    let covers = step.proof().covers();
    houses.iter().for_each(|&house| shade(scene, board.cells(house), HOUSE));
    shade(scene, &Vec::from_iter(step.cells()), CELL);
    step.placement().into_iter().for_each(|(cell, _)| shade(scene, &[cell], TARGET));
    for line in covers.iter().flat_map(|&house| outline(board.cells(house), 0.07)) {
        scene.polygon(Layer::UnderGrid, line, COVER);
    }
    let roles = [(!houses.is_empty()).then_some(Role::House), (!covers.is_empty()).then_some(Role::Cover)];
    roles.into_iter().flatten().collect()
}

/// A bow from one sign's edge to another's, which keeps clear of the marks in line with them.
/// It swings towards `hub`, so as to stay inside its cell or the grid.
fn curve(from: Point, to: Point, hub: Point, reach: f32) -> Vec<Point> {
    let (middle, length) = ((from + to) * 0.5, (to - from).length());
    let side = (to - from).unit().turned();
    let is_flipped = (hub - middle).dot(side) < 0.0;
    let bend = if length < 4.5 * reach { 4.0 * reach } else { (length * 0.14).clamp(2.0 * reach, 0.6) };
    let control = middle + side * if is_flipped { -bend } else { bend };
    let (start, end) = (from + (control - from).unit() * reach, to + (control - to).unit() * reach);
    let at = |t: f32| start * ((1.0 - t) * (1.0 - t)) + control * (2.0 * t * (1.0 - t)) + end * (t * t);
    (0..=PIECES).map(|piece| at(f32::from(piece) / f32::from(PIECES))).collect()
}

fn arrow(scene: &mut Scene, points: &[Point], role: Role, reach: f32) {
    let (tip, head) = (points[points.len() - 1], reach * 0.95);
    let clear = points.iter().rposition(|&point| (point - tip).length() >= head).unwrap_or(0);
    let neck = tip + (points[clear] - tip).unit() * (head * 0.8);
    let solid = Paint::stroke(ARROW, reach / 5.0);
    let paint = if role == Role::Strong { solid } else { solid.dashed(reach / 2.0) };
    scene.line(Layer::OverGrid, [&points[..=clear], &[neck]].concat(), paint);
    scene.arrowhead(Layer::OverDigits, neck, tip, head, ARROW);
}
