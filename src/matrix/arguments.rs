//! The types that `tilt` takes. Callers never name these traits.

use super::{ShapeError, integer::Integer};
use crate::{Direction, ParseDirectionError};

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a direction",
    label = "expected a `Direction`, or a name such as \"left\"",
    note = "for a number from 0 to 3, use `Direction::from_index`"
)]
pub trait DirectionOrName {
    fn direction(&self) -> Result<Direction, ParseDirectionError>;
}

impl DirectionOrName for Direction {
    #[inline(always)]
    fn direction(&self) -> Result<Direction, ParseDirectionError> {
        Ok(*self)
    }
}

impl DirectionOrName for &Direction {
    #[inline(always)]
    fn direction(&self) -> Result<Direction, ParseDirectionError> {
        Ok(**self)
    }
}

#[diagnostic::do_not_recommend]
impl<Name: AsRef<str>> DirectionOrName for Name {
    #[inline(always)]
    fn direction(&self) -> Result<Direction, ParseDirectionError> {
        self.as_ref().parse()
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a matrix that can be tilted",
    label = "expected rows of integers, such as `[[i32; 4]; 4]` or `Vec<Vec<u64>>`",
    note = "pass the matrix itself, a clone of it, or `&mut` it; a `Board` has its own `tilt`"
)]
pub trait Matrix<Row, Tile> {
    fn rows<'a>(&'a mut self) -> Result<[&'a mut [Tile; 4]; 4], ShapeError>
    where
        Row: 'a;
}

#[diagnostic::do_not_recommend]
impl<M: AsMut<[Row]>, Row: AsMut<[Tile]>, Tile: Integer> Matrix<Row, Tile> for M {
    #[inline(always)]
    fn rows<'a>(&'a mut self) -> Result<[&'a mut [Tile; 4]; 4], ShapeError>
    where
        Row: 'a,
    {
        let [a, b, c, d] = four(self, None)?;
        let (a, b) = (four(a, Some(0))?, four(b, Some(1))?);
        let (c, d) = (four(c, Some(2))?, four(d, Some(3))?);
        Ok([a, b, c, d])
    }
}

/// The cells of `row`, or without one the rows of the matrix.
#[inline(always)]
fn four<T>(items: &mut impl AsMut<[T]>, row: Option<u8>) -> Result<&mut [T; 4], ShapeError> {
    let items = items.as_mut();
    let found = items.len();
    items.try_into().map_err(|_| ShapeError { row, found })
}
