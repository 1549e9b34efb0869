//! Finding and naming the back ends, and handing an operation to one.

use super::driver::{Call, Operation};
use super::{BatchError, slices::Plain, slices::Sink, slices::Source};
#[cfg(any(x86_vectors, neon_vectors, wasm_vectors))]
use crate::simd;
use core::fmt;

/// A way to run batches that this CPU supports. All back ends give the same results.
///
/// The functions of [`batch`](crate::batch) use [`Backend::active`]. The same operations are
/// methods here, to run a chosen back end. These also take outputs of `MaybeUninit`.
///
/// ```
/// use tilt2048::{Board, Direction, batch::Backend};
///
/// let boards = [Board::from_bits(0x1100); 100];
/// for backend in Backend::available() {
///     let mut out = [Board::EMPTY; 100];
///     backend.tilt(&boards, Direction::Left, &mut out)?;
///     assert_eq!(out, [Board::from_bits(0x0002); 100], "on {backend}");
/// }
/// # Ok::<(), tilt2048::batch::BatchError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Backend {
    kind: Kind,
    pub(super) capped: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    #[cfg(avx512)]
    Avx512(simd::avx512::Avx512),
    #[cfg(x86_vectors)]
    Avx2(simd::avx2::Avx2),
    #[cfg(x86_vectors)]
    Ssse3(simd::ssse3::Ssse3),
    #[cfg(neon_vectors)]
    Neon(simd::neon::Neon),
    #[cfg(wasm_vectors)]
    Simd128(simd::simd128::Simd128),
    Tables,
}

impl Backend {
    /// Table look-ups, one board at a time: available everywhere.
    pub const TABLES: Backend = Backend { kind: Kind::Tables, capped: false };

    /// The fastest one available. With `std` it is detected once, at run time. Without `std` it
    /// follows from the target features that the crate is compiled with.
    #[inline]
    #[must_use]
    pub fn active() -> Backend {
        let fastest = || Self::available().next().unwrap_or(Self::TABLES);
        #[cfg(feature = "std")]
        {
            static ACTIVE: once_cell::sync::OnceCell<Backend> = once_cell::sync::OnceCell::new();
            *ACTIVE.get_or_init(fastest)
        }
        #[cfg(not(feature = "std"))]
        fastest()
    }

    /// All that can run here, from the fastest down to [`Backend::TABLES`].
    #[inline]
    pub fn available() -> impl Iterator<Item = Backend> {
        let kinds = [
            #[cfg(avx512)]
            simd::avx512::Avx512::detect().map(Kind::Avx512),
            #[cfg(x86_vectors)]
            simd::avx2::Avx2::detect().map(Kind::Avx2),
            #[cfg(x86_vectors)]
            simd::ssse3::Ssse3::detect().map(Kind::Ssse3),
            #[cfg(neon_vectors)]
            simd::neon::Neon::detect().map(Kind::Neon),
            #[cfg(wasm_vectors)]
            simd::simd128::Simd128::detect().map(Kind::Simd128),
            Some(Kind::Tables),
        ];
        kinds.into_iter().flatten().map(|kind| Backend { kind, capped: false })
    }

    /// The back end with this [`name`](Self::name), if it can run here.
    #[must_use]
    pub fn from_name(name: &str) -> Option<Backend> {
        Self::available().find(|backend| backend.name().eq_ignore_ascii_case(name))
    }

    /// `"avx512"`, `"avx2"`, `"ssse3"`, `"neon"`, `"simd128"` or `"tables"`. Later releases may add
    /// names.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self.kind {
            #[cfg(avx512)]
            Kind::Avx512(_) => "avx512",
            #[cfg(x86_vectors)]
            Kind::Avx2(_) => "avx2",
            #[cfg(x86_vectors)]
            Kind::Ssse3(_) => "ssse3",
            #[cfg(neon_vectors)]
            Kind::Neon(_) => "neon",
            #[cfg(wasm_vectors)]
            Kind::Simd128(_) => "simd128",
            Kind::Tables => "tables",
        }
    }

    /// The same back end under the capped rule, as in [`batch::capped`](crate::batch::capped).
    #[inline]
    #[must_use]
    pub const fn capped(self) -> Backend {
        Backend { capped: true, ..self }
    }

    /// Runs an operation on the widest instruction set that has a step for it, and for which the
    /// slice is long enough. The boards that the steps leave go one at a time.
    #[inline(always)]
    pub(super) fn dispatch<B: Plain, O: Operation<B>>(
        self,
        operation: O,
        boards: Source<B>,
        out: Sink<O::Output>,
    ) -> Result<(), BatchError> {
        let call = Call { operation, boards, out };
        #[cfg(x86_vectors)]
        let from_avx2 =
            |simd: simd::avx2::Avx2| call.steps(simd).or_else(|| call.steps(simd.narrower()));
        let done = match self.kind {
            #[cfg(avx512)]
            Kind::Avx512(simd) => call.steps(simd).or_else(|| from_avx2(simd.narrower())),
            #[cfg(x86_vectors)]
            Kind::Avx2(simd) => from_avx2(simd),
            #[cfg(x86_vectors)]
            Kind::Ssse3(simd) => call.steps(simd),
            #[cfg(neon_vectors)]
            Kind::Neon(simd) => call.steps(simd),
            #[cfg(wasm_vectors)]
            Kind::Simd128(simd) => call.steps(simd),
            Kind::Tables => None,
        };
        let result = call.finish(done.unwrap_or(0));
        // If a step gave up for no reason, single boards would still give the right answers, only
        // slowly. So debug builds check that the steps reached the end. The longest step is for 4
        // lanes.
        let is_near_end = |done| boards.len() - done < 4 * O::STEP;
        debug_assert!(result.is_err() || done.is_none_or(is_near_end), "a vector step gave up");
        result
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Backend({self}{})", if self.capped { ", capped" } else { "" })
    }
}
