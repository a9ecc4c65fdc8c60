//! What the tactics of a search can learn by reading a model: which variables are decisions,
//! what the cost is made of, and what each value adds to it.
//!
//! Apart from the [`Addends`], all this is advice. A wrong guess makes a search longer, but never wrong.

mod addends;
mod flow;
mod routes;
mod schedule;
mod taste;
mod web;

use std::sync::Arc;

pub(crate) use addends::Addends;
use flow::Flow;
pub(crate) use flow::Recipe;
pub(crate) use routes::RoadMap;
use schedule::Schedule;
use taste::Tastes;
use web::Web;

use crate::domains::Domains;
use crate::model::Entry;
use crate::variables::IntVar;

pub(crate) struct Outline {
    pub entries: Arc<Vec<Entry>>,
    /// The domains at the root of the search, before any bound on the cost.
    pub root: Domains,
    pub cost: Option<IntVar>,
    pub web: Web,
    pub flow: Flow,
    /// The open variables that no statement defines, in the model's order.
    pub decisions: Vec<u32>,
    pub addends: Addends,
    pub tastes: Tastes,
    pub schedule: Schedule,
    pub road_maps: Vec<RoadMap>,
}

impl Outline {
    pub fn new(entries: Arc<Vec<Entry>>, root: Domains, cost: Option<IntVar>) -> Self {
        let web = Web::new(&entries, &root);
        let flow = Flow::new(&entries, &web, &root, cost);
        let is_decision = |&index: &u32| !web.users(index).is_empty() && flow.definer(index).is_none();
        Self {
            decisions: (0..root.vars.len() as u32).filter(is_decision).collect(),
            addends: cost.map(|cost| Addends::new(cost, &entries, &flow, &root)).unwrap_or_default(),
            tastes: Tastes::new(cost, &entries, &flow, &root),
            schedule: Schedule::new(&entries, &root),
            road_maps: routes::road_maps(&entries, &root),
            entries,
            root,
            cost,
            web,
            flow,
        }
    }

    /// About the work of reading it all.
    pub fn size(&self) -> u64 {
        (self.root.vars.len() + self.web.size()) as u64
    }
}
