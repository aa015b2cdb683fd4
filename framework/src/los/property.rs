//! What a sight algorithm may promise about its views.

use std::fmt;

/// Something that a sight algorithm may promise. Each is judged at unlimited range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Property {
    /// For open cells a and b, a sees b exactly when b sees a.
    Symmetric,
    /// Every floor cell of an empty rectangular room or straight corridor sees all its walls, corners too.
    ExpansiveWalls,
    /// Behind an adjacent pillar, the hidden cells per ring never shrink, and grow past one.
    ExpandingShadows,
    /// Before a diagonal step round a corner, the viewer sees every floor neighbour of the cell stepped to.
    NoBlindCorners,
    /// Every seen floor is joined to the viewer through seen cells.
    ConnectedView,
    /// Every cell hidden by a lone pillar is joined to it through hidden cells.
    ConnectedShadows,
    /// Nothing outside a sealed room is seen from within.
    NoLeaks,
    /// Rotating or mirroring the map does the same to the view.
    Isotropic,
    /// `has_los` and the whole view agree.
    Consistent,
}

impl Property {
    /// Every property.
    pub const ALL: [Self; 9] = [
        Self::Symmetric,
        Self::ExpansiveWalls,
        Self::ExpandingShadows,
        Self::NoBlindCorners,
        Self::ConnectedView,
        Self::ConnectedShadows,
        Self::NoLeaks,
        Self::Isotropic,
        Self::Consistent,
    ];

    /// The name used in reports and on the command line.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Symmetric => "symmetric",
            Self::ExpansiveWalls => "expansive_walls",
            Self::ExpandingShadows => "expanding_shadows",
            Self::NoBlindCorners => "no_blind_corners",
            Self::ConnectedView => "connected_view",
            Self::ConnectedShadows => "connected_shadows",
            Self::NoLeaks => "no_leaks",
            Self::Isotropic => "isotropic",
            Self::Consistent => "consistent",
        }
    }

    /// What it means, in one sentence.
    #[must_use]
    pub const fn summary(self) -> &'static str {
        match self {
            Self::Symmetric => "For open cells a and b, a sees b exactly when b sees a.",
            Self::ExpansiveWalls => {
                "Every floor cell of an empty rectangular room or straight corridor sees all its walls, corners too."
            }
            Self::ExpandingShadows => {
                "Behind an adjacent pillar, the hidden cells per ring never shrink, and grow past one."
            }
            Self::NoBlindCorners => {
                "Before a diagonal step round a corner, the viewer sees every floor neighbour of the cell stepped to."
            }
            Self::ConnectedView => "Every seen floor is joined to the viewer through seen cells.",
            Self::ConnectedShadows => "Every cell hidden by a lone pillar is joined to it through hidden cells.",
            Self::NoLeaks => "Nothing outside a sealed room is seen from within.",
            Self::Isotropic => "Rotating or mirroring the map does the same to the view.",
            Self::Consistent => "has_los and the whole view agree.",
        }
    }
}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
