//! A size as it crosses: any two numbers, until they are checked.

use crate::grid::Size;

/// A width and a height in cells. Written `WxH`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DelveSize {
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl DelveSize {
    /// The greatest width or height of a map.
    pub const MAX_SIDE: i32 = 4096;

    /// The size, if a map can have it.
    #[inline]
    pub(crate) fn checked(self) -> Result<Size, String> {
        let Self { width, height } = self;
        let possible = 0..=Size::MAX_SIDE;
        if possible.contains(&width) && possible.contains(&height) {
            Ok(Size::new(width, height))
        } else {
            Err(format!("it was given a map of {width}x{height}"))
        }
    }

    /// The nearest size whose sides are from 0 to `longest`.
    pub(crate) fn clamped(self, longest: i32) -> Size {
        Size::new(self.width.min(longest), self.height.min(longest))
    }
}

const _: () = assert!(DelveSize::MAX_SIDE == Size::MAX_SIDE);

impl From<Size> for DelveSize {
    #[inline]
    fn from(size: Size) -> Self {
        Self { width: size.width, height: size.height }
    }
}
