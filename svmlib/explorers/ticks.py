"""Round numbers for axes and readouts."""

import math
from functools import lru_cache

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 3) -> str:
    """A few significant digits, or all of a whole part, with a true minus sign."""
    if math.isinf(value):
        text = "∞" if value > 0 else "-∞"
    elif 10**digits - 0.5 <= abs(value) < 1e9:
        text = f"{value:,.0f}"
    else:
        text = f"{value + 0.0:.{digits}g}"
    if "e" in text:
        mantissa, exponent = text.split("e")
        text = f"{mantissa}×{_power_of_ten(int(exponent))}"
    return text.replace("-", "−")


@lru_cache  # The axes stay the same through a gesture.
def linear_ticks(low: float, high: float, most: float) -> dict[float, str]:
    rough = (high - low) / most
    decade = 10.0 ** math.floor(math.log10(rough))
    step = next(factor * decade for factor in (1, 2, 5, 10) if factor * decade >= rough)
    multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return {k * step: number(k * step, digits=6) for k in multiples}


def log_ticks(low: float, high: float, most: float) -> dict[float, str]:
    first, last = math.ceil(math.log10(low) - 1e-9), math.floor(math.log10(high) + 1e-9)
    if last <= first:
        return linear_ticks(low, high, most)
    stride = math.ceil((last - first + 1) / most)
    powers = [k for k in range(first, last + 1) if k % stride == 0]
    short = all(abs(k) <= 3 for k in powers)
    return {10.0**k: f"{10.0**k:g}" if short else _power_of_ten(k) for k in powers}


def _power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(SUPERSCRIPTS)
