from tests.support.surface import released, surface


def test_every_released_name_is_still_there():
    # A function may gain arguments at its end.
    beginnings = {" ".join(words[:count]) for words in map(str.split, surface()) for count in range(2, len(words) + 1)}
    assert len(released()) > 500
    assert sorted(released() - beginnings) == []
