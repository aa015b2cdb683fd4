//! Conversions with mint's types, which glam, nalgebra, cgmath and ultraviolet convert to in turn.

use mint::{IntoMint, Point2, Vector2};

use super::Pos;

impl From<Point2<i32>> for Pos {
    #[inline]
    fn from(Point2 { x, y }: Point2<i32>) -> Self {
        Self { x, y }
    }
}

impl From<Vector2<i32>> for Pos {
    #[inline]
    fn from(Vector2 { x, y }: Vector2<i32>) -> Self {
        Self { x, y }
    }
}

impl From<Pos> for Point2<i32> {
    #[inline]
    fn from(Pos { x, y }: Pos) -> Self {
        Self { x, y }
    }
}

impl From<Pos> for Vector2<i32> {
    #[inline]
    fn from(Pos { x, y }: Pos) -> Self {
        Self { x, y }
    }
}

impl IntoMint for Pos {
    type MintType = Point2<i32>;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_coordinate_keeps_its_place() {
        let pos = Pos::new(3, -4);
        assert_eq!(Point2::from(pos), Point2 { x: 3, y: -4 });
        assert_eq!(Vector2::from(pos), Vector2 { x: 3, y: -4 });
        assert_eq!(Pos::from(Point2 { x: 3, y: -4 }), pos);
        assert_eq!(Pos::from(Vector2 { x: 3, y: -4 }), pos);
    }
}
