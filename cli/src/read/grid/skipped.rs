//! Applies the rule for text to what a grid skips, and finds the true cause when it refuses.

use super::header::Names;
use super::lists::{self, is_punctuation};
use super::marks;
use super::row::Row;
use super::slip::{self, Kind, Slip};
use crate::fault::{Fault, quoted};
use crate::read::cursor::Line;
use crate::read::text::{Refusal, Stretch};
use crate::read::{Options, word};

const LIKE_A_ROW: &str = "it is written like the rows beside it";

pub struct Skipped<'a> {
    options: &'a Options,
    /// The text since the last sure row, and the slips in it, with their lines.
    stretch: Stretch,
    slips: Vec<(Slip, String)>,
    /// The remarks of the board that is being read.
    remarks: Stretch,
    /// The label of the last board's first row.
    label: Option<String>,
    /// The slip just above the rows that have yet to give a board.
    above: Option<Slip>,
}

impl<'a> Skipped<'a> {
    pub fn new(options: &'a Options) -> Skipped<'a> {
        let (stretch, remarks) = Default::default();
        Skipped { options, stretch, slips: Vec::new(), remarks, label: None, above: None }
    }

    /// A line of text between boards. If it `has_names`, it may yet prove to be a header.
    pub fn line(
        &mut self,
        line: &Line,
        text: &str,
        slip: Option<Slip>,
        has_names: bool,
        has_blank_cells: bool,
    ) -> Result<(), Fault> {
        let number = line.number;
        if let Some(message) = word::refusal(text) {
            return Err(Fault::new(number, message));
        }
        marks::check_dir(number, &line.text, false, self.options)?;
        if has_names {
            return Ok(());
        }
        let is_cut = line.may_be_cut && slip.as_ref().is_some_and(|slip| slip.kind == Kind::Short);
        let is_damaged_row = slip
            .as_ref()
            .zip(self.label.as_ref())
            .is_some_and(|(slip, label)| is_cut || slip.belongs_with(label, has_blank_cells));
        // A refusal names the first line with room for a row, or the last line.
        self.slips.truncate(2);
        self.slips.extend(slip.map(|slip| (slip, line.text.to_string())));
        let exponents = self.options.exponents;
        let mut result = self.stretch.add_line(number, text, exponents);
        // The words of a comment do not make text of a damaged row.
        let uncommented = marks::before_comment(text);
        if result.is_ok() && uncommented.len() < text.len() && !uncommented.trim().is_empty() {
            result = Stretch::default().add_line(number, uncommented, exponents);
        }
        if result.is_ok() && is_damaged_row {
            result = Err(Refusal::new(number, text, LIKE_A_ROW));
        }
        result.map_err(|refusal| self.refused(refusal))?;
        if line.may_be_cut && text.rfind(['[', '{']) > text.rfind([']', '}']) {
            return Err(lists::unclosed(number));
        }
        if self.options.strict { Err(Fault::not_strict(number, &line.text)) } else { Ok(()) }
    }

    /// Names that proved to be no header.
    pub fn names(&mut self, names: &Names) -> Result<(), Fault> {
        if self.options.strict {
            return Err(Fault::not_strict(names.line, &names.text));
        }
        self.stretch.add_names(names.line, &names.text).map_err(|refusal| self.refused(refusal))
    }

    /// The label and the remark on a line of cells. `slip` is that of a list among them.
    pub fn beside_cells(
        &mut self,
        line: &Line,
        [label, remark]: [&str; 2],
        slip: Option<&Slip>,
    ) -> Result<(), Fault> {
        let (number, exponents) = (line.number, self.options.exponents);
        marks::check_dir(number, &line.text, true, self.options)?;
        let refused =
            |refusal: Refusal| refusal.into_fault(slip.map(|slip| slip.fault.message.clone()));
        for (text, stretch) in [(label, &mut Stretch::default()), (remark, &mut self.remarks)] {
            if !is_punctuation(text) {
                stretch.add_aside(number, text, exponents).map_err(refused)?;
                if self.options.strict {
                    return Err(Fault::not_strict(number, text));
                }
            }
        }
        Ok(())
    }

    /// A sure row ends the text. Returns whether the line just above may be its board's lost row.
    #[inline]
    pub fn end(&mut self, row: &Row, starts_a_board: bool) -> Result<bool, Fault> {
        if !starts_a_board && self.slips.is_empty() {
            return Ok(false);
        }
        self.label.get_or_insert_default().clone_from(&row.label);
        self.stretch = Stretch::default();
        let Some((slip, text)) = self.slips.pop() else { return Ok(false) };
        self.slips.clear();
        if slip.belongs_with(&row.label, row.has_blank_cells()) {
            return Err(Refusal::new(slip.fault.line, &text, LIKE_A_ROW)
                .into_fault(Some(slip.fault.message)));
        }
        let may_be_lost_row = matches!(slip.kind, Kind::Padded { width: 4 }) && row.width == 4;
        self.above = Some(slip);
        Ok(may_be_lost_row)
    }

    /// Whether no text has come since the last row, and that row's board had no label.
    pub fn is_clear(&self) -> bool {
        let has_no_label = self.label.as_ref().is_some_and(String::is_empty);
        has_no_label && self.slips.is_empty() && self.stretch.is_empty()
    }

    /// A board has been answered, so no text above it explains a later fault.
    pub fn forget_slip(&mut self) {
        (self.above, self.remarks) = (None, Stretch::default());
    }

    fn refused(&self, refusal: Refusal) -> Fault {
        let slip = self.slips.iter().find(|(slip, _)| slip.fault.line == refusal.line);
        let cause = match slip {
            // Nobody skips a part of the argument.
            Some((slip, _)) if self.options.is_argument && slip.kind == Kind::Typo => {
                return slip.fault.clone();
            }
            Some((slip, _)) => Some(slip.fault.message.clone()),
            None => slip::cause(&refusal.text, self.label.is_none(), self.options),
        };
        let hint = word::grouped_hint(&refusal.text);
        refusal.into_fault(cause).with_note(hint)
    }

    /// The fault of a board that a line of text has cut short. Often that line is its next row.
    pub fn interruption(&self, short_board: Fault, line: &Line, slip: Option<Slip>) -> Fault {
        if !short_board.is_row_count {
            return short_board;
        }
        if let Some(slip) = slip.filter(|slip| slip.kind != Kind::Faint || self.above.is_none()) {
            return slip.fault;
        }
        let cause = slip::cause(&line.text, false, self.options);
        let note = format!(
            "line {} is no row: {}",
            line.number,
            cause.unwrap_or(quoted(line.text.trim()))
        );
        short_board.with_note(Some(note))
    }

    /// Where a board lacks a row, the line that was skipped just above it is the likely cause.
    pub fn explain(&self, fault: Fault) -> Fault {
        match &self.above {
            Some(slip) if fault.is_row_count && slip.kind != Kind::Faint => {
                let note = format!("without this row, at line {}, {}", fault.line, fault.message);
                slip.fault.clone().with_note(Some(note))
            }
            Some(Slip { fault: above, .. }) if fault.is_row_count => {
                let note = format!("line {} was skipped as text ({})", above.line, above.message);
                fault.with_note(Some(note))
            }
            _ => fault,
        }
    }
}
