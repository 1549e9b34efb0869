//! Applies the rule for text to what a grid skips, and finds the true cause when it refuses.

use super::header::Names;
use super::lists::{self, is_punctuation};
use super::marks;
use super::row::Row;
use super::slip::{self, Kind, Slip};
use crate::fault::Fault;
use crate::read::comment::{self, Comment};
use crate::read::cursor::Line;
use crate::read::text::{Has, Refusal, Stretch};
use crate::read::{Options, word};

pub struct Skipped<'a> {
    options: &'a Options,
    /// The text since the last sure row, and the slips in it.
    stretch: Stretch,
    slips: Vec<Slip>,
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

    /// A line of text, or a tight comment. If it `has_names`, it may yet prove to be a header.
    pub fn line(
        &mut self,
        line: &Line,
        text: &str,
        slip: Option<Slip>,
        has_names: bool,
        has_blank_cells: bool,
    ) -> Result<(), Fault> {
        let number = line.number;
        word::check_is_none(number, text)?;
        marks::check_dir(number, &line.text, false, self.options)?;
        if has_names {
            return Ok(());
        }
        // A refusal names the first line with room for a row, or the last line.
        self.slips.truncate(2);
        self.slips.extend(slip.clone());
        let exponents = self.options.exponents;
        let mut result = self.stretch.add_line(number, text, exponents);
        // The words of a comment do not make text of a damaged row.
        if let Some((before, ..)) =
            comment::cuts(text).next().filter(|cut| !cut.0.trim().is_empty())
        {
            result = result.and_then(|()| Stretch::default().add_line(number, before, exponents));
        }
        result.map_err(|refusal| self.refused(refusal))?;
        if let Some((slip, label)) = slip.zip(self.label.as_ref()) {
            let is_cut = line.may_be_cut && slip.kind == Kind::Short;
            if is_cut || slip.belongs_with(label, has_blank_cells) {
                return Err(slip.fault.or_text());
            }
        }
        if line.may_be_cut && text.rfind(['[', '{']) > text.rfind([']', '}']) {
            return Err(lists::unclosed(number));
        }
        let is_forbidden = self.options.strict && Comment::of(text).is_none();
        if is_forbidden { Err(Fault::not_strict(number)) } else { Ok(()) }
    }

    /// Names that proved to be no header.
    pub fn names(&mut self, names: &Names) -> Result<(), Fault> {
        if self.options.strict {
            return Err(Fault::not_strict(names.line));
        }
        self.stretch.add_names(names.line, &names.text).map_err(|refusal| self.refused(refusal))
    }

    /// The text on a line of cells. `slip` is that of a list in it.
    pub fn beside_cells(
        &mut self,
        line: &Line,
        [label, remark, comment]: [&str; 3],
        slip: Option<&Slip>,
    ) -> Result<(), Fault> {
        let (number, exponents) = (line.number, self.options.exponents);
        marks::check_dir(number, &line.text, true, self.options)?;
        let refused = |refusal: Refusal| slip.map_or(refusal.into(), |slip| slip.fault.clone());
        if !comment.is_empty() {
            Stretch::default().add_aside(number, comment, exponents)?;
        }
        for (text, stretch) in [(label, &mut Stretch::default()), (remark, &mut self.remarks)] {
            if !is_punctuation(text) {
                stretch.add_aside(number, text, exponents).map_err(refused)?;
                if self.options.strict {
                    return Err(Fault::not_strict(number));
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
        let Some(slip) = self.slips.pop() else { return Ok(false) };
        self.slips.clear();
        if slip.belongs_with(&row.label, row.has_blank_cells()) {
            return Err(slip.fault.or_text());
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
        let slip = self.slips.iter().find(|slip| slip.fault.line == refusal.line);
        match slip.map(|slip| (slip, &slip.kind)) {
            Some((_, Kind::Faint { found })) if refusal.has == Has::Room => refusal.naming(found),
            Some((_, Kind::Faint { .. })) if Comment::of(&refusal.text).is_some() => refusal.into(),
            Some((slip, _)) => slip.fault.clone().or_text(),
            None => slip::cause(refusal, self.options.exponents),
        }
    }

    /// The fault of a board that a line of text has cut short. Often that line is its next row.
    pub fn interruption(&self, short_board: Fault, line: &Line, slip: Option<Slip>) -> Fault {
        match slip.filter(|slip| !slip.is_faint() || self.above.is_none()) {
            _ if !short_board.is_row_count => short_board,
            Some(slip) => slip.fault,
            None => {
                let message = format!("{}: line {} is no row", short_board.message, line.number);
                Fault { message, ..short_board }
            }
        }
    }

    /// Where a board lacks a row, the line that was skipped just above it is the likely cause.
    pub fn explain(&self, fault: Fault) -> Fault {
        let above = self.above.as_ref().filter(|slip| fault.is_row_count && !slip.is_faint());
        above.map_or(fault, |slip| slip.fault.clone())
    }
}
