//! The command's readers and writer in this process, fed in pieces. The fuzzer uses this file too.

use crate::stream::read::{Entry, Options, Reader};
use crate::stream::{form::Form, write};

/// The boards, and whether the input ended with no fault.
pub fn read_in_pieces(input: &[u8], options: Options, piece: usize) -> (Vec<Entry>, bool) {
    let (mut reader, mut entries) = (Reader::new(options), Vec::new());
    let result = input.chunks(piece).try_for_each(|bytes| reader.feed(bytes, false, &mut entries));
    let is_ok = result.and_then(|()| reader.feed(&[], true, &mut entries)).is_ok();
    (entries, is_ok)
}

/// For any bytes: no panic; the same reading however they are cut; and what was read is read
/// again from each written form. `choice` picks the options and the size of a piece.
pub fn check_any_input(input: &[u8], choice: u8) {
    let forms = [Form::Grid, Form::Json, Form::Hex, Form::Bits];
    let from = forms.get(usize::from(choice % 8)).copied();
    let options = Options { from, exponents: choice & 8 != 0, is_argument: choice & 16 != 0 };
    let whole = read_in_pieces(input, options, usize::MAX);
    let pieces = read_in_pieces(input, options, usize::from(choice / 32) + 1);
    assert_eq!(whole, pieces, "{choice}: {:?}", String::from_utf8_lossy(input));

    for (entry, form) in whole.0.iter().flat_map(|entry| forms.map(|form| (entry, form))) {
        let (mut writer, mut text) = (write::Writer::new(options.exponents, false), Vec::new());
        if writer.write(entry.board, entry, form).is_ok() {
            writer.flush_to(&mut text).unwrap();
            let (again, is_ok) = read_in_pieces(&text, Options { from: Some(form), ..options }, 99);
            assert!(is_ok && again.len() == 1 && again[0].board == entry.board);
        }
    }
}
