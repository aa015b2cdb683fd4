//! What fills the plots that the main cycle leaves: smaller cycles, dead ends, vaults and views.

use delve_framework::prelude::*;

use crate::cycles::{NESTED, Purpose, Step, fits, keys};
use crate::plan::{Link, Plan, Way, shuffled_sides};

/// The most rooms on the new arc of a smaller cycle.
const LONGEST_ARC: usize = 5;
/// How many walks from a node are tried for such an arc.
const TRIES: usize = 4;
/// The most keys. At two locks a key, they stay within [`Blueprint::MOST_LOCKS`].
const MOST_KEYS: i32 = Blueprint::MOST_LOCKS as i32 / 2;
/// On a grid of more plots than this, locks thin out, so that the keys last to its far end.
const CROWDED: u32 = 5000;

impl Plan {
    /// Spreads over the free plots: by smaller cycles while any can be found, and otherwise by branches.
    pub fn fill(&mut self, loops: i32, rng: &mut Rng) {
        let mut nested = 0;
        let mut branched = 0;
        while branched < self.nodes.len() {
            if nested < self.nodes.len() {
                if self.nodes[nested].may_branch() {
                    self.grow(nested, loops, rng);
                }
                nested += 1;
            } else if !self.branch(branched, rng) {
                branched += 1;
            }
        }
    }

    /// Adds a smaller cycle or, since those alone would leave no space for one, a dead end.
    fn grow(&mut self, from: usize, loops: i32, rng: &mut Rng) {
        if rng.one_in(7) {
            if let Some(&plot) = self.wander(from, 1, rng).first() {
                self.add_arc(&[Step::Room(Purpose::Treasure)], from, &[plot], None);
            }
        } else if rng.percent(loops) {
            self.nest_cycle(from, rng);
        }
    }

    fn nest_cycle(&mut self, from: usize, rng: &mut Rng) {
        let Some((plots, to)) = (0..TRIES).find_map(|_| self.find_arc(from, rng)) else { return };
        let may_lock = self.may_lock(rng);
        let suits = |arc| fits(arc, plots.len()) && (may_lock || keys(arc) == 0);
        if let Some(cycle) = rng.pick_weighted(NESTED, |cycle| if suits(cycle.arc) { cycle.weight } else { 0 }) {
            self.add_arc(cycle.arc, from, &plots, Some(to));
            self.keys += keys(cycle.arc);
        }
    }

    /// Free plots that lead from a node to another of its zone, and that other.
    fn find_arc(&self, from: usize, rng: &mut Rng) -> Option<(Vec<Pos>, usize)> {
        let zone = self.nodes[from].zone;
        let may_end = |&to: &usize| to != from && self.nodes[to].zone == zone && self.nodes[to].may_branch();
        let mut walk = self.wander(from, LONGEST_ARC, rng);
        while let Some(&last) = walk.last() {
            let mut beside = shuffled_sides(last, rng).into_iter().filter_map(|plot| self.node_at(plot));
            if let Some(to) = beside.find(may_end) {
                return Some((walk, to));
            }
            walk.pop();
        }
        None
    }

    /// Gives a free plot beside a node to the node itself, or to a new room off it. Returns whether it did.
    fn branch(&mut self, from: usize, rng: &mut Rng) -> bool {
        let node = self.nodes[from];
        let Some(&plot) = self.wander(from, 1, rng).first() else { return false };
        if node.annex.is_none() && rng.one_in(4) {
            self.add_annex(from, plot);
        } else if node.may_branch() || matches!(node.purpose, Purpose::Key(_)) {
            self.add_arc(&[Step::Room(Purpose::Plain)], from, &[plot], None);
        } else {
            return false;
        }
        true
    }

    /// Whether one more lock is welcome. A level whose main cycle has none gets none.
    fn may_lock(&self, rng: &mut Rng) -> bool {
        (1..MOST_KEYS).contains(&self.keys) && rng.below(self.owners.size().area() as u32) < CROWDED
    }

    /// Puts treasure in every dead end that has nothing else. Some become vaults, with the key in a room not far off.
    pub fn add_treasure(&mut self, rng: &mut Rng) {
        let mut dead_ends = Vec::new();
        for (node, links) in self.links_by_node().iter().enumerate() {
            if let (Purpose::Plain | Purpose::Treasure, &[link]) = (self.nodes[node].purpose, &links[..]) {
                self.nodes[node].purpose = Purpose::Treasure;
                dead_ends.push((node, link));
            }
        }
        // A vault leads nowhere and holds no key, so its own key may be in any plain room.
        for (vault, link) in dead_ends {
            let near = Rect::around(self.nodes[vault].plot, 2).cells().filter_map(|plot| self.node_at(plot));
            let is_apart = |node: &usize| !self.links[link].ends.contains(node);
            let holders: Vec<_> =
                near.filter(is_apart).filter(|&node| self.nodes[node].purpose == Purpose::Plain).collect();
            if let Some(&holder) = rng.pick(&holders)
                && rng.one_in(2)
                && self.may_lock(rng)
            {
                self.keys += 1;
                self.nodes[holder].purpose = Purpose::Key(self.keys);
                self.nodes[vault].purpose = Purpose::Vault;
                self.links[link].way = Way::Locked(self.keys);
            }
        }
    }

    /// Lets the goal and the vaults be seen, now and then, from a room that has no way to them.
    pub fn add_views(&mut self, rng: &mut Rng) {
        for (prize, links) in self.links_by_node().iter().enumerate() {
            if !matches!(self.nodes[prize].purpose, Purpose::Goal | Purpose::Vault) || rng.one_in(2) {
                continue;
            }
            let is_linked = |node| links.iter().any(|&link| self.links[link].ends.contains(&node));
            let sides = shuffled_sides(self.nodes[prize].plot, rng);
            let mut beside = sides.into_iter().filter_map(|plot| self.node_at(plot));
            if let Some(viewer) = beside.find(|&node| self.nodes[node].may_branch() && !is_linked(node)) {
                self.links.push(Link { ends: [viewer, prize], way: Way::Barred, has_view: true });
            }
        }
    }
}
