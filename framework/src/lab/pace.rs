//! How far out an algorithm's speed lets each of its methods be tried.

use std::time::Duration;

use super::trial::Method;

/// How long an algorithm may take over one family at one length, for the next length to be tried the same way.
///
/// Nothing tells what a call will cost: a view may follow a line to every cell, and `has_los` may make a whole view.
/// At twice the length either takes at most eight times as long, so the time of one length bounds that of the next.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    pub views: Duration,
    /// For a few calls on each map. It is about a hundred times what a line to the far end needs.
    pub has_los: Duration,
    /// For a call about every cell along the way.
    pub has_los_for_views: Duration,
}

impl Patience {
    pub const USUAL: Self = Self {
        views: Duration::from_millis(4),
        has_los: Duration::from_millis(400),
        has_los_for_views: Duration::from_millis(30),
    };
}

/// How a property uses the two methods on long maps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Methods {
    /// Each finds flaws of its own.
    Both,
    /// `has_los` takes many calls to tell, so it only stands in for views that have grown too slow.
    ViewsFirst,
    ViewsOnly,
}

/// The methods that are still quick enough on one family of maps, and how far they have got.
#[derive(Clone)]
pub(super) struct Pace {
    methods: Methods,
    patience: Patience,
    views_are_quick: bool,
    has_los_is_quick: bool,
    pub reach: i32,
    pub view_reach: i32,
}

impl Pace {
    pub fn new(methods: Methods, patience: Patience) -> Self {
        Self { methods, patience, views_are_quick: true, has_los_is_quick: true, reach: 0, view_reach: 0 }
    }

    /// The methods for the next length. A flaw that `has_los` shows is the cheaper to shrink, so it comes first.
    pub fn affordable(&self) -> Vec<Method> {
        let wants_has_los = match self.methods {
            Methods::Both => true,
            Methods::ViewsFirst => !self.views_are_quick,
            Methods::ViewsOnly => false,
        };
        let has_los = (wants_has_los && self.has_los_is_quick).then_some(Method::HasLos);
        has_los.into_iter().chain(self.views_are_quick.then_some(Method::View)).collect()
    }

    /// A method took this `time` over the maps of this `length`.
    pub fn note(&mut self, method: Method, length: i32, time: Duration) {
        self.reach = length;
        match (method, self.methods) {
            (Method::View, _) => {
                self.view_reach = length;
                self.views_are_quick = time <= self.patience.views;
            }
            (Method::HasLos, Methods::ViewsFirst) => self.has_los_is_quick = time <= self.patience.has_los_for_views,
            (Method::HasLos, _) => self.has_los_is_quick = time <= self.patience.has_los,
        }
    }
}
