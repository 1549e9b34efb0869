//! Which of a wider line's columns hold the cells: by `--columns`, or by the header above it.

use super::token::{is_bar, is_space};

/// The fields of a line that has one kind of separator, or else only spaces.
pub struct Fields<'a> {
    pub all: Vec<&'a str>,
    pub has_separators: bool,
    pub has_borders: bool,
    is_indented: bool,
    starts_quoted: bool,
}

impl<'a> Fields<'a> {
    pub fn of(line: &'a str) -> Fields<'a> {
        let inside = line.trim().strip_prefix(is_bar).and_then(|rest| rest.strip_suffix(is_bar));
        let text = inside.unwrap_or(line);
        let split = |is_separator: &dyn Fn(char) -> bool| -> Vec<&str> {
            let mut in_quotes = false;
            let fields = text.split(|c| {
                in_quotes ^= c == '"';
                !in_quotes && is_separator(c)
            });
            fields.map(|field| field.trim_matches(|c| is_space(c) || "\"'".contains(c))).collect()
        };
        let kinds: [&dyn Fn(char) -> bool; 4] =
            [&|c| c == '\t', &|c| c == ',', &|c| c == ';', &is_bar];
        let commonest = kinds.into_iter().max_by_key(|kind| text.matches(kind).count()).map(split);
        let separated = commonest.filter(|fields| fields.len() > 3);
        Fields {
            has_separators: separated.is_some(),
            all: separated.unwrap_or_else(|| {
                split(&is_space).into_iter().filter(|field| !field.is_empty()).collect()
            }),
            has_borders: inside.is_some(),
            is_indented: line.starts_with(' '),
            starts_quoted: line.starts_with('"'),
        }
    }
}

/// A line of names, one for each column.
#[derive(Clone, Copy)]
pub struct Header {
    len: usize,
    /// The first column with a cell's name. Those before it are an index or a margin.
    start: usize,
    names: usize,
    /// pandas and R leave out the index's field in these.
    may_lack_a_field: bool,
    has_separators: bool,
    pub has_borders: bool,
    /// The first of its names, if they count up as a table's default ones do.
    pub counts_from: Option<usize>,
}

impl Header {
    /// The line as a header, if it has the shape of one. Whether it is no row is not asked.
    pub fn of(fields: &Fields) -> Option<Header> {
        const INDEXES: [&str; 8] =
            ["index", "idx", "id", "row", "no", "#", "(index)", "unnamed: 0"];
        let all = &fields.all;
        let first = all.iter().position(|name| !name.is_empty())?;
        let end = all.iter().rposition(|name| !name.is_empty())? + 1;
        let is_index =
            matches!(end - first, 5 | 17) && INDEXES.contains(&&*all[first].to_lowercase());
        let start = first + usize::from(is_index);
        let names = &all[start..end];
        let counts =
            |from: &usize| (*from..).zip(names).all(|(number, name)| name.parse() == Ok(number));
        let names_cells = matches!(names.len(), 4 | 16);
        (!names.contains(&"") && (names_cells || names.len() > 4 && fields.has_separators)).then(
            || Header {
                len: all.len(),
                start,
                names: names.len(),
                may_lack_a_field: fields.starts_quoted
                    || fields.is_indented && !fields.has_separators,
                has_borders: fields.has_borders,
                has_separators: fields.has_separators,
                counts_from: [0, 1].into_iter().find(counts).filter(|_| names_cells),
            },
        )
    }

    pub fn shows_an_index(self) -> bool {
        self.start > 0
    }

    /// Whether it can say anything about a row that the row itself does not.
    pub fn places_cells(self) -> bool {
        self.may_lack_a_field || !matches!(self.len, 4 | 16)
    }

    /// The index and the cells of a line below it, if that has its columns.
    pub fn split<'a, 'b>(
        self,
        fields: &'b Fields<'a>,
    ) -> Result<Option<[&'b [&'a str]; 2]>, String> {
        let all = &fields.all[..];
        let has_label = self.may_lack_a_field
            && fields.has_separators == self.has_separators
            && all.len() == self.len + 1
            && all[self.len..] != [""];
        if !has_label && (all.len() != self.len || matches!(self.len, 4 | 16)) {
            return Ok(None);
        }
        if !matches!(self.names, 4 | 16) {
            let example = if self.names > 16 { "2-17" } else { "2-5" };
            return Err(format!(
                "the header names {} columns, expected 4 or 16; to pick some, add for example --columns {example}",
                self.names
            ));
        }
        let (index, rest) = all.split_at(self.start + usize::from(has_label));
        let (cells, margin) = rest.split_at(self.names);
        Ok(margin.iter().all(|field| field.is_empty()).then_some([index, cells]))
    }
}
