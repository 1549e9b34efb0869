//! Decides whether a line such as `,,,` or `- - - -` is an empty row, or padding, a rule or a
//! spreadsheet's spacer. Lines wait here while that is open, so no answer is ever taken back.

use super::row::{Row, Spelling};
use super::stack::{Gap, Stack};
use crate::stream::{fault::Fault, read::Entry};

/// A regular way to put doubtful lines around rows: how many stand above the first row, between two
/// rows of a board, and between two boards.
#[derive(Clone, Copy)]
struct Spacing([usize; 3]);

impl Spacing {
    /// Those that files use with lines like this one.
    fn likely(row: &Row) -> Vec<[usize; 3]> {
        let tall_cells = (1..=4).flat_map(|lines| (0..=lines).map(move |top| [top, lines, lines]));
        match (row.doubt, row.width, row.shape.has_borders) {
            (Some(Spelling::Counting), ..) | (_, 16, _) => vec![],
            (Some(Spelling::Blank), _, true) => {
                tall_cells.chain([[0, 1, 0], [1, 0, 0], [1, 0, 1], [0, 0, 1]]).collect()
            }
            (Some(Spelling::Blank), ..) => vec![[0, 0, 1], [0, 0, 2], [1, 0, 1], [1, 0, 2]],
            _ => vec![[0, 0, 1], [1, 0, 1], [1, 0, 2], [0, 1, 0], [1, 1, 1]],
        }
    }

    /// Where line `at` of the frame stands in its board's pattern.
    fn place(self, at: usize) -> Option<usize> {
        let [above, rows, boards] = self.0;
        Some(at.checked_sub(above)? % (4 + 3 * rows + boards))
    }

    fn has_row_at(self, at: usize) -> bool {
        self.place(at).is_some_and(|place| (0..4).any(|row| place == row * (self.0[1] + 1)))
    }

    /// A rule runs between tall cells, or else between boards.
    fn allows_rule_above(self, at: usize) -> bool {
        match self.0 {
            [_, rows, boards] if rows > 0 && rows == boards => at.is_multiple_of(rows + 1),
            [_, rows, _] => self.place(at).is_none_or(|place| place == 0 || place >= 4 + 3 * rows),
        }
    }

    /// Whether it takes all of the first `lines` for rows.
    fn is_plain_for(self, lines: usize) -> bool {
        (0..lines.min(5)).all(|at| self.has_row_at(at))
    }
}

#[derive(Clone, Copy)]
enum Reading {
    Spaced(Spacing),
    /// A doubtful line is a row only if the input's sure rows write an empty cell as it does.
    BySpelling,
}

const ALL_ROWS: Reading = Reading::Spaced(Spacing([0; 3]));

#[derive(Clone, Copy)]
enum Line {
    /// With its number among the frame's rows, doubtful or not.
    Row(usize, Row),
    Gap(Gap),
}

