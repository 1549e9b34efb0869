//! Decides whether a doubtful line, such as `,,,` or `- - - -`, is an empty row or only spacing.
//!
//! From the first such line on, each likely [`Spacing`] stacks the rows in its own way, and drops
//! out when it fails. A board is answered once all that are left agree on it.

use super::fields::Separator;
use super::row::{Doubt, Row, Spellings};
use super::spacing::{ALL_ROWS, BELOW_EACH_BOARD, Spacing};
use super::stack::Stack;
use crate::fault::Fault;
use crate::read::Entry;

/// So many lines show a sheet's spacing beyond doubt, and its boards need be held no longer.
const LONG_SHEET: usize = 160;
const WRITE_ZEROS: &str = "write 0 for empty cells, and remove lines that are only spacing";

#[derive(Clone)]
struct Reading {
    spacing: Spacing,
    stack: Stack,
    /// Those that are not yet answered.
    boards: Vec<Entry>,
    has_rows: bool,
    has_doubtful_rows: bool,
    /// The spellings of the lines of blanks or strokes that it took for rows.
    took: Spellings,
    /// Those of the lines that it took for spacing, with no pattern and no evidence to go by.
    guessed: Spellings,
}

impl Reading {
    fn new(stack: Stack) -> Reading {
        let (boards, took, guessed) = Default::default();
        let (has_rows, has_doubtful_rows) = (false, false);
        Reading { spacing: ALL_ROWS, stack, boards, has_rows, has_doubtful_rows, took, guessed }
    }

    /// `row` is line number `at` of its frame, and `known` is how sure rows write an empty cell.
    fn push(&mut self, row: &Row, at: usize, known: Spellings) -> Result<(), Fault> {
        let may_be_spacing = row.doubt == Some(Doubt::Spacing);
        let by_pattern = self.spacing.has_row_at(at);
        let by_spelling = row.doubt.is_none() || may_be_spacing && known.has(row.spellings);
        if by_pattern.unwrap_or(by_spelling) {
            self.has_rows = true;
            self.has_doubtful_rows |= row.doubt.is_some();
            if may_be_spacing {
                self.took.add(row.spellings);
            }
            return self.stack.push(row.clone(), known.has_visible_one(), &mut self.boards);
        }
        if row.doubt.is_none() {
            return Err(uneven(row.line));
        }
        if may_be_spacing && by_pattern.is_none() && known == Spellings::NONE {
            self.guessed.add(row.spellings);
        }
        self.stack.gap(false, &mut self.boards)
    }
}

fn uneven(line: u64) -> Fault {
    Fault::of_row_count(line, "the rows up to here make no whole boards")
}

/// The lines since the last point that no board can cross.
pub struct Frame {
    /// Never empty.
    readings: Vec<Reading>,
    /// The lines that read as rows, doubtful or not.
    count: usize,
    /// A bit for each of the first four that is doubtful, and for each that has a rule below it.
    doubtful: u8,
    ruled: u8,
    /// The first doubtful one.
    doubt: Option<Row>,
    separator: Option<Separator>,
    /// `count` at the last rule.
    rule_at: Option<usize>,
    /// Whether a comment or blank line would be inside a board, if every fifth line were spacing.
    has_a_gap_off_the_fifths: bool,
    /// The ways in which the whole input's sure rows write an empty cell.
    pub spellings: Spellings,
}

impl Default for Frame {
    fn default() -> Frame {
        Frame {
            readings: vec![Reading::new(Stack::new())],
            count: 0,
            doubtful: 0,
            ruled: 0,
            doubt: None,
            separator: None,
            rule_at: None,
            has_a_gap_off_the_fifths: false,
            spellings: Spellings::NONE,
        }
    }
}

impl Frame {
    /// The number of rows in the unfinished board, by the plainest reading.
    pub fn rows(&self) -> usize {
        self.readings[0].stack.rows()
    }

    pub fn is_in_doubt(&self) -> bool {
        self.readings.len() > 1
    }

    pub fn is_at_rest(&self) -> bool {
        !self.is_in_doubt() && self.rows() == 0
    }

    /// Whether a frame has just ended, and a board with written zeros would leave no trace here.
    pub fn is_clear(&self) -> bool {
        let has_zeros = self.spellings.has(Spellings::UNMISTAKABLE);
        self.count == 0 && has_zeros && self.readings[0].stack.is_clear()
    }

    pub fn hold_next_board(&mut self) {
        self.readings.iter_mut().for_each(|reading| reading.stack.hold_next_board());
    }

    pub fn start_table(&mut self) {
        self.readings.iter_mut().for_each(|reading| reading.stack.start_table());
    }

