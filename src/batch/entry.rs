//! The step from a caller's generic code into this crate's compiled kernel.
//!
//! A generic function is compiled in the crate that calls it, at that crate's optimisation level.
//! So each operation has one plain function for each board type, and generic code only picks one.

use super::driver::{Call, Operation};
use super::{BatchError, slices::Plain, slices::Sink, slices::Source};
use crate::{Board, WideBoard};

/// A board type that batches take: [`Board`] or [`WideBoard`]. This trait is sealed.
// `AnyBoard` is no supertrait: its methods would clash with those of a caller's own board trait.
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

/// Defines a function for any `B: BatchBoard`, whose body runs an operation `on` a back end. Its
/// vector steps are compiled here, once for each board type. Without `<B>` it has only one.
macro_rules! compiled_here {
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
    (@for $board:ident, $on:ident, $($arg:ident: $type:ty),* => $body:block) => {{
        type B = $crate::$board;
        compiled_here!(fn in_caller($on: Backend, $($arg: $type),*) $body);
        in_caller
    }};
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

/// Runs an operation with the back end's rule as the constant `CAPPED`.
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
