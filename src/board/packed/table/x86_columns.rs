//! A board's columns as table indexes on x86-64, in the way that suits the CPU that a build names.

use crate::board::packed::nibbles;

/// `pext` is very slow on AMD's Zen 1 and 2, so BMI2 alone is not enough. Neither has VAES or
/// AVX-512.
const PEXT_IS_FAST: bool =
    cfg!(all(target_feature = "bmi2", any(target_feature = "vaes", target_feature = "avx512f")));

#[inline(always)]
pub fn columns(grid: u64) -> [u16; 4] {
    [column(grid, 0), column(grid, 4), column(grid, 8), column(grid, 12)]
}

/// The column whose top cell is at bit `shift`.
#[allow(unsafe_code)]
#[inline(always)]
fn column(grid: u64, shift: u32) -> u16 {
    if PEXT_IS_FAST {
        // SAFETY: the target has BMI2.
        return unsafe { core::arch::x86_64::_pext_u64(grid, nibbles::FIRST_COLUMN << shift) }
            as u16;
    }
    let mut product = nibbles::first_column_on_top(grid >> shift);
    // With AVX2, the optimiser would make the four products in one vector and then extract each.
    // Hiding them from it gains 25% on all four tilts with merged tiles.
    // SAFETY: the assembly is empty.
    unsafe {
        core::arch::asm!("/* {} */", inout(reg) product, options(pure, nomem, nostack, preserves_flags))
    }
    (product >> 48) as u16
}
