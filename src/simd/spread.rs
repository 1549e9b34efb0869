//! `small::from_nibbles` in plain integers. Every target has it, since only this form is `const`.

#[inline(always)]
pub const fn from_nibbles(nibbles: u64) -> [u8; 16] {
    (spread(nibbles as u32) | spread((nibbles >> 32) as u32) << 64).to_le_bytes()
}

#[inline(always)]
const fn spread(half: u32) -> u128 {
    let rows = (half as u64 | (half as u64) << 16) & 0x0000_FFFF_0000_FFFF;
    let pairs = (rows | rows << 8) & 0x00FF_00FF_00FF_00FF;
    ((pairs | pairs << 4) & 0x0F0F_0F0F_0F0F_0F0F) as u128
}
