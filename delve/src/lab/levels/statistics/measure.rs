//! What is measured of each level.

use std::time::Duration;

use delve_lab::format_duration;

/// One figure of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    Open,
    Rooms,
    Loops,
    DeadEnds,
    Chokepoints,
    Stairs,
    Locks,
    Keys,
    Walk,
    Seen,
    Time,
}

/// How a measure is presented.
#[derive(Clone, Copy, Debug)]
pub struct About {
    pub heading: &'static str,
    /// Its name in JSON.
    pub key: &'static str,
    pub unit: Unit,
    pub meaning: &'static str,
}

/// What kind of number a measure is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A whole number.
    Count,
    /// From 0 to 1.
    Share,
    /// A mean of counts.
    Mean,
    Nanoseconds,
}

impl Measure {
    pub const ALL: [Self; 11] = [
        Self::Open,
        Self::Rooms,
        Self::Loops,
        Self::DeadEnds,
        Self::Chokepoints,
        Self::Stairs,
        Self::Locks,
        Self::Keys,
        Self::Walk,
        Self::Seen,
        Self::Time,
    ];

    pub fn about(self) -> About {
        use Unit::{Count, Mean, Nanoseconds, Share};
        let (heading, key, unit, meaning) = match self {
            Self::Open => ("open", "open_share", Share, "the share of all cells that can be walked"),
            Self::Rooms => ("rooms", "rooms", Count, "the rooms that the generator reports, vaults too"),
            Self::Loops => ("loops", "loops", Count, "obstacles that can be walked round, lone pillars excepted"),
            Self::DeadEnds => ("dead ends", "dead_ends", Count, "open cells with just one open cell at their sides"),
            Self::Chokepoints => ("chokepoints", "chokepoints", Count, "corridors and gaps that have no way round"),
            Self::Stairs => ("stairs", "stairs_distance", Count, "steps between the stairs, with every lock open"),
            Self::Locks => ("locks", "locks", Count, "the marks that are locks"),
            Self::Keys => ("keys", "keys_fetched", Count, "keys fetched, nearest first, until the way down is open"),
            Self::Walk => ("walk", "walk_with_keys", Count, "steps between the stairs, with those keys fetched"),
            Self::Seen => ("seen", "cells_seen", Mean, "cells in a view"),
            Self::Time => ("time", "ns_per_level", Nanoseconds, "time to make and validate a level"),
        };
        About { heading, key, unit, meaning }
    }

    /// What some level of a generator must have, or else this measure says nothing of it.
    pub fn needs(self) -> Option<Self> {
        match self {
            Self::Rooms => Some(Self::Rooms),
            Self::Locks | Self::Keys | Self::Walk => Some(Self::Locks),
            _ => None,
        }
    }

    /// Why a generator has no figures for it.
    pub fn absence(self) -> String {
        format!("reports no {}", self.needs().unwrap_or(self).about().heading)
    }

    /// The value of one level, as text.
    pub fn value(self, value: f64) -> String {
        if self.about().unit == Unit::Count { format!("{value:.0}") } else { self.average(value) }
    }

    /// A mean or a deviation, as text.
    pub fn average(self, value: f64) -> String {
        match self.about().unit {
            Unit::Share => format!("{:.1}%", value * 100.0),
            Unit::Nanoseconds => format_duration(Duration::from_nanos(value as u64)),
            Unit::Count | Unit::Mean if value < 1000.0 => format!("{value:.1}"),
            Unit::Count | Unit::Mean => format!("{value:.0}"),
        }
    }
}
