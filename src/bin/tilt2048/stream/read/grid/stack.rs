//! Stacks rows into boards, and refuses one whose rows differ in shape or seem to come from two.

use super::row::{Row, Spelling};
use crate::stream::fault::{Fault, counted};
use crate::stream::read::Entry;

const ROW_MISSING: &str = "so a row may be missing or extra: expected 4 rows in each board";
const MARGINS: &str = "the blank ones could be cells or margins, so write 0 for empty cells, or \
    add --columns";

#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    Blank,
    Rule,
    Comment,
    /// A line of empty cells that is taken for no row.
    Padding,
}

/// The rows since the last gap, and those between the two gaps before.
#[derive(Clone, Copy, Default)]
struct Paragraph {
    rows: usize,
    previous: usize,
    /// If it began in the middle of a board, the line where that board began.
    split_board: Option<u64>,
}

impl Paragraph {
    fn end(&mut self, four_are_a_board: bool) -> Result<(), Fault> {
        let Paragraph { rows, previous, split_board } = *self;
        let look_like_boards =
            rows == 4 && four_are_a_board || [previous, rows].iter().all(|n| (3..=5).contains(n));
        if let Some(line) = split_board.filter(|_| look_like_boards) {
            let around = format!("with {previous} and then {rows} rows around it, {ROW_MISSING}");
            let message = format!("a blank line, rule or comment splits this board, {around}");
            return Err(Fault::new(line, message));
        }
        let previous = if rows > 0 { rows } else { previous };
        *self = Paragraph { rows: 0, previous, split_board: None };
        Ok(())
    }

    fn may_be_a_board(self) -> bool {
        self.split_board.is_some() && self.rows <= 5
    }
}

#[derive(Clone, Default)]
pub struct Stack {
    /// The rows of the unfinished board, each with the number of each kind of gap above it.
    rows: Vec<([usize; 4], Row)>,
    gaps: [usize; 4],
    /// By any gap, and by those wider than `spacing`, the least that has stood between all rows.
    paragraphs: [Paragraph; 2],
    spacing: usize,
    /// A split board and those after it, until its paragraph proves to be no board of its own.
    held: Vec<Entry>,
    /// The last board's first row, and the field where its cells started.
    last: Option<(Row, usize)>,
    /// The ways in which the whole input's sure rows write an empty cell.
    pub spellings: u8,
    /// Whether it failed on where a board's cells are, and not on which rows make the board.
    pub failed_on_shape: bool,
}

impl Stack {
    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// Whether the input writes its empty cells out, so that a blank field is none.
    pub fn spells_empties(&self) -> bool {
        self.spellings & !(Spelling::Blank as u8) != 0
    }

    pub fn push(&mut self, row: Row, out: &mut Vec<Entry>) -> Result<(), Fault> {
        let (open_board, lines) =
            (self.rows.first().map(|(_, first)| first.line), self.gaps.iter().sum());
        if open_board.is_some() {
            self.check_whole(row.width == 16)?;
            self.spacing = if self.spacing == 0 { lines } else { self.spacing.min(lines) };
        }
        for paragraph in &mut self.paragraphs {
            paragraph.split_board =
                if paragraph.rows == 0 { open_board } else { paragraph.split_board };
            paragraph.rows += row.width / 4;
        }
        self.rows.push((std::mem::take(&mut self.gaps), row));
        let mut may_wait = self.paragraphs[0].may_be_a_board();
        if row.width == 16 || self.rows() == 4 {
            // A board with a gap above each row is spaced that way, and no accident.
            may_wait &=
                self.rows[1..].iter().any(|(gaps, _)| *gaps == [0; 4]) || !self.held.is_empty();
            self.check_padding()?;
            let entry = self.take().inspect_err(|_| self.failed_on_shape = true)?;
            self.held.push(entry);
        }
        self.release(may_wait, out);
        Ok(())
    }

    pub fn gap(&mut self, gap: Gap, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.gaps[gap as usize] += 1;
        self.paragraphs[0].end(true)?;
        if self.gaps.iter().sum::<usize>() > self.spacing && (self.spacing > 0 || self.rows() == 0)
        {
            self.paragraphs[1].end(false)?;
        }
        self.release(false, out);
        Ok(())
    }

    fn release(&mut self, may_wait: bool, out: &mut Vec<Entry>) {
        let wider = self.paragraphs[1];
        let is_suspect = may_wait || wider.may_be_a_board() && (3..=5).contains(&wider.previous);
        if !is_suspect && !self.held.is_empty() {
            out.append(&mut self.held);
        }
    }

