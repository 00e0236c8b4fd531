from random import Random

from projectl.store.keys import tag_of
from tests.support.stores import fresh_store


def test_pages_are_in_order_even_when_one_tag_holds_most_games(redis_url):
    store, rng = fresh_store(redis_url), Random(1)
    ids = [("00" if rng.random() < 0.7 else rng.randbytes(1).hex()) + rng.randbytes(15).hex() for _ in range(300)]
    entries = [f"{rng.randrange(100):017}-{game}" for game in ids]
    store.redis.call_many(
        [("ZADD", store.keys.per_tag("public:all", tag_of(entry[-32:])), 0, entry) for entry in entries]
    )
    for size in (1, 7, 101):
        found = []
        while len(found) < 60 * size and (
            page := store.listings.highest("public:all", found[-1] if found else None, size)
        ):
            found += page
        assert found == sorted(entries, reverse=True)[: 60 * size]
