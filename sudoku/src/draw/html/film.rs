//! Many scenes in one SVG image. A shape that stays from frame to frame is written once, so the
//! size grows with the changes and not with the grid.

use std::collections::{BTreeMap, HashMap};

use crate::draw::scene::{Bounds, Layer, Scene, svg};

#[derive(Default)]
pub(super) struct Film {
    frames: usize,
    bounds: Bounds,
    layers: BTreeMap<Layer, Vec<Run>>,
    /// Where each element of the last frame is in its layer.
    showing: HashMap<(Layer, String), usize>,
}

/// An element, and the frames that show it.
struct Run {
    element: String,
    first: usize,
    last: usize,
}

impl Film {
    pub(super) fn add(&mut self, scene: &Scene) {
        let (frame, mut showing) = (self.frames, HashMap::new());
        let mut previous = None;
        for (layer, shape) in scene.shapes() {
            let (key, runs) = ((*layer, svg::element(shape)), self.layers.entry(*layer).or_default());
            let keeps_order = |&place: &usize| *layer == Layer::Digits || Some((*layer, place)) > previous;
            let place = self.showing.remove(&key).filter(keeps_order).unwrap_or_else(|| {
                runs.push(Run { element: key.1.clone(), first: frame, last: frame });
                runs.len() - 1
            });
            runs[place].last = frame;
            previous = Some((*layer, place));
            showing.insert(key, place);
        }
        (self.frames, self.showing, self.bounds) = (frame + 1, showing, self.bounds.union(scene.bounds()));
    }

    /// It shows the first frame. Each group names its frames in `data-first` and `data-last`.
    pub(super) fn svg(&self) -> String {
        let together = |a: &Run, b: &Run| (a.first, a.last) == (b.first, b.last);
        let group = |runs: &[Run]| {
            let Run { first, last, .. } = runs[0];
            let display = if first == 0 { "" } else { r#" display="none""# };
            let elements: String = runs.iter().map(|run| run.element.as_str()).collect();
            format!("<g data-first=\"{first}\" data-last=\"{last}\"{display}>{elements}</g>\n")
        };
        let groups = self.layers.values().flat_map(|runs| runs.chunk_by(together)).map(group);
        svg::image(self.bounds.padded(0.15), &groups.collect::<String>())
    }
}
