//! The level as a graph, laid out on a coarse grid of plots.

use delve_framework::prelude::*;

use crate::cycles::{Purpose, Step, least_rooms, stretches};

/// A room to be.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub plot: Pos,
    /// A second plot that the room spreads over. No link leads to it.
    pub annex: Option<Pos>,
    pub purpose: Purpose,
    /// Nodes of one zone are joined with no lock or guard between them, so a new way between two spoils nothing.
    pub zone: usize,
}

impl Node {
    /// Whether more ways may lead from it. The others are meant to be reached only as their cycle says.
    pub fn may_branch(&self) -> bool {
        matches!(self.purpose, Purpose::Plain | Purpose::Entrance | Purpose::Hall | Purpose::Danger)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Open,
    /// Needs the key of this value.
    Locked(i32),
    Barred,
}

/// What lies between two nodes whose plots are side by side.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub ends: [usize; 2],
    pub way: Way,
    pub has_view: bool,
}

#[derive(Debug)]
pub struct Plan {
    /// The type of the main cycle.
    pub name: &'static str,
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    /// The node that has each plot.
    pub owners: Grid<Option<usize>>,
    /// How many keys there are. Their values count from 1.
    pub keys: i32,
}

impl Plan {
    pub fn new(name: &'static str, size: Size) -> Self {
        Self { name, nodes: Vec::new(), links: Vec::new(), owners: Grid::new(size, None), keys: 0 }
    }

    /// Adds a plain node in a zone of its own.
    pub fn add_node(&mut self, plot: Pos) -> usize {
        let node = self.nodes.len();
        self.nodes.push(Node { plot, annex: None, purpose: Purpose::Plain, zone: node });
        self.owners[plot] = Some(node);
        node
    }

    pub fn add_annex(&mut self, node: usize, plot: Pos) {
        self.nodes[node].annex = Some(plot);
        self.owners[plot] = Some(node);
    }

    pub fn is_free(&self, plot: Pos) -> bool {
        self.owners.get(plot) == Some(&None)
    }

    /// The node that a link to this plot would lead to.
    pub fn node_at(&self, plot: Pos) -> Option<usize> {
        self.owners.get(plot)?.filter(|&node| self.nodes[node].plot == plot)
    }

    /// Up to `length` free plots, each beside the last, that lead from a node.
    pub fn wander(&self, from: usize, length: usize, rng: &mut Rng) -> Vec<Pos> {
        let mut walk = Vec::new();
        let mut here = self.nodes[from].plot;
        while walk.len() < length {
            let is_open = |plot: &Pos| self.is_free(*plot) && !walk.contains(plot);
            let Some(next) = shuffled_sides(here, rng).into_iter().find(is_open) else { break };
            walk.push(next);
            here = next;
        }
        walk
    }

    /// Links a path of nodes as `arc` says, and gives their purposes to the `rooms` nodes that follow the first.
    /// If the path goes on to one more node, that is where the arc ends.
    ///
    /// The arc's keys are numbered on from [`Self::keys`], which the caller raises once its cycle is whole.
    pub fn lay(&mut self, arc: &[Step], path: &[usize], rooms: usize) {
        let link = |ends: &[usize]| Link { ends: [ends[0], ends[1]], way: Way::Open, has_view: false };
        let mut links: Vec<_> = path.windows(2).map(link).collect();
        let mut purposes = Vec::new();
        let mut spare = rooms - least_rooms(arc);
        let mut stretches = stretches(arc);
        for &step in arc {
            match step {
                Step::Room(Purpose::Key(key)) => purposes.push(Purpose::Key(self.keys + key)),
                Step::Room(purpose) => purposes.push(purpose),
                Step::Rooms(purpose) => {
                    let share = spare.div_ceil(stretches);
                    purposes.resize(purposes.len() + share, purpose);
                    spare -= share;
                    stretches -= 1;
                }
                Step::Lock(key) => links[purposes.len()].way = Way::Locked(self.keys + key),
                Step::Barrier => links[purposes.len()].way = Way::Barred,
                Step::View => links[purposes.len()].has_view = true,
            }
        }
        for (link, purpose) in links.iter().zip(purposes) {
            let [before, node] = link.ends;
            self.nodes[node].purpose = purpose;
            if link.way == Way::Open && self.nodes[before].purpose != Purpose::Guard {
                self.nodes[node].zone = self.nodes[before].zone;
            }
        }
        self.links.append(&mut links);
    }

    /// Adds a node on each of `plots`, and lays `arc` through them from one node to another, or to a dead end.
    pub fn add_arc(&mut self, arc: &[Step], from: usize, plots: &[Pos], to: Option<usize>) {
        let mut path = vec![from];
        for &plot in plots {
            path.push(self.add_node(plot));
        }
        path.extend(to);
        self.lay(arc, &path, plots.len());
    }

    /// For each node, the indices of its links.
    pub fn links_by_node(&self) -> Vec<Vec<usize>> {
        let mut by_node = vec![Vec::new(); self.nodes.len()];
        for (index, link) in self.links.iter().enumerate() {
            for node in link.ends {
                by_node[node].push(index);
            }
        }
        by_node
    }
}

/// The four plots beside one, in a random order.
pub fn shuffled_sides(plot: Pos, rng: &mut Rng) -> [Pos; 4] {
    let mut sides = plot.orthogonal_neighbours();
    rng.shuffle(&mut sides);
    sides
}
