"""Products, quotients, remainders and powers."""

from __future__ import annotations

from .._errors import ModelError
from .._sets import MAX
from .arguments import operand
from .functions import bounds, function, if_then_else, within
from .linear import Expr, Operand, Sum


def _plain(item: Operand) -> Expr | int:
    """An operand, as an `int` if it is a constant."""
    return item._constant if type(item) is Sum and not item._size else operand(item)


def _magnitude(item: Expr | int) -> int:
    return max(map(abs, bounds(item)))


def product(x: Expr, y: Expr) -> Expr:
    """`x * y`."""
    for factor, other in ((_plain(x), y), (_plain(y), x)):
        if isinstance(factor, int):
            return other * factor
    corners = [a * b for a in x._bounds() for b in y._bounds()]
    return function("product", [x, y], (0 if x is y else min(corners), max(corners)))


def absolute(x: Expr) -> Expr:
    """`abs(x)`."""
    low, high = x._bounds()
    return x if low >= 0 else function("absolute", [x], (max(0, -high), max(-low, high)))


def _divisor(y: Operand) -> Expr | int:
    divisor = operand(y)
    low, high = bounds(divisor)
    if low > 0 or high < 0:
        return divisor
    if isinstance(divisor, int):
        raise ModelError("division by zero")
    return within(divisor, divisor != 0, 1, (low, max(high, 1)))


def quotient(x: Operand, y: Operand) -> Expr:
    """`x` divided by `y`, rounded towards zero as in C and CP-SAT. `x // y` rounds down."""
    dividend, divisor = operand(x), _divisor(y)
    low, high = bounds(divisor)
    most = _magnitude(dividend) // max(1, low, -high)
    return function("quotient", [dividend, divisor], (0 if min(low, *bounds(dividend)) >= 0 else -most, most))


def remainder(x: Operand, y: Operand) -> Expr:
    """What `quotient(x, y)` leaves, which has the sign of `x`. `x % y` has that of `y`."""
    dividend, divisor = operand(x), _divisor(y)
    (low, high), most = bounds(dividend), _magnitude(divisor) - 1
    return function("remainder", [dividend, divisor], (max(min(low, 0), -most), min(max(high, 0), most)))


def _rounds_up(rest: Expr, y: Expr | int) -> Expr | int:
    """1 where the remainder and the divisor differ in sign, and else 0."""
    if rest._bounds()[0] >= 0 and bounds(y)[0] >= 0:
        return 0
    return ((rest < 0) & (y > 0)) | ((rest > 0) & (y < 0))


def floor_quotient(x: Expr, y: Expr | int) -> Expr:
    """`x // y`."""
    return quotient(x, y) - _rounds_up(remainder(x, y), y)


def floor_remainder(x: Expr, y: Expr | int) -> Expr:
    """`x % y`."""
    rest = remainder(x, y)
    is_off = _rounds_up(rest, y)
    return rest if isinstance(is_off, int) else rest + if_then_else(is_off == 1, y, 0)


def power(x: Expr, y: Expr | int) -> Expr:
    """`x ** y`, which is undefined where `y` is negative."""
    low, high = bounds(y)
    if isinstance(y, Expr) and low < 0:
        y = within(y, y >= 0, 0, (0, max(high, 0)))
    elif low < 0:
        raise ModelError(f"the exponent {low} gives a float, and models hold only integers")
    # A larger exponent is out of range just the same, and would take long to raise to.
    most = max(1, _magnitude(x) ** min(max(high, 0), MAX.bit_length() + 1))
    is_natural = x._bounds()[0] >= 0 or (low == high and low % 2 == 0)
    return function("power", [x, y], (0 if is_natural else -most, most))
