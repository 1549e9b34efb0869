//! Why a line that does not read as rows is skipped or refused. This table is the documentation.

use crate::stream::read::text::reason::{Reason, Reason::*, Verdict};
use crate::stream::read::{Options, Reader};
use crate::*;

const SPACED: &str = GRID;
const COMMAS: &str = "2,0,2,4\n2,2,2,0\n4,4,4,4\n0,0,0,0\n";
const ON_ONE_LINE: &str = "2,0,2,4,2,2,2,0,4,4,4,4,0,0,0,0\n";
const WITH_BLANKS: &str = "2,,2,4,2,2,2,,4,4,4,4,,,,\n";
const OPEN_BRACKET: &str = "Board: [[2,0,2,4],\n";

const SKIPPED: bool = true;
const REFUSED: bool = false;

/// What stands above the line, the line, what the command does with it, and why.
const TABLE: &[(&str, &str, bool, Reason)] = &[
    // Nothing but rows stands inside a literal.
    (OPEN_BRACKET, "Game 2", REFUSED, InsideBrackets),
    // Its `dir` would be ignored in a grid.
    (SPACED, r#"{"board": 7, "dir": "left"}"#, REFUSED, JsonRecord),
    // The names that pandas and spreadsheets give to columns.
    (SPACED, "0,1,2,3", SKIPPED, CountingHeader),
    (SPACED, "```text", SKIPPED, CodeFence),
    // Four cells in a row, or 16 words that look like a board, whatever stands around them.
    (SPACED, "the top row is 2 0 2 4 now", REFUSED, HoldsCells),
    (SPACED, "x x 2 x / x x x x / x x x x / x x 2 x", REFUSED, HoldsCells),
    // Cells, and one letter that may stand for an empty one, whatever label they have.
    (SPACED, "2 O 2 O", REFUSED, StrayLetter),
    (SPACED, "Row 1: x x 2 x", REFUSED, StrayLetter),
    // Powers of two with the same unit.
    (SPACED, "8k 4k 2k 1k", REFUSED, MarkedTiles),
    // Text has a word, a time or a prompt's sign.
    (SPACED, "2 0 2", REFUSED, NoName),
    (SPACED, "2048", REFUSED, NoName),
    // As long as a row, and all that is no cell is the same word.
    (SPACED, "2 oops 2 4", REFUSED, OneBadWord),
    (SPACED, "nan nan nan nan", REFUSED, OneBadWord),
    // Four words that start with a tile, and none has over three letters.
    (SPACED, "2 x y z", REFUSED, ShortWords),
    (SPACED, "4 new max hit", REFUSED, ShortWords),
    // A short or long row with one kind of slip.
    (SPACED, "2 x 4", REFUSED, CellsAroundOneWord),
    // No more cells than words, and it does not start as a row does.
    (SPACED, "Score: 2048", SKIPPED, MostlyWords),
    (SPACED, "Move 12, score 2048", SKIPPED, MostlyWords),
    (COMMAS, "Score,2048,Best,4096", SKIPPED, MostlyWords),
    // Its words decide nothing, but only spaces split it, or it has another shape than the rows.
    (SPACED, "4 moves to go", SKIPPED, FitsNoTable),
    (SPACED, "w x y z", SKIPPED, FitsNoTable),
    (SPACED, "4,moves,to,go", SKIPPED, FitsNoTable),
    // Its words decide nothing, and it has the shape of the rows above it.
    (COMMAS, "4,moves,to,go", REFUSED, FitsTheTable),
    // A spreadsheet has padded it, in a table whose blank fields are no cells.
    (COMMAS, "Score,2048,,", SKIPPED, PaddedTitle),
    // The same on a board's one line, where the next board or the last must show what blanks are.
    (ON_ONE_LINE, "Total,2,,,,,,,,,,,,,,", SKIPPED, PaddedLikeABoard),
    (WITH_BLANKS, "Total,2,,,,,,,,,,,,,,", REFUSED, PaddedLikeABoard),
    // It has a board's fields, and too few words to be sure that no board would be lost.
    (WITH_BLANKS, "2,,,,,,,,,,,,,,,lost", REFUSED, AsLongAsABoard),
];

#[test]
fn each_line_is_skipped_or_refused_for_its_reason() {
    let mut wrong = Vec::new();
    for &(above, line, is_skipped, reason) in TABLE {
        let mut reader = Reader::new(Options::default(), None);
        reader.feed(above.as_bytes(), false, &mut Vec::new()).unwrap();
        let ending = run(&["left", "--to", "json"], format!("{above}{line}\n"));
        let was_skipped = ending.status == Some(0) && ending.stdout == JSON_LEFT;
        if (reader.judge(line), was_skipped) != (reason, is_skipped) {
            wrong.push(format!("{line:?} is {:?}: {ending:?}", reader.judge(line)));
        }
        assert_ne!(reason.verdict(), if is_skipped { Verdict::Row } else { Verdict::Text });
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
