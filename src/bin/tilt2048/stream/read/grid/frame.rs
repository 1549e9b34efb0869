//! Decides whether a line such as `,,,` or `- - - -` is an empty row, or padding, a rule or a
//! spreadsheet's spacer. Lines wait here while that is open, so no answer is ever taken back.

use super::row::{Row, Spelling};
use super::stack::{Gap, Stack};
use crate::stream::{fault::Fault, read::Entry};

/// A regular way to put doubtful lines around rows: how many stand above the first row, between two
/// rows of a board, and between two boards.
#[derive(Clone, Copy)]
struct Spacing {
    above: usize,
    rows: usize,
    boards: usize,
}

impl Spacing {
    const NONE: Spacing = Spacing::new([0, 0, 0]);

    const fn new([above, rows, boards]: [usize; 3]) -> Spacing {
        Spacing { above, rows, boards }
    }

    /// Those that files use with lines like this one.
    fn likely(row: &Row) -> Vec<Spacing> {
        let tall_cells =
            (1..=4).flat_map(|padding| (0..=padding).map(move |above| [above, padding, padding]));
        let all: Vec<[usize; 3]> = match row.doubt {
            _ if row.width == 16 => vec![],
            Some(Spelling::Blank) if row.has_borders => {
                tall_cells.chain([[0, 1, 0], [1, 0, 0], [1, 0, 1], [0, 0, 1]]).collect()
            }
            Some(Spelling::Blank) => vec![[0, 0, 1], [0, 0, 2], [1, 0, 1], [1, 0, 2]],
            Some(Spelling::Counting) => vec![],
            _ => vec![[0, 0, 1], [1, 0, 1], [1, 0, 2], [0, 1, 0], [1, 1, 1]],
        };
        all.into_iter().map(Spacing::new).collect()
    }

    /// Where line `at` of the frame stands in its board's pattern.
    fn place(self, at: usize) -> Option<usize> {
        Some(at.checked_sub(self.above)? % (4 + 3 * self.rows + self.boards))
    }

    fn has_row_at(self, at: usize) -> bool {
        self.place(at)
            .is_some_and(|place| place % (self.rows + 1) == 0 && place / (self.rows + 1) < 4)
    }

    /// A rule runs between tall cells, or else between boards.
    fn allows_rule_above(self, at: usize) -> bool {
        if self.rows > 0 && self.rows == self.boards {
            return at.is_multiple_of(self.rows + 1);
        }
        self.place(at).is_none_or(|place| place == 0 || place >= 4 + 3 * self.rows)
    }

    /// Whether it takes all of the first `lines` for rows.
    fn is_plain_for(self, lines: usize) -> bool {
        (0..lines.min(5)).all(|at| self.has_row_at(at))
    }
}

#[derive(Clone, Copy)]
enum Reading {
    Spaced(Spacing),
    /// A doubtful line is a row only if it has one of these spellings.
    BySpelling(u8),
}

#[derive(Clone, Copy)]
enum Line {
    /// With its number among the frame's rows, doubtful or not.
    Row(usize, Row),
    Gap(Gap),
}

/// The lines since the last blank line, text or double rule that ended whole boards.
#[derive(Default)]
pub struct Frame {
    stack: Stack,
    waiting: Vec<Line>,
    count: usize,
    tries: usize,
    /// `count` at the last rule.
    rule_above: Option<usize>,
    /// The first line in doubt, and how it is written.
    doubt: Option<(u64, Spelling)>,
    /// The spacings that its lines have not ruled out.
    spacings: Vec<Spacing>,
    /// The ways in which the whole input's sure rows write an empty cell.
    spellings: u8,
}

impl Frame {
    /// The rows of the unfinished board, taking each doubtful line for one.
    pub fn rows(&self) -> usize {
        match self.waiting.first() {
            Some(&Line::Row(first, _)) => (self.stack.rows() + self.count - first) % 4,
            _ => self.stack.rows(),
        }
    }

    pub fn is_at_rest(&self) -> bool {
        self.stack.rows() == 0 && self.waiting.is_empty()
    }

