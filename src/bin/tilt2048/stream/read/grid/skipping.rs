//! Skips the text between boards, and refuses any that turns out to hide a board or a part of one.

use super::cut_row::{Cut, Lead};
use super::header::Header;
use super::line::Context;
use super::row::Row;
use crate::stream::fault::{Fault, Kind, quoted};
use crate::stream::read::text::fields::Fields;
use crate::stream::read::text::lookalike::has_repeats;
use crate::stream::read::text::reason::Verdict;
use crate::stream::read::text::stretch::Stretch;
use crate::stream::read::text::token::{Token, Tokens, words};
use crate::stream::read::{cell, word};

/// A line that did not read as rows.
pub struct Unread<'a> {
    pub text: &'a str,
    /// Why the line did not read as rows. This has the line's number too.
    pub fault: &'a Fault,
    /// Whether the input ends in this line, with no line break.
    pub is_unfinished: bool,
}

/// The state of the skipped text. The faults held here are raised only if later lines confirm them.
#[derive(Default)]
pub struct Skipping {
    stretch: Stretch,
    pub lead: Option<Lead>,
    /// The last skipped line's fault, if that line looks like a row that was cut short.
    cut_if_last: Option<Fault>,
    /// The fault of a line with [`Verdict::TextIfBlanksAreNoCells`], and its separator.
    padded: Option<(Fault, char)>,
    /// Whether the last skipped line was a header whose names could be no cells.
    is_below_header: bool,
    /// The last line that was skipped, if no whole board has followed it, and why it was no row.
    pub title: Option<(u64, Option<String>)>,
    /// The last dropped text that left a bracket open: its line, and its first word that is no
    /// cell.
    lost_bracket: Option<(u64, String)>,
    /// Whether anything was skipped since the last row.
    pub is_active: bool,
}

impl Skipping {
    pub fn skip(
        &mut self,
        unread: &Unread,
        verdict: Verdict,
        header: Option<&Header>,
        context: &Context,
    ) -> Result<(), Fault> {
        let Unread { text, fault, is_unfinished } = *unread;
        let (line, options) = (fault.line, context.options);
        self.is_active = true;

        let cut = self.lead.as_ref().and_then(|lead| lead.is_cut(text, options.exponents));
        let may_be_cut =
            cut == Some(Cut::IfUnfinished) || cell::is_cell(text.trim(), options.exponents);
        if cut == Some(Cut::Surely) || may_be_cut && is_unfinished {
            return Err(fault.clone());
        }
        self.cut_if_last = (cut == Some(Cut::IfLast)).then(|| fault.clone());

        let fields = Fields::of(text);
        if verdict == Verdict::TextIfBlanksAreNoCells {
            self.padded.get_or_insert((fault.clone(), fields.shape.separator));
        }
        // A header is not the last row of the text above it. But several in a row are no headers.
        let is_header = header.is_some_and(|header| {
            header.width() == 4
                && !header.has_a_tile(options.exponents)
                && !has_repeats(&header.names)
        });
        if !std::mem::replace(&mut self.is_below_header, is_header) && is_header {
            self.stretch.clear();
        }
        let cells = context.table.cells_of(line, &fields, options.columns).ok().flatten();
        let in_table = cells.map(|cells| &fields.all[cells]);
        self.stretch.add(line, text, in_table, options.exponents)?;

        let has_a_cell = words(text).iter().any(|word| cell::is_cell(word, options.exponents));
        let reason = word::grouped_hint(text).or_else(|| has_a_cell.then(|| fault.message.clone()));
        self.title = Some((line, reason));
        self.note_open_bracket(line, text, options.exponents);
        Ok(())
    }

    /// What stands above the first table's header is no board of that table.
    pub fn forget_titles(&mut self) {
        self.padded = None;
    }

    /// `spells_empties` says whether the rows before this one have written their empty cells out.
    #[inline(always)]
    pub fn end_at_row(&mut self, row: &Row, spells_empties: bool) -> Result<(), Fault> {
        // A single doubtful line may be a rule between two rows of the stretch.
        let may_be_a_rule = row.doubt.is_some() && row.width == 4 && self.is_active;
        if !may_be_a_rule {
            self.stretch.clear();
        }
        if !std::mem::take(&mut self.is_active) {
            return Ok(());
        }
        self.cut_if_last = None;
        self.is_below_header = false;
        let blanks_are_no_cells = spells_empties || row.spellings.has_visible_one();
        self.check_padded(Some(row.shape.separator).filter(|_| blanks_are_no_cells))
    }

    /// The end of the input.
    pub fn end(&mut self, context: &Context, spells_empties: bool) -> Result<(), Fault> {
        if let Some(fault) = self.cut_if_last.take() {
            return Err(fault);
        }
        let separator = context.table.shape.map(|shape| shape.separator);
        self.check_padded(separator.filter(|_| spells_empties))
    }

    /// `spelled_out` is the separator of the table beside the line, if that writes its empty cells.
    fn check_padded(&mut self, spelled_out: Option<char>) -> Result<(), Fault> {
        match self.padded.take() {
            Some((fault, separator)) if spelled_out != Some(separator) => Err(fault),
            _ => Ok(()),
        }
    }

    /// Remembers a title or a label that opens a bracket, as Go's `[4][4]int{` does.
    pub fn note_open_bracket(&mut self, line: u64, text: &str, exponents: bool) {
        if !text.contains(['[', '(', '{']) {
            return;
        }
        let (mut depth, mut last_word, mut before_bracket) = (0usize, None, None);
        for token in Tokens::new(text, false) {
            match token {
                Token::Word(word) if !cell::is_cell(word, exponents) => last_word = Some(word),
                Token::Open => (depth, before_bracket) = (depth + 1, before_bracket.or(last_word)),
                Token::Close => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        if let Some(word) = before_bracket.or(last_word).filter(|_| depth > 0) {
            self.lost_bracket = Some((line, word.into()));
        }
    }

    /// For a bracket that closes one in dropped text, a fault that names that text.
    pub fn explain_bracket(&self, fault: Fault) -> Fault {
        match (&fault.kind, &self.lost_bracket) {
            (Some(Kind::UnopenedBracket), Some((line, word))) => {
                let message = format!(
                    "found {}, which is no cell, beside the bracket that line {} closes: \
                     expected only cells and brackets",
                    quoted(word),
                    fault.line
                );
                Fault::of_kind(*line, Kind::BadCell(word.clone()), message)
            }
            _ => fault,
        }
    }
}
