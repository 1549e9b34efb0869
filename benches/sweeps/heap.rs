//! Every batch call, on slices that end just before memory that nothing has touched.
//!
//! That is how slices lie at the top of a young heap, or beside a large allocation. An ordinary
//! race never shows it, because its slices are long and its heap is warm.

use super::batch_calls::{BOARDS, Slices, Study, study_each};
use crate::races::Inputs;
use harness::race::Output;
use std::{hint::black_box, ops::Range, slice, time::Instant};
use tilt2048::{Backend, batch::BatchError};

const LENGTHS: [usize; 5] = [16, 64, 256, 1024, BOARDS];
/// Each call takes the boards before the middle of this many, and then those before their end.
/// Both are ends of pages, so only what lies after them differs.
const TOTAL: usize = 4 * BOARDS;
const LAPS: usize = 300;
/// A call that looks slow gets more laps, since a busy host may have hidden its best.
const MOST_LAPS: usize = 30 * LAPS;
/// The system may supply memory in pages as large as this.
const HUGE_PAGE: usize = 2 << 20;

pub fn print(inputs: &Inputs) {
    let warm = Slices::of(inputs, TOTAL);
    let slices = Slices {
        packed: before_untouched(warm.packed),
        wide: before_untouched(warm.wide),
        dirs: before_untouched(warm.dirs),
        picks: before_untouched(warm.picks),
        sets: before_untouched(warm.sets),
    };
    println!("\n### Time before untouched memory, over that before touched memory, by boards");
    for on in Backend::available() {
        let lengths = LENGTHS.map(|len| len.to_string());
        println!("\n| {on} | {} |", lengths.join(" | "));
        println!("|---|{}", "---|".repeat(LENGTHS.len()));
        study_each(&Ends(on), slices);
    }
}

struct Ends(Backend);

impl Study for Ends {
    fn row<O: Output>(
        &self,
        name: &str,
        originals: Option<&[O]>,
        _: impl Fn(Range<usize>, &mut [O]),
        batch: impl Fn(Backend, Range<usize>, &mut [O]) -> Result<(), BatchError>,
    ) {
        let out = before_untouched(&[O::zeroed()].repeat(TOTAL));
        let mut time = |part: Range<usize>| {
            let (out, start) = (&mut out[part.clone()], Instant::now());
            for _ in 0..BOARDS / part.len() {
                originals.inspect(|originals| out.copy_from_slice(&originals[part.clone()]));
                batch(self.0, black_box(part.clone()), out).unwrap();
            }
            start.elapsed().as_secs_f64()
        };
        let ratios = LENGTHS.map(|len| {
            let (mut touched, mut untouched) = (f64::MAX, f64::MAX);
            for lap in 1..=MOST_LAPS {
                touched = touched.min(time(TOTAL / 2 - len..TOTAL / 2));
                untouched = untouched.min(time(TOTAL - len..TOTAL));
                if lap >= LAPS && untouched < 1.05 * touched {
                    break;
                }
            }
            format!("{:.2}", untouched / touched)
        });
        println!("| {name} | {} |", ratios.join(" | "));
    }
}

/// A copy of `items` that ends where a page does. The pages after it are never touched.
#[allow(unsafe_code)]
fn before_untouched<T: Copy>(items: &[T]) -> &'static mut [T] {
    // An allocation this large comes fresh from the system, which supplies each page on first use.
    let memory = Box::leak(Box::<[u8]>::new_uninit_slice(32 * HUGE_PAGE));
    let bytes = size_of_val(items);
    let end = memory.as_ptr().align_offset(HUGE_PAGE) + bytes.next_multiple_of(HUGE_PAGE);
    let start = memory[end - bytes..end].as_mut_ptr().cast::<T>();
    // SAFETY: the bytes are ours for good, and they end on a page, so they are aligned for `T`.
    unsafe {
        start.copy_from_nonoverlapping(items.as_ptr(), items.len());
        slice::from_raw_parts_mut(start, items.len())
    }
}