    pub fn push(&mut self, row: Row, out: &mut Vec<Entry>) -> Result<(), Fault> {
        let at = self.count;
        self.count += 1;
        match row.doubt {
            None => {
                self.spellings |= row.spellings;
                self.spacings.retain(|spacing| spacing.has_row_at(at));
            }
            Some(spelling) if self.doubt.is_none() => {
                self.doubt = Some((row.line, spelling));
                self.spacings = Spacing::likely(&row);
                let rule = self.rule_above;
                self.spacings.retain(|s| {
                    s.is_plain_for(at) && rule.is_none_or(|at| s.allows_rule_above(at))
                });
            }
            Some(_) => {}
        }
        if row.doubt.is_none() && self.waiting.is_empty() {
            return self.stack.push(row, out).map_err(|fault| self.with_doubt(fault));
        }
        self.waiting.push(Line::Row(at, row));
        self.settle_early(out)
    }

    pub fn gap(&mut self, gap: Gap, out: &mut Vec<Entry>) -> Result<(), Fault> {
        if gap == Gap::Rule {
            if self.rule_above.replace(self.count) == Some(self.count) && self.count > 0 {
                return self.close(out);
            }
            self.spacings.retain(|spacing| spacing.allows_rule_above(self.count));
        }
        if self.waiting.is_empty() {
            self.stack.gap(gap, out).map_err(|fault| self.with_doubt(fault))?;
        } else {
            self.waiting.push(Line::Gap(gap));
            // Trying every reading takes time, so a frame gets only a few tries at a blank line.
            let may_end = gap == Gap::Blank && self.tries < 64;
            self.tries += usize::from(may_end);
            match if may_end { self.only_fitting()? } else { None } {
                Some(reading) => self.settle(reading, out)?,
                None => self.settle_early(out)?,
            }
        }
        if gap == Gap::Blank && self.is_at_rest() {
            self.restart();
        }
        Ok(())
    }

    /// An end that no board may cross.
    pub fn close(&mut self, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.settle_now(out)?;
        self.stack.close(out).map_err(|fault| self.with_doubt(fault))?;
        self.restart();
        Ok(())
    }

    /// A spreadsheet's empty row among its titles is as wide as an empty board on one line.
    pub fn settle_above_text(
        &mut self,
        is_header: bool,
        out: &mut Vec<Entry>,
    ) -> Result<(), Fault> {
        match self.waiting.first() {
            Some(Line::Row(0, Row { width: 16, .. })) if self.spellings == 0 && is_header => {
                self.settle(Reading::BySpelling(0), out)
            }
            Some(Line::Row(0, Row { width: 16, .. })) if self.spellings == 0 => {
                Err(self.ambiguity())
            }
            _ => self.settle_now(out),
        }
    }

    /// Passes on all that waits. If no reading fits, the likeliest one gets to say what is wrong.
    fn settle_now(&mut self, out: &mut Vec<Entry>) -> Result<(), Fault> {
        if self.waiting.is_empty() {
            return Ok(());
        }
        let has_a_tile =
            self.waiting.iter().any(|line| matches!(line, Line::Row(_, row) if !row.is_empty()));
        let are_rows = !self.is_spelled_otherwise() && (has_a_tile || self.stack.rows() > 0);
        let likeliest = if are_rows {
            Reading::Spaced(Spacing::NONE)
        } else {
            Reading::BySpelling(self.spellings)
        };
        self.settle(self.only_fitting()?.unwrap_or(likeliest), out)
    }

    /// The input's one row, which then is no spacing.
    pub fn take_only_row(&mut self, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.settle(Reading::Spaced(Spacing::NONE), out)?;
        self.stack.take().map(|entry| out.push(entry))
    }

    fn restart(&mut self) {
        (self.count, self.tries, self.rule_above, self.doubt) = (0, 0, None, None);
        self.spacings.clear();
    }

    fn is_spelled_alike(&self) -> bool {
        self.doubt.is_some_and(|(_, spelling)| self.spellings & spelling as u8 != 0)
    }

    fn is_spelled_otherwise(&self) -> bool {
        self.spellings != 0
            && !self.is_spelled_alike()
            && self.doubt.is_some_and(|(_, s)| s != Spelling::Counting)
    }

