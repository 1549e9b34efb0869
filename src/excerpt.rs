//! A piece of bad input, kept for an error message without allocating.

use core::fmt;

const CAPACITY: usize = 22;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Excerpt {
    bytes: [u8; CAPACITY],
    len: u8,
    cut: bool,
}

impl Excerpt {
    pub fn new(text: &str) -> Excerpt {
        let len = (0..=CAPACITY).rfind(|&len| text.is_char_boundary(len)).unwrap_or(0);
        let mut bytes = [0; CAPACITY];
        bytes[..len].copy_from_slice(&text.as_bytes()[..len]);
        Excerpt { bytes, len: len as u8, cut: len < text.len() }
    }
}

/// Quoted, with control characters escaped.
impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = str::from_utf8(&self.bytes[..self.len.into()]).unwrap_or_default();
        write!(f, "{text:?}{}", if self.cut { "..." } else { "" })
    }
}
