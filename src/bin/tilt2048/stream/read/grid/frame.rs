//! Decides whether a line such as `,,,` or `- - - -` is an empty row, or padding, a rule or a
//! spreadsheet's spacer. Such lines wait here until that is decided, so that no answer
//! ever has to be taken back.

use super::paragraph::Gap;
use super::row::{Doubt, Row, Spellings};
use super::spacing::Spacing;
use super::stack::Stack;
use crate::stream::fault::{Fault, Kind};
use crate::stream::read::Entry;
use crate::stream::read::text::fields::SPACES;
use tilt2048::WideBoard;

/// One way to say which of the doubtful lines are rows.
#[derive(Clone, Copy)]
enum Reading {
    Spaced(Spacing),
    /// A doubtful line is a row only if the input's sure rows write an empty cell as it does.
    BySpelling,
}

const ALL_ROWS: Reading = Reading::Spaced(Spacing::NONE);

/// How the input's sure rows write an empty cell, compared with the line in doubt.
#[derive(Clone, Copy, PartialEq)]
enum Evidence {
    SpelledAlike,
    SpelledOtherwise,
    None,
}

#[derive(Clone, Copy)]
enum Waiting {
    /// `at` is the row's number among the frame's rows, doubtful or not.
    Row {
        at: usize,
        row: Row,
    },
    Gap(Gap),
}

/// The lines since the last blank line, text or double rule that ended whole boards.
#[derive(Default)]
pub struct Frame {
    stack: Stack,
    /// The lines that are held back: the first that is still in doubt, and all after it.
    waiting: Vec<Waiting>,
    /// The number of rows in the frame, doubtful or not.
    count: usize,
    /// How many times every reading has been tried, once at each blank line.
    tries: usize,
    /// `count` at the last rule.
    rule_above: Option<usize>,
    /// The first line in doubt.
    doubt: Option<(u64, Doubt)>,
    /// The spacings that still fit the frame's lines.
    spacings: Vec<Spacing>,
}

impl Frame {
    /// The number of rows in the unfinished board, if each doubtful line is a row.
    pub fn rows(&self) -> usize {
        match self.first_waiting() {
            Some((at, _)) => (self.stack.rows() + self.count - at) % 4,
            None => self.stack.rows(),
        }
    }

    pub fn is_at_rest(&self) -> bool {
        self.stack.rows() == 0 && self.waiting.is_empty()
    }

    /// Whether the input writes its empty cells out, as `0` or `-`. Then a blank field is not a
    /// cell.
    pub fn spells_empties(&self) -> bool {
        self.stack.spellings.has_visible_one()
    }

    #[inline(always)]
    pub fn push(&mut self, row: Row, out: &mut Vec<Entry>) -> Result<(), Fault> {
        if self.is_only_a_rule_above(&row) {
            self.waiting.clear();
            self.restart();
        }
        let at = self.count;
        self.count += 1;
        match row.doubt {
            None => {
                self.stack.spellings.add(row.spellings);
                self.spacings.retain(|spacing| spacing.has_row_at(at));
                if self.waiting.is_empty() {
                    return self.stack.push(row, out);
                }
            }
            Some(doubt) if self.doubt.is_none() => self.begin_doubt(&row, doubt, at),
            Some(_) => {}
        }
        self.waiting.push(Waiting::Row { at, row });
        self.settle_if_clear(out)
    }

    pub fn gap(&mut self, gap: Gap, out: &mut Vec<Entry>) -> Result<(), Fault> {
        if gap == Gap::Rule {
            let is_second_in_a_row = self.rule_above.replace(self.count) == Some(self.count);
            if is_second_in_a_row && self.count > 0 {
                return self.close(out);
            }
            self.spacings.retain(|spacing| spacing.allows_rule_above(self.count));
        }
        if self.waiting.is_empty() {
            self.stack.gap(gap, out)?;
        } else {
            self.waiting.push(Waiting::Gap(gap));
            match self.reading_that_ends_at(gap)? {
                Some(reading) => self.settle(reading, out)?,
                None => self.settle_if_clear(out)?,
            }
        }
        if gap == Gap::Blank && self.is_at_rest() {
            self.restart();
        }
        Ok(())
    }

    /// Ends the frame, at a point that no board may cross. If no reading gives whole boards, the
    /// fault is that of the likeliest reading.
    pub fn close(&mut self, out: &mut Vec<Entry>) -> Result<(), Fault> {
        if !self.waiting.is_empty() {
            let reading = self.only_fitting_reading()?.unwrap_or(self.likeliest_reading());
            self.settle(reading, out)?;
        }
        self.stack.close(out)?;
        self.restart();
        Ok(())
    }

