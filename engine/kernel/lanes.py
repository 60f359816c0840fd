"""A set of lanes as the bits of one number. Vector code finds the few that need more work, and only those get it."""

HANDFUL = 16  # lanes whose sums stay in the processor's registers. A block of runs is a whole number of them


def bit_if(wanted: bool, lane: int) -> int:
    return 1 << lane if wanted else 0


def first_of(lanes: int) -> int:
    return int(lanes & -lanes).bit_length() - 1


def rest_of(lanes: int) -> int:
    return lanes & (lanes - 1)
