//! Contestants that do the same work, on the same input, into the same memory.

use std::hint::black_box;
use std::time::{Duration, Instant};
use tilt2048::{Board, Direction, DirectionSet, WideBoard};

/// What contestants write.
///
/// # Safety
/// It is aligned to at most 8 bytes, has no padding, and bytes from 0 to 3 are valid in it.
#[allow(unsafe_code)]
pub unsafe trait Output: Copy + 'static {
    fn zeroed() -> Self {
        // SAFETY: zero bytes are valid in it.
        unsafe { std::mem::zeroed() }
    }
}

macro_rules! outputs {
    ($($output:ty),*) => {$(
        #[allow(unsafe_code)]
        // SAFETY: each is made of plain integers of at most 8 bytes.
        unsafe impl Output for $output {}
    )*};
}
outputs!(u8, i32, u32, u64, Board, WideBoard, DirectionSet, Direction);

#[allow(unsafe_code)]
// SAFETY: an array adds no padding and no alignment.
unsafe impl<T: Output, const N: usize> Output for [T; N] {}

type Pass<'a> = Box<dyn Fn(&mut [u64]) + 'a>;

pub struct Race<'a> {
    pub title: String,
    /// The boards that one pass handles.
    pub boards: usize,
    pub contestants: Vec<(String, Pass<'a>)>,
    out: Vec<u64>,
    answer: Option<Vec<u64>>,
}

impl<'a> Race<'a> {
    /// A race whose contestants write `out_bytes`, a multiple of 8.
    pub fn new(title: impl Into<String>, boards: usize, out_bytes: usize) -> Race<'a> {
        let out = vec![0; out_bytes / 8];
        Race { title: title.into(), boards, contestants: Vec::new(), out, answer: None }
    }

    /// Adds a contestant, and checks that it gives the same answers as the first.
    pub fn enter<O: Output>(&mut self, name: &str, pass: impl Fn(&mut [O]) + 'a) {
        self.enter_unchecked(name, pass);
        self.out.fill(0x0303_0303_0303_0303);
        self.run(self.contestants.len() - 1);
        let answer = self.answer.get_or_insert_with(|| self.out.clone());
        assert!(*answer == self.out, "{}: {name} gives other answers", self.title);
    }

    /// Adds a contestant whose answers have another form than the first's, and checks them.
    pub fn enter_expecting<O: Output>(
        &mut self,
        name: &str,
        expected: &[O],
        pass: impl Fn(&mut [O]) + 'a,
    ) {
        let first = self.answer.take();
        self.enter(name, pass);
        let found = std::mem::replace(&mut self.answer, first).unwrap();
        #[allow(unsafe_code)]
        // SAFETY: an `Output` has no padding.
        let bytes = unsafe {
            std::slice::from_raw_parts(expected.as_ptr().cast::<u8>(), size_of_val(expected))
        };
        let agree = found
            .iter()
            .flat_map(|word| word.to_ne_bytes())
            .take(bytes.len())
            .eq(bytes.iter().copied());
        assert!(agree, "{}: {name} gives other answers", self.title);
    }

    /// Adds a yardstick that does other work, such as `memcpy`.
    pub fn enter_unchecked<O: Output>(&mut self, name: &str, pass: impl Fn(&mut [O]) + 'a) {
        #[allow(unsafe_code)]
        let pass = move |words: &mut [u64]| {
            let len = size_of_val(words) / size_of::<O>();
            // SAFETY: the words cover `len` elements, and `Output` allows this view of them.
            pass(unsafe { std::slice::from_raw_parts_mut(words.as_mut_ptr().cast(), len) })
        };
        self.contestants.push((name.into(), Box::new(pass)));
    }

    pub fn run(&mut self, contestant: usize) {
        self.contestants[contestant].1(black_box(&mut self.out));
    }

    /// One turn for each contestant, in nanoseconds per board. A turn first warms the caches, and
    /// then takes its fastest pass.
    pub fn lap(&mut self, turn: Duration) -> Vec<f64> {
        let contestants = 0..self.contestants.len();
        let time = |contestant| {
            self.run(contestant);
            let (began, mut fastest) = (Instant::now(), Duration::MAX);
            while fastest == Duration::MAX || began.elapsed() < turn {
                let start = Instant::now();
                self.run(contestant);
                fastest = fastest.min(start.elapsed());
            }
            fastest.as_secs_f64() * 1e9 / self.boards as f64
        };
        contestants.map(time).collect()
    }
}

/// A plain loop over an array, which the compiler may vectorise.
#[inline(always)]
pub fn for_each<I, O>(inputs: impl IntoIterator<Item = I>, out: &mut [O], call: impl Fn(I) -> O) {
    for (input, out) in inputs.into_iter().zip(out) {
        *out = call(input);
    }
}

/// A loop that stays scalar whatever the target CPU, as a search's call site does.
#[allow(unsafe_code)]
#[inline(always)]
pub fn one_at_a_time<I, O>(
    inputs: impl IntoIterator<Item = I>,
    out: &mut [O],
    call: impl Fn(I) -> O,
) {
    for_each(inputs, out, |input| {
        // SAFETY: no instruction at all.
        unsafe { std::arch::asm!("", options(nomem, nostack, preserves_flags)) };
        call(input)
    })
}