    /// The end of a frame, which no board may cross.
    pub fn close(&mut self, out: &mut Vec<Entry>) -> Result<(), Fault> {
        self.spacing = 0;
        self.gap(Gap::Comment, out)?;
        self.check_whole(self.rows() > 0)
    }

    fn check_whole(&self, is_cut_short: bool) -> Result<(), Fault> {
        let message = || format!("this board has {}, expected 4", counted(self.rows(), "row"));
        if is_cut_short { Err(Fault::new(self.rows[0].1.line, message())) } else { Ok(()) }
    }

    /// Among doubtful lines, rules stand between all rows, below only the first as below a header,
    /// or nowhere. Padding between all rows is as much each time.
    fn check_padding(&self) -> Result<(), Fault> {
        let [_, (a, _), (b, _), (c, _)] = &self.rows[..] else { return Ok(()) };
        let count = |gap: Gap| [a, b, c].map(|gaps| gaps[gap as usize]);
        let has_padding = count(Gap::Padding) != [0; 3];
        let blanks = [0, 1, 2].map(|at| count(Gap::Blank)[at] + count(Gap::Padding)[at]);
        let is_regular = match count(Gap::Rule) {
            _ if !has_padding && self.rows.iter().all(|(_, row)| row.doubt.is_none()) => true,
            [1, 1, 1] => true,
            [1, 0, 0] => blanks[0] == 0 || !blanks.contains(&0),
            [0, 0, 0] => !has_padding || blanks.contains(&0) || blanks == [blanks[0]; 3],
            _ => false,
        };
        let message = || format!("the lines between this board's rows are uneven, {ROW_MISSING}");
        if is_regular { Ok(()) } else { Err(Fault::new(self.rows[0].1.line, message())) }
    }

    /// The rows so far as an entry.
    pub fn take(&mut self) -> Result<Entry, Fault> {
        let rows = || self.rows.iter().map(|(_, row)| row);
        let first @ Row { line, width, shape, .. } = self.rows[0].1;
        let fault = |cause: &str| Err(Fault::new(line, format!("over {width} columns: {cause}")));
        // A board on one line has only the one before it to compare with.
        let is_peer =
            |row: &&Row| row.width + width == 32 && row.shape.separator == shape.separator;
        let peers = || self.last.iter().map(|(row, _)| row).filter(is_peer).chain(rows());
        // A row with a blank cell and one too many is spelled out too, but it is the only long one.
        let longer = |len| peers().filter(|row| row.shape.len > len).count();
        let blanks_only_align = peers().all(|row| row.is_spelled_out)
            && (self.spells_empties() || longer(width) != 1 && longer(width + 1) != 1);
        if let Some(other) = peers().find(|row| row.shape != shape).filter(|_| !blanks_only_align) {
            let [one, two] = [first, *other].map(|Row { line, shape, .. }| {
                let (len, separator) = (shape.len, shape.separator);
                let borders = if shape.has_borders { " inside borders" } else { "" };
                format!("line {line} has {len} fields split by {separator:?}{borders}")
            });
            let cause = "so some could be cells or margins: expected one shape for all rows";
            return Err(Fault::new(line.max(other.line), format!("{one}, but {two}, {cause}")));
        }
        let counts = |from| {
            self.rows() > 1 && rows().zip(from..).all(|(row, n)| row.possible_index == Some(n))
        };
        let is_only_zero =
            first.possible_index == Some(0) && first.spellings & Spelling::Blank as u8 != 0;
        let is_new = self.last.is_none_or(|(last, _)| last.shape != shape);
        if counts(0) || counts(1) || is_only_zero && is_new {
            let ranges = format!("--columns 2-{}, or 1-{width} if it is a cell", width + 1);
            return fault(&format!("the first may be an index, so add {ranges}"));
        }

        // Each row has the same left margin. If these do not show it, the last board may have.
        let (low, high) = rows().fold((0, usize::MAX), |(low, high), row| {
            (row.starts.0.max(low), row.starts.1.min(high))
        });
        let start = match self.last {
            _ if low == high || blanks_only_align => low,
            Some((_, start)) if !is_new && (low..=high).contains(&start) => start,
            _ if rows().all(Row::is_empty) => usize::MAX,
            _ => return fault(MARGINS),
        };
        let mut cells = [0; 32];
        for (row, at) in rows().zip((0..).step_by(width)) {
            let blanks = if row.is_spelled_out || row.is_empty() { 0 } else { row.first - start };
            cells[at + blanks..][..16].copy_from_slice(&row.exponents);
        }
        let len = width * self.rows();
        self.last = Some((first, start));
        self.rows.clear();
        Entry::new(line, &cells[..len])
    }
}
