from projectl.settings import Settings
from projectl.store import Store
from tests.support.processes import Redis


def test_totals_of_the_first_release_grow_without_the_command_that_redis_8_records_as_hsetex(start):
    redis = start(Redis)
    redis.client().hincrbyfloat("projectl:metrics", '["request","act","sum"]', 0.125)
    redis.client().hincrbyfloat("projectl:metrics", '["conflicts"]', 123_456_789_012)
    redis.client().execute_command("ACL SETUSER", "default", "-hincrbyfloat")
    metrics = Store(Settings(redis.url)).metrics
    metrics.count("conflicts")
    metrics.observe("request", "act", 0.25)
    totals = {("conflicts",): 123_456_789_013, ("request", "act", "sum"): 0.375, ("request", "act", 7): 1}
    assert metrics.totals() == totals
