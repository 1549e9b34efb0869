//! Skips the text between boards, and refuses any that turns out to hide a board or a part of one.

use super::cut_row::{Cut, Lead};
use super::header::Header;
use super::line::Context;
use super::row::Row;
use crate::stream::fault::{Fault, Kind, quoted};
use crate::stream::read::cell;
use crate::stream::read::text::fields::{Fields, SPACES};
use crate::stream::read::text::lookalike::is_marked_tile;
use crate::stream::read::text::reason::Verdict;
use crate::stream::read::text::stretch::Stretch;
use crate::stream::read::text::token::{Token, Tokens, words};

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
    /// Under `--strict`: the fault of a header that has had no row yet, and that header.
    lone_header: Option<(Fault, Header)>,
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
        let cells = context.table.cells_of(line, &fields, options.columns).ok().flatten();
        let in_table = cells.map(|cells| &fields.all[cells]);
        self.stretch.add(line, text, in_table, options.exponents)?;

        let has_a_cell = words(text).iter().any(|word| cell::is_cell(word, options.exponents));
        self.title = Some((line, has_a_cell.then(|| fault.message.clone())));
        self.note_open_bracket(line, text, options.exponents);
        Ok(())
    }

    /// What stands above the first table's header is no board of that table.
    pub fn forget_titles(&mut self) {
        self.padded = None;
    }

    /// `--strict` skips a line only if it has no tile, and the next row shows it to be a header.
    pub fn check_strictly(
        &mut self,
        unread: &Unread,
        header: Option<&Header>,
        context: &Context,
    ) -> Result<(), Fault> {
        if let Some((above, _)) = self.lone_header.take() {
            return Err(above);
        }
        let fault = Fault::not_strict(unread.fault.line, unread.text);
        let Some(header) = header else { return Err(fault) };
        let is_tile = |name: &&str| {
            cell::is_cell_or_number(name, context.options.exponents) || is_marked_tile(name)
        };
        let fields = Fields::of(unread.text);
        let names = &fields.picked(context.options.columns)[header.named.clone()];
        if header.counts_from.is_none() && names.iter().any(is_tile) {
            return Err(fault);
        }
        self.lone_header = Some((fault, header.clone()));
        Ok(())
    }

    /// `spells_empties` says whether the rows before this one have written their empty cells out.
    #[inline]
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
        if let Some((fault, header)) = self.lone_header.take() {
            let is_alike = header.shape.separator == row.shape.separator;
            if !is_alike || header.width() != row.width && header.shape.separator == SPACES {
                return Err(fault);
            }
        }
        let blanks_are_no_cells = spells_empties || row.spellings.has_visible_one();
        self.check_padded(Some(row.shape.separator).filter(|_| blanks_are_no_cells))
    }

    /// The end of the input.
    pub fn end(&mut self, context: &Context, spells_empties: bool) -> Result<(), Fault> {
        let lone_header = self.lone_header.take().map(|(fault, _)| fault);
        if let Some(fault) = self.cut_if_last.take().or(lone_header) {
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
