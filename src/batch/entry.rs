//! How a generic call such as `batch::legal_moves::<B>` reaches code that is compiled in this
//! crate.
//!
//! Rust compiles a generic function in the crate that calls it, at that crate's optimisation level.
//! The vector steps are large, and very slow without optimisation, so they must not be compiled
//! there. A very short slice is the opposite case: on 4 to 15 packed boards, a loop inlined into the
//! caller gains 15% to 45% on a tilt left, and up to 30% on legal moves. [`compiled_here!`] gets both
//! from one body.
//!
//! # One whole expansion
//!
//! `ops/legal_moves.rs` says:
//!
//! ```text
//! compiled_here! {
//!     fn enter<B>(on: Backend, boards: Source<B>, out: Sink<DirectionSet>) {
//!         dispatch_by_rule!(on, LegalMoves::<CAPPED>, boards, out)
//!     }
//! }
//! ```
//!
//! With result types and `DirectionSet` left out, that becomes:
//!
//! ```text
//! // 1. The only generic function. It picks the plain function for `B`, at compile time.
//! #[inline(always)]
//! fn enter<B: BatchBoard>(on: Backend, boards: Source<B>, out: Sink) {
//!     B::entry_point::<enter::Both>()(on, boards, out)
//! }
//!
//! mod enter {
//!     pub struct Both;
//!
//!     impl EntryPoints for Both {
//!         type For<B> = fn(Backend, Source<B>, Sink);
//!
//!         const PACKED: Self::For<Board> = {
//!             // 2. The body still says `B`, but that now names one type, so nothing is generic.
//!             type B = Board;
//!
//!             #[inline(always)]
//!             fn in_caller(on: Backend, boards: Source<B>, out: Sink) {
//!                 // 3. The body's first copy, which stays in this crate. Here `on` is a `Backend`,
//!                 //    whose `dispatch` runs the vector steps.
//!                 #[inline(never)]
//!                 fn compiled(on: Backend, boards: Source<B>, out: Sink) {
//!                     if on.capped {
//!                         const CAPPED: bool = true;
//!                         on.dispatch(LegalMoves::<CAPPED>, boards, out)
//!                     } else {
//!                         const CAPPED: bool = false;
//!                         on.dispatch(LegalMoves::<CAPPED>, boards, out)
//!                     }
//!                 }
//!
//!                 // 4. The second copy, which is inlined into the caller. Here `on` is an `InCaller`,
//!                 //    whose `dispatch` loops over a short slice, and otherwise calls `compiled`.
//!                 let compiled = move || compiled(on, boards, out);
//!                 let on = InCaller { capped: on.capped, compiled };
//!                 if on.capped { /* as in 3 */ } else { /* as in 3 */ }
//!             }
//!             in_caller
//!         };
//!
//!         const WIDE: Self::For<WideBoard> = { type B = WideBoard; /* the same again */ };
//!     }
//! }
//! ```
//!
//! The body is pasted twice because only the body knows how to check its arguments and make its
//! `Operation`, and both copies need that. So it may use only what both kinds of `on` have: the
//! field `capped` and the method `dispatch`.
//!
//! The `if` in 3 and 4 comes from [`dispatch_by_rule!`]. An operation takes the rule as a const
//! parameter, so that its inner loop never tests it. The macro turns the run-time flag into that
//! constant, under the name `CAPPED`.

use super::driver::{Call, Operation};
use super::error::BatchError;
use super::slices::{Plain, Sink, Source};
use crate::{Board, WideBoard};

/// A board type that batches take: [`Board`] or [`WideBoard`]. This trait is sealed.
// `AnyBoard` is not a supertrait, because its methods would clash with those of a caller's own
// board trait.
#[allow(private_bounds)]
pub trait BatchBoard: Copy + Plain + HasEntryPoints {}
impl BatchBoard for Board {}
impl BatchBoard for WideBoard {}

/// An operation's function for each board type.
pub(super) trait EntryPoints {
    type For<B>;
    const PACKED: Self::For<Board>;
    const WIDE: Self::For<WideBoard>;
}

/// Lets a board type pick its own function from an operation's [`EntryPoints`].
pub(super) trait HasEntryPoints: Sized {
    fn entry_point<E: EntryPoints>() -> E::For<Self>;
}

impl HasEntryPoints for Board {
    #[inline(always)]
    fn entry_point<E: EntryPoints>() -> E::For<Board> {
        E::PACKED
    }
}

impl HasEntryPoints for WideBoard {
    #[inline(always)]
    fn entry_point<E: EntryPoints>() -> E::For<WideBoard> {
        E::WIDE
    }
}

/// Stands in for the back end in the caller's crate, where a short slice is not worth a call.
pub(super) struct InCaller<F> {
    pub capped: bool,
    /// Repeats the whole call in this crate's compiled code.
    pub compiled: F,
}

impl<F: FnOnce() -> Result<(), BatchError>> InCaller<F> {
    #[inline(always)]
    pub fn dispatch<B: Plain, O: Operation<B>>(
        self,
        operation: O,
        boards: Source<B>,
        out: Sink<O::Output>,
    ) -> Result<(), BatchError> {
        let call = Call { operation, boards, out };
        if boards.len() < O::FEWEST { call.finish(0) } else { (self.compiled)() }
    }
}

/// Defines a function whose body runs an operation `on` a back end. The numbers below are those of
/// the expansion at the top of this file. An operation on only one board type leaves out `<B>`.
macro_rules! compiled_here {
    // 1.
    (fn $name:ident<B>($on:ident: Backend, $($arg:ident: $type:ty),* $(,)?) $body:block) => {
        #[inline(always)]
        fn $name<B: BatchBoard>($on: Backend, $($arg: $type),*) -> Result<(), BatchError> {
            B::entry_point::<$name::Both>()($on, $($arg),*)
        }

        mod $name {
            use super::*;

            pub struct Both;

            impl $crate::batch::entry::EntryPoints for Both {
                type For<B> = fn(Backend, $($type),*) -> Result<(), BatchError>;
                const PACKED: Self::For<$crate::Board> =
                    compiled_here!(@for Board, $on, $($arg: $type),* => $body);
                const WIDE: Self::For<$crate::WideBoard> =
                    compiled_here!(@for WideBoard, $on, $($arg: $type),* => $body);
            }
        }
    };
    // 2.
    (@for $board:ident, $on:ident, $($arg:ident: $type:ty),* => $body:block) => {{
        type B = $crate::$board;
        compiled_here!(fn in_caller($on: Backend, $($arg: $type),*) $body);
        in_caller
    }};
    // 3 and 4.
    (fn $name:ident($on:ident: Backend, $($arg:ident: $type:ty),*) $body:block) => {
        #[inline(always)]
        fn $name(on: Backend, $($arg: $type),*) -> Result<(), BatchError> {
            #[inline(never)]
            fn compiled($on: Backend, $($arg: $type),*) -> Result<(), BatchError> $body

            let compiled = move || compiled(on, $($arg),*);
            let $on = $crate::batch::entry::InCaller { capped: on.capped, compiled };
            $body
        }
    };
}
pub(super) use compiled_here;

/// Calls `dispatch` with these arguments, in which `CAPPED` is the back end's rule as a constant.
macro_rules! dispatch_by_rule {
    ($backend:expr, $($argument:expr),*) => {
        if $backend.capped {
            const CAPPED: bool = true;
            $backend.dispatch($($argument),*)
        } else {
            const CAPPED: bool = false;
            $backend.dispatch($($argument),*)
        }
    };
}
pub(super) use dispatch_by_rule;
