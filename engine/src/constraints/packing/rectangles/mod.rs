mod neighbours;
mod relations;
mod shadows;

use neighbours::Neighbours;
use relations::relate;
use shadows::{post_shadows, span};

use crate::constraints::toolkit::{define_all, expressions, same_length};
use crate::statement::{Atoms, Claim, Compiler, Values, Vars, claim};
use crate::{Atom, Constraint, Domains, IntVar, LinearExpr, Model, ModelError};

/// Up to this many rectangles, each two get a Boolean for each side on which one may pass the other.
const MAX_RELATED: usize = 64;
/// On a wider floor than this, bounds say too little about two rectangles, so more of them get Booleans.
const MAX_NARROW_SPAN: i64 = 64;
const MAX_RELATED_IF_WIDE: usize = 256;

/// No two rectangles overlap. No width or height is negative.
///
/// Two rectangles that can pass each other on only one side are pushed apart. Among up to 64
/// rectangles, or 256 on a floor more than 64 across, learning can decide and remember that side.
/// The shadows on each axis are also [`Cumulative`](crate::constraints::Cumulative), which bounds the area.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Rectangles;
///
/// // A domino and a square on a floor of 2 by 2.
/// let mut model = Model::new();
/// let xs = [model.int_var(0..=0), model.int_var(0..=1)];
/// let ys = model.int_vars(2, 0..=1);
/// model.post(Rectangles::new(xs, ys, [2, 1], [1, 1]));
/// assert_eq!(model.solver()?.count().exact(), Ok(4));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Rectangles {
    lists: [Vec<LinearExpr>; 4],
    presences: Option<Atoms>,
    strict: bool,
}

impl Rectangles {
    /// Rectangle `i` reaches from `xs[i]` to `xs[i] + widths[i]`, and from `ys[i]` to `ys[i] + heights[i]`.
    /// One with no width or no height may lie anywhere.
    pub fn new(
        xs: impl IntoIterator<Item = impl Into<LinearExpr>>,
        ys: impl IntoIterator<Item = impl Into<LinearExpr>>,
        widths: impl IntoIterator<Item = impl Into<LinearExpr>>,
        heights: impl IntoIterator<Item = impl Into<LinearExpr>>,
    ) -> Self {
        let lists = [expressions(xs), expressions(ys), expressions(widths), expressions(heights)];
        Self { lists, presences: None, strict: false }
    }

    /// Rectangle `i` is in the way of others only where `presences[i]` is true.
    pub fn optional(self, presences: impl IntoIterator<Item = impl Into<Atom>>) -> Self {
        Self { presences: Some(presences.into_iter().map(Into::into).collect()), ..self }
    }

    /// A rectangle with no width or no height may not lie inside another either, or cross it.
    pub fn strict(self) -> Self {
        Self { strict: true, ..self }
    }
}

impl Constraint for Rectangles {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let [xs, ys, widths, heights] = self.lists.map(|list| define_all(model, list));
        for (name, sizes) in [("width", &widths), ("height", &heights)] {
            if let Some(place) =
                sizes.iter().position(|&size| model.bounds(size).is_ok_and(|(_, max)| max < 0))
            {
                return Err(ModelError::new(format!(
                    "rectangle {place} has a negative {name}; give it 0 or more"
                )));
            }
        }
        model.state(Layout { xs, ys, widths, heights, presences: self.presences, strict: self.strict })
    }
}

claim! {
    Layout as "rectangles" {
        xs: Vars,
        ys: Vars,
        widths: Vars,
        heights: Vars,
        presences: Option<Atoms>,
        strict: bool,
    }
}

/// The shadow of a rectangle on one axis.
#[derive(Clone, Copy)]
struct Extent {
    start: IntVar,
    size: IntVar,
}

#[derive(Clone)]
struct Rectangle {
    extents: [Extent; 2],
    presence: Option<Atom>,
    /// It is in the way of others where all of these are true: it is present, and has an area if it needs one.
    solid: Atoms,
}

/// The four ways for two rectangles to be apart: in each, the first extent ends before the second starts.
fn sides(a: &Rectangle, b: &Rectangle) -> [(Extent, Extent); 4] {
    let ([ax, ay], [bx, by]) = (a.extents, b.extents);
    [(ax, bx), (bx, ax), (ay, by), (by, ay)]
}

impl Layout {
    /// Those that can be in the way of others.
    fn rectangles(&self, declared: &Domains) -> Vec<Rectangle> {
        let rectangle = |place: usize| {
            let extents = [(&self.xs, &self.widths), (&self.ys, &self.heights)]
                .map(|(starts, sizes)| Extent { start: starts[place], size: sizes[place] });
            let has_area = extents.iter().filter(|_| !self.strict).map(|extent| extent.size.at_least(1));
            let presence =
                self.presences.as_ref().map(|atoms| atoms[place]).filter(|&atom| !declared.is_true(atom));
            let solid: Atoms = has_area.chain(presence).filter(|&atom| !declared.is_true(atom)).collect();
            solid.iter().all(|&atom| !declared.is_false(atom)).then_some(Rectangle {
                extents,
                presence,
                solid,
            })
        };
        (0..self.xs.len()).filter_map(rectangle).collect()
    }
}

impl Claim for Layout {
    fn validate(&self, _: &Domains) -> Result<(), ModelError> {
        let presences = self.presences.as_ref().map_or(self.xs.len(), Atoms::len);
        let lists = [
            ("ys", self.ys.len()),
            ("widths", self.widths.len()),
            ("heights", self.heights.len()),
            ("presences", presences),
        ];
        lists.into_iter().try_for_each(|list| same_length(("xs", self.xs.len()), list))
    }

    fn holds(&self, values: Values<'_>) -> bool {
        let [x, y, w, h] = [&self.xs, &self.ys, &self.widths, &self.heights].map(|list| values.all(list));
        let is_solid = |&i: &usize| {
            (self.strict || w[i].min(h[i]) > 0)
                && self.presences.as_ref().is_none_or(|atoms| values.is(atoms[i]))
        };
        let mut solid: Vec<_> = (0..x.len()).filter(is_solid).collect();
        solid.sort_unstable_by_key(|&i| x[i]);
        let is_clear = |(place, &i): (usize, &usize)| {
            let mut near = solid[place + 1..].iter().take_while(|&&j| x[j] < x[i] + w[i]);
            near.all(|&j| x[j] + w[j] <= x[i] || y[i] + h[i] <= y[j] || y[j] + h[j] <= y[i])
        };
        w.iter().chain(&h).all(|&size| size >= 0) && solid.iter().enumerate().all(is_clear)
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        for &size in self.widths.iter().chain(&*self.heights) {
            if compiler.bounds(size).0 < 0 {
                compiler.clause([size.at_least(0)])?;
            }
        }
        let all = self.rectangles(compiler.declared);
        if all.len() < 2 {
            return Ok(());
        }
        let spans = [0, 1].map(|axis| span(compiler, &all, axis));
        let is_wide = spans.iter().any(|&span| span > MAX_NARROW_SPAN);
        if all.len() <= if is_wide { MAX_RELATED_IF_WIDE } else { MAX_RELATED } {
            for (place, a) in all.iter().enumerate() {
                all[..place].iter().try_for_each(|b| relate(compiler, b, a))?;
            }
        } else {
            compiler.post(Neighbours::new(all.clone()))?;
        }
        (0..2).try_for_each(|axis| post_shadows(compiler, &all, axis, spans[1 - axis]))
    }
}