    #[inline]
    pub fn push(&mut self, row: Row, out: &mut Vec<Entry>) -> Result<(), Fault> {
        if row.doubt.is_none() {
            self.spellings.add(row.spellings);
        }
        if row.doubt.is_some() || self.doubt.is_some() {
            return self.push_in_doubt(&row, out);
        }
        (self.count, self.separator) = (self.count + 1, Some(row.shape.separator));
        let only = &mut self.readings[0];
        only.has_rows = true;
        only.stack.push(row, self.spellings.has_visible_one(), out)
    }

    fn push_in_doubt(&mut self, row: &Row, out: &mut Vec<Entry>) -> Result<(), Fault> {
        // Strokes with only spaces between them are a rule, beside rows that have separators.
        let is_spaced = row.shape.separator == Separator::Spaces;
        let is_rule_below = is_spaced && self.separator.is_some_and(|s| s != Separator::Spaces);
        if is_rule_below && row.doubt == Some(Doubt::Spacing) {
            return self.rule(row.line, out);
        }
        if !is_spaced
            && self.count == 1
            && self.separator == Some(Separator::Spaces)
            && self.doubt.is_some()
        {
            self.drop_doubtful_lines(out)?;
            return self.push(row.clone(), out);
        }

        if self.doubt.is_none() {
            self.begin_doubt(row);
        }
        if self.count == LONG_SHEET {
            self.prefer_every_fifth_line();
        }
        let (at, known) = (self.count, self.spellings);
        (self.count, self.separator) = (at + 1, Some(row.shape.separator));
        if at < 4 && row.doubt.is_some() {
            self.doubtful |= 1 << at;
        }
        // Lines that are not in the input's own spelling are no rows, except to fill a lone board.
        let are_borders = self.doubtful & 0b1001 == 0b1001;
        let is_boxed = row.shape.separator == Separator::Boxes;
        let may_fill_a_board = row.width == 4 && at < 4 && !are_borders && !is_boxed;
        self.each_reading(out, |reading| {
            let result = reading.push(row, at, known);
            let took_another_spelling = known != Spellings::NONE && !known.has(reading.took);
            let is_refuted = took_another_spelling && !(may_fill_a_board && result.is_ok());
            if is_refuted || known.meets(reading.guessed) { Err(uneven(row.line)) } else { result }
        })
    }

    fn begin_doubt(&mut self, row: &Row) {
        // Every pattern shows within five lines.
        let fits = |spacing: &Spacing| {
            (0..self.count.min(5)).all(|at| spacing.has_row_at(at) != Some(false))
        };
        let has_a_rule_inside = self.rule_at.is_some_and(|at| at % 4 != 0);
        let fits =
            |spacing: &Spacing| fits(spacing) && !(has_a_rule_inside && spacing.is_around_boards());
        let reading = |spacing| Reading { spacing, ..self.readings[0].clone() };
        self.readings = Spacing::likely(row).into_iter().filter(fits).map(reading).collect();
        self.doubt = Some(row.clone());
    }

    /// Keeps only these readings, if there are any.
    fn prefer(&mut self, is_preferred: impl Fn(&Reading) -> bool) {
        if self.readings.iter().any(&is_preferred) {
            self.readings.retain(is_preferred);
        }
    }

    /// If every fifth line is empty, those lines are spacing. Returns whether that is so.
    fn prefer_every_fifth_line(&mut self) -> bool {
        let is_so = self.count > 4
            && !self.has_a_gap_off_the_fifths
            && self.doubt.as_ref().is_some_and(Row::has_blank_cells)
            && self.readings.iter().any(|reading| reading.spacing == BELOW_EACH_BOARD);
        if is_so {
            self.prefer(|reading| ![ALL_ROWS, Spacing::BySpelling].contains(&reading.spacing));
        }
        is_so
    }

    /// A blank line or a comment.
    #[inline]
    pub fn gap(&mut self, is_blank: bool, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.has_a_gap_off_the_fifths |= matches!(self.count % 5, 1..=3);
        let is_whole = |reading: &Reading| reading.has_rows && reading.stack.rows() == 0;
        let ends_frame = is_blank && self.readings.iter().any(is_whole);
        if ends_frame && self.doubt.is_some() {
            return self.close(out);
        }
        self.each_reading(out, |reading| reading.stack.gap(false, &mut reading.boards))?;
        if ends_frame {
            self.restart();
        }
        Ok(())
    }

    pub fn rule(&mut self, line: u64, out: &mut Vec<Entry>) -> Result<(), Fault> {
        let is_second_in_a_row = self.rule_at.replace(self.count) == Some(self.count);
        if matches!(self.count, 1..=4) {
            self.ruled |= 1 << (self.count - 1);
        }
        if is_second_in_a_row && self.count > 0 {
            return self.close(out);
        }
        self.each_reading(out, |reading| {
            if reading.stack.rows() > 0 && reading.spacing.is_around_boards() {
                return Err(uneven(line));
            }
            reading.stack.gap(true, &mut reading.boards)
        })
    }

