//! The table that `tilt2048_inline.h` reads. `cbindgen.toml` has its declaration.

use tilt2048::Board;

/// To C it is a plain array, which x86-64 compilers take to be aligned to 16 bytes.
#[repr(C, align(64))]
pub struct AlignedRows([u32; 65536]);

/// cbindgen:ignore
#[unsafe(no_mangle)]
#[allow(non_upper_case_globals)]
pub static tilt2048_row_table: AlignedRows = AlignedRows(*Board::row_table());