    /// Ends the frame at a line of text. A line of 16 blank fields above that text could be an
    /// empty board, or a spreadsheet's empty row. It counts as the latter only if the text is a
    /// header.
    pub fn close_above_text(&mut self, is_header: bool, out: &mut Vec<Entry>) -> Result<(), Fault> {
        let starts_with_empty_board =
            matches!(self.first_waiting(), Some((0, row)) if row.width == 16);
        if starts_with_empty_board && self.stack.spellings == Spellings::NONE {
            if !is_header {
                return Err(self.ambiguity());
            }
            self.settle(Reading::BySpelling, out)?;
        }
        self.close(out)
    }

    /// For a BOARD argument of one line: that line is a row, even if it looks like spacing.
    pub fn take_only_row(&mut self, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.settle(ALL_ROWS, out)?;
        out.push(self.stack.take()?);
        Ok(())
    }

    /// A note that names the doubtful line, which may explain a missing or extra row.
    pub fn note(&self) -> Option<String> {
        let advice = "write 0 for empty cells, and remove lines that are only spacing";
        self.doubt.map(|(line, _)| format!("line {line} could be a row or not: {advice}"))
    }

    fn first_waiting(&self) -> Option<(usize, &Row)> {
        self.waiting_rows().next()
    }

    fn waiting_rows(&self) -> impl Iterator<Item = (usize, &Row)> {
        self.waiting.iter().filter_map(|line| match line {
            Waiting::Row { at, row } => Some((*at, row)),
            Waiting::Gap(_) => None,
        })
    }

    /// Whether the one waiting line was a rule after all, as `- - - -` is above `2|0|2|4`: it has
    /// only spaces, but the row below it has separators.
    fn is_only_a_rule_above(&self, next: &Row) -> bool {
        let [Waiting::Row { at: 0, row: top }] = &self.waiting[..] else { return false };
        top.is_empty() && top.shape.separator == SPACES && next.shape.separator != SPACES
    }

    fn begin_doubt(&mut self, row: &Row, doubt: Doubt, at: usize) {
        self.doubt = Some((row.line, doubt));
        self.spacings = Spacing::likely(row);
        self.spacings.retain(|spacing| {
            let allows_the_rule = self.rule_above.is_none_or(|at| spacing.allows_rule_above(at));
            spacing.takes_all_for_rows(at) && allows_the_rule
        });
    }

    fn restart(&mut self) {
        (self.count, self.tries) = (0, 0);
        (self.rule_above, self.doubt) = (None, None);
        self.spacings.clear();
    }

    fn evidence(&self) -> Evidence {
        let spellings = self.stack.spellings;
        match self.doubt {
            None | Some((_, Doubt::Counting)) => Evidence::None,
            _ if spellings == Spellings::NONE => Evidence::None,
            Some((_, doubt)) if spellings.covers(doubt) => Evidence::SpelledAlike,
            Some(_) => Evidence::SpelledOtherwise,
        }
    }

    /// Settles the waiting lines if no later line could change their reading.
    fn settle_if_clear(&mut self, out: &mut Vec<Entry>) -> Result<(), Fault> {
        let no_spacing_is_left = || self.spacings.iter().all(|s| s.takes_all_for_rows(self.count));
        match self.evidence() {
            Evidence::SpelledAlike if no_spacing_is_left() => self.settle(ALL_ROWS, out),
            Evidence::SpelledOtherwise if self.count > 4 => self.settle(Reading::BySpelling, out),
            _ => Ok(()),
        }
    }

    /// A blank line ends the frame if a reading gives whole boards there. Trying every reading
    /// takes time, so a frame gets only so many tries.
    fn reading_that_ends_at(&mut self, gap: Gap) -> Result<Option<Reading>, Fault> {
        const MOST_TRIES: usize = 64;
        if gap != Gap::Blank || self.tries == MOST_TRIES {
            return Ok(None);
        }
        self.tries += 1;
        self.only_fitting_reading()
    }

    fn likeliest_reading(&self) -> Reading {
        let has_a_tile =
            self.stack.rows() > 0 || self.waiting_rows().any(|(_, row)| !row.is_empty());
        let may_be_rows = self.evidence() != Evidence::SpelledOtherwise;
        if may_be_rows && has_a_tile { ALL_ROWS } else { Reading::BySpelling }
    }

