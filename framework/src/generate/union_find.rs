//! Union-find: which things have been joined so far.

/// The numbers below some count, in sets that can be joined.
pub(super) struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    /// Each number in a set of its own.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// Joins the sets of `a` and `b`, and says whether they were apart.
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let a = self.root(a);
        let b = self.root(b);
        self.parents[a.max(b) as usize] = a.min(b);
        a != b
    }

    /// The number that stands for the whole set. The path to it is halved on the way.
    fn root(&mut self, mut item: u32) -> u32 {
        while self.parents[item as usize] != item {
            let grandparent = self.parents[self.parents[item as usize] as usize];
            self.parents[item as usize] = grandparent;
            item = grandparent;
        }
        item
    }
}
