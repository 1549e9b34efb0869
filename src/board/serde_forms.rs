//! The serde forms that cannot be derived. The crate's front page lists them all.

use crate::{AnyBoard, Board, Cell, Direction, DirectionSet, WideBoard};
use core::fmt;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

fn from_matrix<'de, B: AnyBoard, D: Deserializer<'de>>(deserializer: D) -> Result<B, D::Error> {
    B::from_tiles(Deserialize::deserialize(deserializer)?).map_err(Error::custom)
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_tiles().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
        from_matrix(deserializer)
    }
}

impl Serialize for WideBoard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_tiles().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for WideBoard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<WideBoard, D::Error> {
        from_matrix(deserializer)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row() as u8, self.col() as u8].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Cell, D::Error> {
        let [row, col] = <[u8; 2]>::deserialize(deserializer)?;
        Cell::new(row.into(), col.into()).ok_or_else(|| {
            Error::custom(format_args!("no cell at row {row}, column {col}: expected 0 to 3"))
        })
    }
}

impl Serialize for DirectionSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(*self)
    }
}

impl<'de> Deserialize<'de> for DirectionSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<DirectionSet, D::Error> {
        deserializer.deserialize_seq(DirectionList)
    }
}

struct DirectionList;

impl<'de> Visitor<'de> for DirectionList {
    type Value = DirectionSet;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of directions")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<DirectionSet, A::Error> {
        let mut set = DirectionSet::EMPTY;
        while let Some(dir) = list.next_element::<Direction>()? {
            set = set.with(dir);
        }
        Ok(set)
    }
}