/// The lines since the last blank line, text or double rule that ended whole boards.
#[derive(Default)]
pub struct Frame {
    pub stack: Stack,
    waiting: Vec<Line>,
    count: usize,
    tries: usize,
    /// `count` at the last rule.
    rule_above: Option<usize>,
    /// The first line in doubt, and how it is written.
    doubt: Option<(u64, Spelling)>,
    /// The spacings that its lines have not ruled out.
    spacings: Vec<Spacing>,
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
        // Strokes with only spaces were a rule, if the first row has separators.
        if matches!(self.waiting[..], [Line::Row(0, top)] if top.shape.separator == ' ' && top.is_empty())
            && row.shape.separator != ' '
        {
            self.waiting.clear();
            self.restart();
        }
        let (at, rule) = (self.count, self.rule_above);
        self.count += 1;
        if row.doubt.is_none() {
            self.stack.spellings |= row.spellings;
            self.spacings.retain(|spacing| spacing.has_row_at(at));
        } else if self.doubt.is_none() {
            self.doubt = row.doubt.map(|spelling| (row.line, spelling));
            let fits =
                |s: &Spacing| s.is_plain_for(at) && rule.is_none_or(|at| s.allows_rule_above(at));
            self.spacings = Spacing::likely(&row).into_iter().map(Spacing).filter(fits).collect();
        }
        if row.doubt.is_none() && self.waiting.is_empty() {
            return self.stack.push(row, out);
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
            self.stack.gap(gap, out)?;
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

    /// An end that no board may cross. If no reading fits, the likeliest gets to say what is wrong.
    pub fn close(&mut self, out: &mut Vec<Entry>) -> Result<(), Fault> {
        if !self.waiting.is_empty() {
            let has_a_tile = self
                .waiting
                .iter()
                .any(|line| matches!(line, Line::Row(_, row) if !row.is_empty()));
            let are_rows =
                self.is_spelled_alike() != Some(false) && (has_a_tile || self.stack.rows() > 0);
            let likeliest = if are_rows { ALL_ROWS } else { Reading::BySpelling };
            self.settle(self.only_fitting()?.unwrap_or(likeliest), out)?;
        }
        self.stack.close(out).map(|()| self.restart())
    }

    /// A spreadsheet's empty row among its titles is as wide as an empty board on one line.
    pub fn close_above_text(&mut self, is_header: bool, out: &mut Vec<Entry>) -> Result<(), Fault> {
        match (self.waiting.first(), self.stack.spellings) {
            (Some(Line::Row(0, Row { width: 16, .. })), 0) if !is_header => Err(self.ambiguity())?,
            (Some(Line::Row(0, Row { width: 16, .. })), 0) => {
                self.settle(Reading::BySpelling, out)?
            }
            _ => {}
        }
        self.close(out)
    }

    /// The input's one row, which then is no spacing.
    pub fn take_only_row(&mut self, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.settle(ALL_ROWS, out)?;
        self.stack.take().map(|entry| out.push(entry))
    }

    fn restart(&mut self) {
        (self.count, self.tries, self.rule_above, self.doubt) = (0, 0, None, None);
        self.spacings.clear();
    }

    /// Whether sure rows write an empty cell as the line in doubt does, once they have one.
    fn is_spelled_alike(&self) -> Option<bool> {
        let (spellings, (_, own)) = (self.stack.spellings, self.doubt?);
        (spellings != 0 && own != Spelling::Counting).then_some(spellings & own as u8 != 0)
    }

    fn settle_early(&mut self, out: &mut Vec<Entry>) -> Result<(), Fault> {
        match self.is_spelled_alike() {
            Some(true) if self.spacings.iter().all(|s| s.is_plain_for(self.count)) => {
                self.settle(ALL_ROWS, out)
            }
            Some(false) if self.count > 4 => self.settle(Reading::BySpelling, out),
            _ => Ok(()),
        }
    }

    /// The reading that gives whole boards, if any. It is a fault if two give different ones.
    fn only_fitting(&self) -> Result<Option<Reading>, Fault> {
        let is_edge = |line: &&Line| matches!(line, Line::Row(0 | 3, row) if row.doubt.is_some());
        let may_fill = self.waiting.iter().filter(is_edge).count() < 2
            && matches!(self.waiting[0], Line::Row(_, Row { width: 4, .. }));
        let spaced = self.spacings.iter().copied().map(Reading::Spaced).chain([ALL_ROWS]);
        let readings: Vec<Reading> = match self.is_spelled_alike() {
            Some(true) => spaced.collect(),
            None => spaced.chain([Reading::BySpelling]).collect(),
            // Against the spelling, only a frame of just four lines makes them rows.
            Some(false) if may_fill => vec![ALL_ROWS, Reading::BySpelling],
            Some(false) => vec![Reading::BySpelling],
        };
        // One lost row would explain these lines as well as any spacing.
        let may_lack_a_row = self.count % 4 == 3 && self.is_spelled_alike() != Some(false);
        let is_below_header = matches!(self.doubt, Some((_, Spelling::Counting)));
        let mut fitting: Option<(Reading, Vec<_>)> = None;
        for reading in readings {
            let is_regular = self.rule_above.is_some() && matches!(reading, Reading::Spaced(_));
            let (mut stack, mut out) = (self.stack.clone(), Vec::new());
            match replay(&self.waiting, reading, &mut stack, &mut out)
                .and_then(|()| stack.close(&mut out))
            {
                Err(fault) if stack.failed_on_shape && !is_below_header => return Err(fault),
                // Rows that came before the doubt may be the frame's only board.
                Ok(()) if !out.is_empty() || matches!(self.waiting[0], Line::Row(1.., _)) => {
                    let boards: Vec<_> = out.iter().map(|entry| entry.board).collect();
                    let is_unsure = fitting.is_none() && may_lack_a_row && !is_regular;
                    if is_unsure || fitting.get_or_insert((reading, boards.clone())).1 != boards {
                        return Err(self.ambiguity());
                    }
                }
                _ => {}
            }
        }
        Ok(fitting.map(|(reading, _)| reading))
    }

    fn ambiguity(&self) -> Fault {
        const HEADER: &str = "a header or exponents: start a header with #, or put a header of \
            names above a board";
        const SPACING: &str = "an empty row or only spacing: write 0 for empty cells, or \
            put a blank line between boards";
        let (line, spelling) = self.doubt.unwrap_or((1, Spelling::Blank));
        let readings = if spelling == Spelling::Counting { HEADER } else { SPACING };
        Fault::new(line, format!("this line could be {readings}"))
    }

    fn settle(&mut self, reading: Reading, out: &mut Vec<Entry>) -> Result<(), Fault> {
        replay(&self.waiting, reading, &mut self.stack, out).map(|()| self.waiting.clear())
    }

    /// What may explain a missing or extra row.
    pub fn note(&self) -> Option<String> {
        let advice = "write 0 for empty cells, and start other lines with #";
        self.doubt.map(|(line, _)| format!("; line {line} could be a row or not: {advice}"))
    }
}

fn replay(
    lines: &[Line],
    reading: Reading,
    stack: &mut Stack,
    out: &mut Vec<Entry>,
) -> Result<(), Fault> {
    let spellings = stack.spellings;
    let is_row = |at, row: Row| match reading {
        Reading::Spaced(spacing) => spacing.has_row_at(at),
        Reading::BySpelling => row.doubt.is_none_or(|own| spellings & own as u8 != 0),
    };
    lines.iter().try_for_each(|&line| match line {
        Line::Row(at, row) if is_row(at, row) => stack.push(row, out),
        Line::Row(..) => stack.gap(Gap::Padding, out),
        Line::Gap(gap) => stack.gap(gap, out),
    })
}
