"""Numbers as they read in a sentence."""

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 3) -> str:
    """A few significant digits: 0.584, 85,000, −4.33×10⁻⁷."""
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    power = int(exponent)
    if -4 <= power < max(7, digits):
        text = f"{value + 0.0:,.{max(0, digits - 1 - power)}f}"
        text = text.rstrip("0").rstrip(".") if "." in text else text
    else:
        text = f"{float(mantissa):.{digits}g}×10{str(power).translate(SUPERSCRIPTS)}"
    return text.replace("-", "−")


def apart(first: float, second: float) -> tuple[str, str]:
    """Two numbers, with enough digits to tell them apart."""
    digits = next((n for n in range(3, 18) if number(first, n) != number(second, n)), 6)
    return number(first, digits), number(second, digits)


def counted(amount: int, thing: str) -> str:
    return f"{number(amount)} {thing}{'' if amount == 1 else 's'}"


def steps(amount: int) -> str:
    return counted(amount, "step")


def round_to(value: float, digits: int) -> float:
    """The value rounded to this many significant digits."""
    return float(f"{value:.{digits - 1}e}")
