"""Bits as symbols that survive being read aloud and typed: Crockford's base 32, with a checksum."""

import unicodedata
import zlib
from decimal import Decimal

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
BITS = str.maketrans({symbol: f"{value:05b}" for value, symbol in enumerate(ALPHABET)})
CHECK_SYMBOLS = 4
# O, I and L, and the Cyrillic and Greek letters that look like Latin ones
LOOK_ALIKES = str.maketrans("OIL|!UАВСЕНКМОРТХУΑΒΕΖΗΙΚΜΝΟΡΤΥΧ×", "01111VABCEHKM0PTXYABEZH1KMN0PTYXX")


def symbol_for(letter: str) -> str:
    """What a typed character stands for: a symbol, "" for a gap, or "?" for anything else."""
    plain = unicodedata.normalize("NFKC", letter).upper().translate(LOOK_ALIKES)
    if len(plain) == 1 and plain in ALPHABET:
        return plain
    gap = letter.isspace() or letter in "_>−·" or unicodedata.category(letter) in ("Pd", "Cf")
    return "" if gap else "?"


def symbols_in(text: str) -> str:
    return "".join(map(symbol_for, text))


def spelt(number: int, symbols: int) -> str:
    bits = f"{number:0{5 * symbols}b}"
    return "".join(ALPHABET[int(bits[start : start + 5], 2)] for start in range(0, 5 * symbols, 5))


def bits_of(symbols: str) -> str:
    return symbols.translate(BITS)


def digest(symbols: str) -> str:
    return spelt(zlib.crc32(symbols.encode()) % 32**CHECK_SYMBOLS, CHECK_SYMBOLS)


def is_sound(symbols: str) -> bool:
    body, check = symbols[:-CHECK_SYMBOLS], symbols[-CHECK_SYMBOLS:]
    return bool(body) and "?" not in symbols and digest(body) == check


def grouped(symbols: str, size: int) -> str:
    return "-".join(symbols[start : start + size] for start in range(0, len(symbols), size))


class Writer:
    def __init__(self) -> None:
        self.bits = ""

    def fixed(self, value: int, width: int) -> None:
        self.bits += f"{value:0{width}b}" if width else ""

    def flag(self, value: object) -> bool:
        self.fixed(bool(value), 1)
        return bool(value)

    def count(self, value: int) -> None:
        """Any whole number from 0; small ones take few bits (Elias gamma)."""
        self.fixed(value + 1, 2 * (value + 1).bit_length() - 1)

    def number(self, value: float) -> None:
        sign, digits, exponent = Decimal(repr(float(value))).normalize().as_tuple()
        self.flag(sign)
        self.count(int("".join(map(str, digits))))
        self.flag(int(exponent) < 0)
        self.count(abs(int(exponent)))

    def data(self, value: bytes) -> None:
        self.count(len(value))
        self.fixed(int.from_bytes(value), 8 * len(value))

    def symbols(self) -> str:
        length = -(-len(self.bits) // 5)
        return spelt(int(self.bits.ljust(5 * length, "0"), 2), length)


class Reader:
    """Raises ValueError when the bits run out."""

    def __init__(self, symbols: str) -> None:
        self._bits, self._place = bits_of(symbols), 0

    def fixed(self, width: int) -> int:
        start, self._place = self._place, self._place + width
        if self._place > len(self._bits):
            raise ValueError("too short")
        return int(self._bits[start : self._place] or "0", 2)

    def flag(self) -> bool:
        return bool(self.fixed(1))

    def count(self) -> int:
        zeros = self._bits.index("1", self._place) - self._place
        return self.fixed(2 * zeros + 1) - 1

    def number(self) -> float:
        return float(f"{'-' * self.flag()}{self.count()}e{'-' * self.flag()}{self.count()}")

    def data(self) -> bytes:
        length = self.count()
        return self.fixed(8 * length).to_bytes(length)