    /// Ends the frame, whose doubtful lines have proved to be a header or the padding of titles.
    pub fn drop_doubtful_lines(&mut self, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.prefer(|reading| !reading.has_doubtful_rows);
        self.close(out)
    }

    /// Ends the frame. Exactly one result must be left.
    pub fn close(&mut self, out: &mut Vec<Entry>) -> Result<(), Fault> {
        if let Some(blank) = self.doubt.as_ref().filter(|row| self.is_a_fifth_row(row)) {
            return Err(Fault::of_row_count(blank.line, "with this blank row, its box has 5 rows"));
        }
        let was_in_doubt = self.doubt.is_some();
        let mut boards = Vec::new();
        let result =
            self.each_reading(&mut boards, |reading| reading.stack.close(&mut reading.boards));
        if result.is_ok() && was_in_doubt {
            self.prefer(|reading| reading.has_rows);
            let is_spaced = self.prefer_every_fifth_line();
            self.answer(&mut boards);
            let is_agreed = self.readings.iter().all(|reading| reading.boards.is_empty());
            if !is_agreed || !is_spaced && self.may_lack_a_row() {
                return Err(self.ambiguity());
            }
        }
        out.append(&mut boards);
        self.restart();
        result
    }

    /// In a box, a blank line is no spacing for one board. It may be a header, if a rule sets it apart.
    fn is_a_fifth_row(&self, doubt: &Row) -> bool {
        let is_a_header = self.doubtful & 1 != 0 && self.ruled & 0b11 == 0b01;
        let is_blank = doubt.has_blank_cells() && doubt.doubt == Some(Doubt::Spacing);
        let is_in_a_box = doubt.shape.separator == Separator::Boxes && doubt.width == 4;
        self.count == 5 && is_in_a_box && is_blank && !is_a_header
    }

    /// Whether one lost row would explain the lines as well as the spacing that fits them.
    fn may_lack_a_row(&self) -> bool {
        let Reading { spacing, has_rows, .. } = self.readings[0];
        let is_foreign =
            |row: &Row| self.spellings != Spellings::NONE && !self.spellings.has(row.spellings);
        let is_backed_by_rules = self.rule_at.is_some() && spacing != Spacing::BySpelling;
        let is_backed = is_backed_by_rules || self.doubt.as_ref().is_some_and(is_foreign);
        self.count % 4 == 3 && has_rows && !is_backed
    }

    fn restart(&mut self) {
        self.readings.truncate(1);
        if self.doubt.is_some() {
            self.readings[0] = Reading::new(std::mem::take(&mut self.readings[0].stack));
        }
        self.readings[0].has_rows = false;
        (self.count, self.doubtful, self.ruled) = (0, 0, 0);
        self.has_a_gap_off_the_fifths = false;
        (self.doubt, self.separator, self.rule_at) = (None, None, None);
    }

    /// Drops the readings in which `step` finds a wrong number of rows. Any other fault stands,
    /// since another reading would only hide it.
    fn each_reading(
        &mut self,
        out: &mut Vec<Entry>,
        step: impl Fn(&mut Reading) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut first_fault = None;
        let mut at = 0;
        while let Some(reading) = self.readings.get_mut(at) {
            let Err(fault) = step(reading) else {
                at += 1;
                continue;
            };
            let took_a_header = reading.has_doubtful_rows && reading.took == Spellings::NONE;
            if !fault.is_row_count && !took_a_header {
                return Err(fault);
            }
            let fault = first_fault.get_or_insert(fault);
            if self.readings.len() == 1 {
                let Some(Row { line, .. }) = self.doubt else { return Err(fault.clone()) };
                let help = format!("line {line} could be a row or not: {WRITE_ZEROS}");
                return Err(fault.clone().with_help(help));
            }
            self.readings.remove(at);
        }
        self.answer(out);
        Ok(())
    }

    /// Gives out the boards that all readings begin with.
    fn answer(&mut self, out: &mut Vec<Entry>) {
        let first = &self.readings[0].boards;
        let shared_with = |other: &Reading| {
            first.iter().zip(&other.boards).take_while(|(a, b)| a.board == b.board).count()
        };
        let agreed = self.readings[1..].iter().map(shared_with).min().unwrap_or(first.len());
        out.extend_from_slice(&first[..agreed]);
        self.readings.iter_mut().for_each(|reading| drop(reading.boards.drain(..agreed)));
    }

    fn ambiguity(&self) -> Fault {
        let (line, doubt) = self.doubt.as_ref().map_or((1, None), |row| (row.line, row.doubt));
        let (readings, help) = match doubt {
            Some(Doubt::Header) => {
                ("a header or exponents", "remove a header, or put one of names above a board")
            }
            _ => ("an empty row or only spacing", WRITE_ZEROS),
        };
        Fault::new(line, format!("this line could be {readings}")).with_help(help)
    }
}
