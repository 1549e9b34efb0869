//! The one meaning of a comment, in every form. It starts a line, or follows a whole row.

/// What starts with `#` or `//`.
#[derive(Clone, Copy, PartialEq)]
pub enum Comment {
    /// A space follows the mark. It may hold anything.
    Spaced,
    /// It could be a damaged row, such as `#N/A,2,0,4`, so it must pass the rule for text.
    Tight,
}

impl Comment {
    /// The comment that `text` starts with. The label `#2:` is none, nor is the field of `#,a,b`.
    pub fn of(text: &str) -> Option<Comment> {
        let text = text.trim_start();
        let rest = text.strip_prefix('#').or(text.strip_prefix("//"))?;
        let rest = rest.trim_start_matches(['#', '/']);
        let after_digits = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_label = after_digits.len() < rest.len() && after_digits.starts_with(':');
        if text.starts_with('#') && (is_label || rest.starts_with([',', ';', '\t', '|'])) {
            return None;
        }
        let is_a_rule = rest.trim_end().chars().all(|c| "-=*".contains(c));
        Some(if rest.starts_with(' ') || is_a_rule { Comment::Spaced } else { Comment::Tight })
    }
}

/// Each way to cut `line` where a comment could start. A link or a quoted `#` starts none.
pub fn cuts(line: &str) -> impl Iterator<Item = (&str, &str, Comment)> {
    let marks = line.bytes().enumerate().filter(|(_, byte)| matches!(byte, b'#' | b'/'));
    let cuts = marks.take(32).map(|(at, _)| line.split_at(at));
    cuts.filter(|(before, rest)| {
        let is_quoted = before.ends_with(['"', '\'']) && rest.contains(['"', '\'']);
        !is_quoted && !before.ends_with(['#', '/', ':'])
    })
    .filter_map(|(before, rest)| Some((before, rest, Comment::of(rest)?)))
}