    fn possible_readings(&self) -> Vec<Reading> {
        let spaced = self.spacings.iter().copied().map(Reading::Spaced).chain([ALL_ROWS]);
        match self.evidence() {
            Evidence::SpelledAlike => spaced.collect(),
            Evidence::None => spaced.chain([Reading::BySpelling]).collect(),
            Evidence::SpelledOtherwise if self.may_fill_a_board() => {
                vec![ALL_ROWS, Reading::BySpelling]
            }
            Evidence::SpelledOtherwise => vec![Reading::BySpelling],
        }
    }

    /// Whether doubtful lines may be rows, although the sure rows write empty cells differently.
    /// They may if they complete a board of four lines, but not as its first and last line: those
    /// are a border.
    fn may_fill_a_board(&self) -> bool {
        let is_edge = |(at, row): &(usize, &Row)| matches!(at, 0 | 3) && row.doubt.is_some();
        let is_border = self.waiting_rows().filter(is_edge).count() == 2;
        !is_border && self.first_waiting().is_some_and(|(_, row)| row.width == 4)
    }

    /// The reading that gives whole boards, if any. It is a fault if two give different ones.
    fn only_fitting_reading(&self) -> Result<Option<Reading>, Fault> {
        let mut fitting: Option<(Reading, Vec<WideBoard>)> = None;
        for reading in self.possible_readings() {
            let Some(boards) = self.boards_by(reading)? else { continue };
            match &fitting {
                None if self.may_lack_a_row(reading) => return Err(self.ambiguity()),
                None => fitting = Some((reading, boards)),
                Some((_, other)) if *other != boards => return Err(self.ambiguity()),
                Some(_) => {}
            }
        }
        Ok(fitting.map(|(reading, _)| reading))
    }

    /// The boards that a reading gives if the frame ends here. `None` if they are not whole.
    fn boards_by(&self, reading: Reading) -> Result<Option<Vec<WideBoard>>, Fault> {
        let (mut stack, mut out) = (self.stack.clone(), Vec::new());
        let result = replay(&self.waiting, reading, &mut stack, &mut out);
        let is_below_header = matches!(self.doubt, Some((_, Doubt::Counting)));
        match result.and_then(|()| stack.close(&mut out)) {
            // These rows make a board, but its columns are wrong. Another reading would hide that.
            Err(fault) if fault.kind == Some(Kind::Layout) && !is_below_header => Err(fault),
            Err(_) => Ok(None),
            Ok(()) => {
                // Rows that came before the doubt may be the frame's only board.
                let had_a_board = self.first_waiting().is_some_and(|(at, _)| at > 0);
                let boards = out.iter().map(|entry| entry.board).collect();
                Ok((had_a_board || !out.is_empty()).then_some(boards))
            }
        }
    }

    /// Whether one lost row would explain the lines as well as this reading does.
    fn may_lack_a_row(&self, reading: Reading) -> bool {
        let is_backed_by_rules = self.rule_above.is_some() && matches!(reading, Reading::Spaced(_));
        self.count % 4 == 3 && self.evidence() != Evidence::SpelledOtherwise && !is_backed_by_rules
    }

    fn ambiguity(&self) -> Fault {
        const HEADER: &str = "a header or exponents: start a header with #, or put a header of \
            names above a board";
        const SPACING: &str = "an empty row or only spacing: write 0 for empty cells, or \
            put a blank line between boards";
        let (line, doubt) = self.doubt.unwrap_or((1, Doubt::Blanks));
        let readings = if doubt == Doubt::Counting { HEADER } else { SPACING };
        Fault::new(line, format!("this line could be {readings}"))
    }

    fn settle(&mut self, reading: Reading, out: &mut Vec<Entry>) -> Result<(), Fault> {
        replay(&self.waiting, reading, &mut self.stack, out)?;
        self.waiting.clear();
        Ok(())
    }
}

/// Hands the lines to `stack`, each doubtful one as a row or as padding.
fn replay(
    lines: &[Waiting],
    reading: Reading,
    stack: &mut Stack,
    out: &mut Vec<Entry>,
) -> Result<(), Fault> {
    let spellings = stack.spellings;
    let is_row = |at, row: Row| match reading {
        Reading::Spaced(spacing) => spacing.has_row_at(at),
        Reading::BySpelling => row.doubt.is_none_or(|doubt| spellings.covers(doubt)),
    };
    lines.iter().try_for_each(|&line| match line {
        Waiting::Row { at, row } if is_row(at, row) => stack.push(row, out),
        Waiting::Row { .. } => stack.gap(Gap::Padding, out),
        Waiting::Gap(gap) => stack.gap(gap, out),
    })
}
