//! Why a line that does not read as rows is skipped as text, or refused as a row that went wrong.
//!
//! `tests/command/reasons.rs` has a table of lines for each reason.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Text,
    /// Text if the boards beside it write their empty cells out, and otherwise a row.
    TextIfBlanksAreNoCells,
    Row,
}

/// In the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    // From where it stands, or from its syntax: `GridReader::judge`.
    InsideBrackets,
    JsonRecord,
    CountingHeader,
    CodeFence,

    // From its own words, which show it to be a row: `prose::likeness`.
    HoldsCells,
    StrayLetter,
    MarkedTiles,
    NoName,
    OneBadWord,
    ShortWords,
    CellsAroundOneWord,

    // From its words and the table around it: `Context::judge`.
    MostlyWords,
    FitsNoTable,
    PaddedTitle,
    FitsTheTable,
    PaddedLikeABoard,
    AsLongAsABoard,
}

impl Reason {
    pub fn verdict(self) -> Verdict {
        use Reason::*;
        match self {
            CountingHeader | CodeFence | MostlyWords | FitsNoTable | PaddedTitle => Verdict::Text,
            PaddedLikeABoard => Verdict::TextIfBlanksAreNoCells,
            InsideBrackets | JsonRecord | HoldsCells | StrayLetter | MarkedTiles | NoName
            | OneBadWord | ShortWords | CellsAroundOneWord | FitsTheTable | AsLongAsABoard => {
                Verdict::Row
            }
        }
    }
}
