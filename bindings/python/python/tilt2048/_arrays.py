"""Between the caller's arrays, in any dtype and layout, and the flat ones of the native half."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

MAX_EXPONENT = 31


def as_array(value: Any, name: str) -> NDArray[Any]:
    """Convert like `np.asarray`, but refuse masked cells, which that would silently unmask."""
    if isinstance(value, np.ma.MaskedArray) and np.any(value.mask):
        raise ValueError(f"{name} has masked cells: fill them first")
    return np.asarray(value)


def first_outside(array: NDArray[Any], limit: int) -> tuple[int, ...] | None:
    """Return the index of the first integer that is negative or above `limit`."""
    # Seen as unsigned, a negative number is large, so one pass finds both.
    unsigned = array.view(array.dtype.str.replace("i", "u"))
    if unsigned.max(initial=0) <= limit:
        return None
    return tuple(int(i) for i in np.unravel_index(np.argmax(unsigned > limit), array.shape))


class Boards:
    """Checked boards: the caller's `array`, and the same boards as a `flat` native array."""

    def __init__(self, boards: Any) -> None:
        self.array = array = as_array(boards, "boards")
        self.is_packed = array.ndim == 1
        if not self.is_packed and array.shape[1:] not in ((4, 4), (16,)):
            raise ValueError(
                f"expected boards of shape (N,), (N, 4, 4) or (N, 16), found {array.shape}"
            )
        if array.dtype.kind not in "iu":
            raise TypeError(f"expected integers, found {array.dtype}{_first_fraction(array)}")
        if self.is_packed and array.dtype.str[1:] != "u8":
            raise TypeError(
                f"boards of shape (N,) are packed and must be uint64, found {array.dtype}; "
                "for one board of exponents, pass shape (1, 16)"
            )
        # The native half checks bytes itself. Other types must be checked before they are narrowed.
        if not self.is_packed and array.dtype != np.uint8:
            _check_exponents(array)
        self.native_type: type[Any] = np.uint64 if self.is_packed else np.uint8
        is_ready = _is_native(array, self.native_type)
        native = array if is_ready else array.astype(self.native_type, order="C")
        self.flat: NDArray[Any] = native.reshape(-1)


class Result:
    """The `array` that the caller gets, and the `flat` native array that is written first."""

    def __init__(
        self,
        out: NDArray[Any] | None,
        shape: tuple[int, ...],
        dtype: np.dtype[Any],
        native_type: type,
        source: NDArray[Any],
        *,
        may_replace_source: bool = False,
    ) -> None:
        self.array = np.empty(shape, dtype) if out is None else _checked_out(out, shape, dtype)
        plain = np.asarray(self.array)
        self._is_direct = _is_native(plain, native_type)
        self.is_in_place = False
        if self._is_direct and out is not None and np.may_share_memory(plain, source):
            self.is_in_place = may_replace_source and plain.ctypes.data == source.ctypes.data
            self._is_direct = self.is_in_place
        self.flat = plain.reshape(-1) if self._is_direct else np.empty(plain.size, native_type)

    @property
    def separate(self) -> NDArray[Any] | None:
        """`flat`, or `None` where the native call is to work in place."""
        return None if self.is_in_place else self.flat

    def finish(self, failed: int | None, why: str = "") -> NDArray[Any]:
        """Deliver the results before the board that `failed`, if any, and raise for that board."""
        if not self._is_direct:
            self.array[:failed] = self.flat.reshape(self.array.shape)[:failed]
        if failed is not None:
            raise OverflowError(f"board {failed}: {why}")
        return self.array


def _is_native(array: NDArray[Any], native_type: type) -> bool:
    return bool(array.dtype == native_type and array.flags.c_contiguous and array.flags.aligned)


def _check_exponents(array: NDArray[Any]) -> None:
    index = first_outside(array, MAX_EXPONENT)
    if index is not None:
        row, col = index[1:] if array.ndim == 3 else divmod(index[1], 4)
        raise ValueError(
            f"board {index[0]}, row {row}, column {col} (from 0): found {array[index]}, "
            f"expected 0 to {MAX_EXPONENT}; pass exponents, not tile values"
        )


def _first_fraction(array: NDArray[Any]) -> str:
    if array.dtype.kind != "f":
        return ""
    places = np.argwhere(array != np.floor(array))
    return f": board {places[0][0]} has {array[tuple(places[0])]}" if len(places) else ""


def _checked_out(out: object, shape: tuple[int, ...], dtype: np.dtype[Any]) -> NDArray[Any]:
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy array, found {type(out).__name__}")
    if out.dtype.str[1:] != dtype.str[1:]:
        raise TypeError(f"out must have dtype {dtype}, found {out.dtype}")
    if out.shape != shape:
        raise ValueError(f"out must have shape {shape}, found {out.shape}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")
    return out
