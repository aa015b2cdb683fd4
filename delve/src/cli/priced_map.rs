//! A map file with the prices that `delve path --cost` gives its cells.

use std::str::FromStr;

use delve_framework::generate::Role;
use delve_framework::grid::{Grid, Pos, Rect};
use delve_framework::mapfile::Map;
use delve_framework::path::{PathMap, WalkMap};

/// What it costs to enter one kind of cell.
#[derive(Clone, Copy)]
pub struct RolePrice {
    role: Role,
    price: u8,
}

impl FromStr for RolePrice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected one of . + ~ \" < > and a cost from 1 to 100, such as '~=3'";
        let (symbol, price) = text.split_once('=').ok_or(EXPECTED)?;
        let role = symbol.parse().ok().and_then(Role::from_symbol).ok_or(EXPECTED)?;
        let price = price.parse().map_err(|_| EXPECTED)?;
        if role.is_open() && (1..=100).contains(&price) { Ok(Self { role, price }) } else { Err(EXPECTED) }
    }
}

/// A map to search.
pub enum PricedMap {
    /// Every cell that can be walked costs 1.
    Uniform(WalkMap),
    /// A cell that cannot be walked has a price of 0.
    Weighted { prices: Grid<u8>, least_price: u8 },
}

impl PricedMap {
    /// Of several prices for one role, the last counts.
    pub fn new(map: &Map, given: &[RolePrice]) -> Self {
        if given.iter().all(|given| given.price == 1) {
            return Self::Uniform(WalkMap::from_fn(map.size(), |pos| map.is_walkable(pos)));
        }
        let mut by_role = [1; Role::ALL.len()];
        for given in given {
            by_role[given.role as usize] = given.price;
        }
        let price = |pos| if map.is_walkable(pos) { by_role[map.role(pos) as usize] } else { 0 };
        let prices = Grid::from_fn(map.size(), price);
        let least_price = prices.values().iter().copied().filter(|&price| price > 0).min().unwrap_or(1);
        Self::Weighted { prices, least_price }
    }

    pub fn least_price(&self) -> u32 {
        match self {
            Self::Uniform(_) => 1,
            Self::Weighted { least_price, .. } => (*least_price).into(),
        }
    }
}

impl PathMap for PricedMap {
    fn bounds(&self) -> Rect {
        match self {
            Self::Uniform(map) => map.bounds(),
            Self::Weighted { prices, .. } => prices.size().rect(),
        }
    }

    #[inline]
    fn price(&self, pos: Pos) -> Option<u32> {
        match self {
            Self::Uniform(map) => map.price(pos),
            Self::Weighted { prices, .. } => Some(prices[pos].into()).filter(|&price| price > 0),
        }
    }

    fn as_walk_map(&self) -> Option<&WalkMap> {
        match self {
            Self::Uniform(map) => Some(map),
            Self::Weighted { .. } => None,
        }
    }
}
