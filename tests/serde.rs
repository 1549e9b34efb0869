//! The documented serde forms. Users store them, so they must never change.

use serde::{Serialize, de::DeserializeOwned};
use std::fmt::Debug;
use tilt2048::{Board, Cell, Direction, DirectionSet, Symmetry, WideBoard};

fn assert_form<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
}

#[test]
fn each_type_has_its_documented_form() {
    let (board, matrix) = (Board::from_bits(0x2101), "[[2,0,2,4],[0,0,0,0],[0,0,0,0],[0,0,0,0]]");
    assert_form(board, matrix);
    assert_form(WideBoard::from(board), matrix);
    assert_form(Direction::ALL, r#"["up","down","left","right"]"#);
    assert_form(DirectionSet::from_bits(0b1010).unwrap(), r#"["down","right"]"#);
    assert_form(Symmetry::HalfTurn, r#""half_turn""#);
    assert_form(Cell::new(0, 3).unwrap(), "[0,3]");
}

#[test]
fn invalid_values_are_refused() {
    let large = "[[65536,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]";
    assert!(serde_json::from_str::<Board>(large).unwrap_err().to_string().contains("too large"));
    assert_eq!(serde_json::from_str::<WideBoard>(large).unwrap().max_tile(), 65536);
    assert!(serde_json::from_str::<WideBoard>(&large.replace("65536", "3")).is_err());
    assert!(serde_json::from_str::<Cell>("[0,4]").is_err());
    assert!(serde_json::from_str::<DirectionSet>(r#"["north"]"#).is_err());
}
