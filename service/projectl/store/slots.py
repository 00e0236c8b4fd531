"""The slot ranges that give each primary of a cluster the same share of the games.

`python -m projectl.store.slots 16` prints them for 16 primaries.
"""

import sys
from itertools import pairwise

from redis.crc import REDIS_CLUSTER_HASH_SLOTS

from .keys import TAGS
from .redis.cluster import slot_of


def balanced_ranges(primaries: int) -> list[tuple[int, int]]:
    """The first and last slot of each primary. Their numbers of hash tags differ by at most one."""
    slots = sorted(slot_of(tag) for tag in range(TAGS))
    starts = [slots[number * TAGS // primaries] for number in range(1, primaries)]
    return [(first, end - 1) for first, end in pairwise([0, *starts, REDIS_CLUSTER_HASH_SLOTS])]


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in map(str, range(1, TAGS + 1)):
        sys.exit(f"Give the number of primaries, from 1 to {TAGS}.")
    for first, last in balanced_ranges(int(sys.argv[1])):
        print(first, last)
