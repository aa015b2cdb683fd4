//! The maps that every group runs on.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use delve_framework::mapfile;
use delve_framework::prelude::*;

pub struct BenchMap {
    pub name: String,
    pub sight: SightMap,
    /// The file that it was read from, if it was not generated.
    pub file: Option<PathBuf>,
}

impl BenchMap {
    /// Open cells drawn at random, the same on every run.
    pub fn points(&self, count: usize) -> Vec<Pos> {
        let open = Vec::from_iter(self.sight.open_cells());
        let mut rng = Rng::new(1, "points", 0);
        (0..count).map_while(|_| rng.pick(&open).copied()).collect()
    }
}

/// Every `.map` file of a folder.
pub fn read_folder(folder: &Path) -> Result<Vec<BenchMap>> {
    // Cargo runs a benchmark in its package, and users name the folder from the workspace.
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
    let entries = folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "map"));
    files.sort();
    ensure!(!files.is_empty(), "{} holds no .map file", folder.display());
    let read = |file: PathBuf| {
        let sight = mapfile::read(&file, None).with_context(|| format!("cannot read {}", file.display()))?.sight_map();
        Ok(BenchMap { name: file.file_stem().unwrap_or_default().display().to_string(), sight, file: Some(file) })
    };
    files.into_iter().map(read).collect()
}

/// Four kinds of map, each at a game's size and at one small enough to suit libtcod, which clears all of it for each view.
/// They are drawn here so that tuning a generator does not move the figures.
pub fn generated() -> Vec<BenchMap> {
    type Walls = fn(Size, &mut Rng) -> Grid<bool>;
    let kinds: [(&str, Walls); 4] = [
        ("dungeon", dungeon),
        ("cave", cave),
        ("open", |size, _| Grid::new(size, false)),
        ("pillars", |size, rng| Grid::from_fn(size, |_| rng.percent(10))),
    ];
    let draw = |(kind, walls): (&str, Walls), size: Size| {
        let walls = walls(size, &mut Rng::new(1, kind, 0));
        let sight = SightMap::from_fn(size, |pos| walls[pos] || !size.rect().grown(-1).contains(pos));
        BenchMap { name: format!("{kind} {size}"), sight, file: None }
    };
    kinds.into_iter().flat_map(|kind| [Size::new(40, 25), Size::new(160, 100)].map(|size| draw(kind, size))).collect()
}

/// Rooms apart from each other, each joined to the nearest earlier one by a bent corridor.
fn dungeon(size: Size, rng: &mut Rng) -> Grid<bool> {
    let mut walls = Grid::new(size, true);
    let mut rooms = Vec::<Rect>::new();
    for _ in 0..size.area() / 30 {
        let room = Rect::new(rng.pos_in(size.rect()), Size::new(rng.range(4..=14), rng.range(3..=9)));
        let grown = room.grown(1);
        if grown.intersection(size.rect()) == grown && !rooms.iter().any(|other| other.overlaps(grown)) {
            let from = room.centre();
            let to = rooms.iter().map(|other| other.centre()).min_by_key(|to| to.distance(from)).unwrap_or(from);
            let bend = Pos::new(from.x, to.y);
            room.cells().chain(line(from, bend)).chain(line(bend, to)).for_each(|pos| walls[pos] = false);
            rooms.push(room);
        }
    }
    walls
}

/// Noise, smoothed by majority.
fn cave(size: Size, rng: &mut Rng) -> Grid<bool> {
    (0..4).fold(Grid::from_fn(size, |_| rng.percent(45)), |walls, _| {
        Grid::from_fn(size, |pos| {
            Rect::around(pos, 1).cells().filter(|&near| walls.get(near) != Some(&false)).count() >= 5
        })
    })
}