    fn settle_early(&mut self, out: &mut Vec<Entry>) -> Result<(), Fault> {
        if self.is_spelled_alike() && self.spacings.iter().all(|s| s.is_plain_for(self.count)) {
            self.settle(Reading::Spaced(Spacing::NONE), out)
        } else if self.is_spelled_otherwise() && self.count > 4 {
            self.settle(Reading::BySpelling(self.spellings), out)
        } else {
            Ok(())
        }
    }

    /// The reading that gives whole boards, if any. It is a fault if two give different ones.
    fn only_fitting(&self) -> Result<Option<Reading>, Fault> {
        let mut readings = Vec::new();
        let is_doubtful =
            |line: &Line| matches!(line, Line::Row(0 | 3, row) if row.doubt.is_some());
        let is_ruled_off = self.waiting.iter().filter(|line| is_doubtful(line)).count() == 2;
        if !self.is_spelled_otherwise() {
            readings
                .extend([Spacing::NONE].iter().chain(&self.spacings).copied().map(Reading::Spaced));
        } else if !is_ruled_off && matches!(self.waiting[0], Line::Row(_, Row { width: 4, .. })) {
            // Against the spelling, only a frame of just four lines makes them rows.
            readings.push(Reading::Spaced(Spacing::NONE));
        }
        readings.extend((!self.is_spelled_alike()).then_some(Reading::BySpelling(self.spellings)));

        // Rows that came before the doubt may be the frame's only board.
        let began_earlier = matches!(self.waiting[0], Line::Row(1.., _));
        let mut fitting: Option<(Reading, Vec<_>)> = None;
        for reading in readings {
            let (mut stack, mut out) = (self.stack.clone(), Vec::new());
            let result = replay(&self.waiting, reading, &mut stack, &mut out)
                .and_then(|()| stack.close(&mut out));
            match result {
                Err(fault) if stack.failed_on_margins => return Err(fault),
                Ok(()) if !out.is_empty() || began_earlier => {
                    let boards: Vec<_> = out.iter().map(|entry| entry.board).collect();
                    if fitting.get_or_insert_with(|| (reading, boards.clone())).1 != boards {
                        return Err(self.ambiguity());
                    }
                }
                _ => {}
            }
        }
        Ok(fitting.map(|(reading, _)| reading))
    }

    pub fn ambiguity(&self) -> Fault {
        let (line, spelling) = self.doubt.unwrap_or((1, Spelling::Blank));
        Fault::new(
            line,
            match spelling {
                Spelling::Counting => {
                    "this line could be a header or exponents: start a header with #, or put a header of names above a board"
                }
                _ => {
                    "this line could be an empty row or only spacing, and both give whole boards: write 0 for empty cells, or put a blank line between boards"
                }
            },
        )
    }

    pub fn is_in_doubt(&self) -> bool {
        !self.waiting.is_empty()
    }

    fn settle(&mut self, reading: Reading, out: &mut Vec<Entry>) -> Result<(), Fault> {
        let result = replay(&self.waiting, reading, &mut self.stack, out);
        self.waiting.clear();
        result.map_err(|fault| self.with_doubt(fault))
    }

    fn with_doubt(&self, fault: Fault) -> Fault {
        let Some((line, _)) = self.doubt else { return fault };
        let note = format!(
            "; line {line} could be a row or not: write 0 for empty cells, and start other lines with #"
        );
        Fault::new(fault.line, fault.message + &note)
    }
}

fn replay(
    lines: &[Line],
    reading: Reading,
    stack: &mut Stack,
    out: &mut Vec<Entry>,
) -> Result<(), Fault> {
    lines.iter().try_for_each(|&line| match (line, reading) {
        (Line::Gap(gap), _) => stack.gap(gap, out),
        (Line::Row(at, row), Reading::Spaced(spacing)) if spacing.has_row_at(at) => {
            stack.push(row, out)
        }
        (Line::Row(_, row), Reading::BySpelling(set))
            if row.doubt.is_none_or(|own| set & own as u8 != 0) =>
        {
            stack.push(row, out)
        }
        (Line::Row(..), _) => stack.gap(Gap::Blank, out),
    })
}
