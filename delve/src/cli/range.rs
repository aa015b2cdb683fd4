//! The flags of every command that computes sight.

use delve_framework::los::{Cone, Radius, Range, Shape};

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct RangeArgs {
    /// How far the viewer sees [default: 8]
    #[arg(long, value_name = "N|unlimited")]
    radius: Option<Radius>,
    /// How distance is measured [default: circle]
    #[arg(long, value_name = "circle|square|diamond")]
    shape: Option<Shape>,
    /// Look one way only, such as ne,90, or toward an offset, such as 5,-2,90
    #[arg(long, value_name = "DIRECTION,DEGREES", allow_hyphen_values = true)]
    cone: Option<Cone>,
}

impl RangeArgs {
    /// The range that the flags give, with what they leave out taken from the map's `own`, or else the defaults.
    pub fn or(self, own: Option<Range>) -> Range {
        let own = own.unwrap_or(Range::circle(8));
        Range {
            radius: self.radius.unwrap_or(own.radius),
            shape: self.shape.unwrap_or(own.shape),
            cone: self.cone.or(own.cone),
        }
    }
}

impl From<RangeArgs> for Range {
    fn from(flags: RangeArgs) -> Self {
        flags.or(None)
    }
}
