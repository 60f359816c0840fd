"""A set of lanes as the bits of one number. Vector code finds the few that need more work, and only those get it."""

HANDFUL = 16  # lanes whose sums stay in the processor's registers. A block of runs is a whole number of them


def bit_if(wanted: bool, lane: int) -> int:
    return 1 << lane if wanted else 0


def either(first: bool, one: float, other: float) -> float:
    """Without the sum, putting back what was there becomes a masked store, which is slow on many processors."""
    return (one if first else other) + 0.0


def first_of(lanes: int) -> int:
    return int(lanes & -lanes).bit_length() - 1


def rest_of(lanes: int) -> int:
    return lanes & (lanes - 1)
