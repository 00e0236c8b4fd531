"""The fault test at any length: `python3 run faults --store sentinel --faults 500`."""

import pickle
import random
import shutil
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import click

from tests.faults.chaos import STORES, Chaos
from tests.faults.checker import violations
from tests.faults.faults import ANYWHERE, FAILOVERS, ON_A_CLUSTER, PARTITION_FAILOVERS, PARTITIONS, WITH_REPLICAS
from tests.support import network


def plan(store, faults, failovers, seed):
    """Each kind comes equally often, in a random order."""
    ways = PARTITION_FAILOVERS * network.is_private() + FAILOVERS
    others = {"single": ANYWHERE, "sentinel": WITH_REPLICAS, "cluster": ON_A_CLUSTER}[store]
    others = PARTITIONS * network.is_private() + others
    chosen = [*islice(cycle(ways), failovers), *islice(cycle(others), faults - failovers)]
    return random.Random(seed).sample(chosen, len(chosen))


@click.command(context_settings={"show_default": True})
@click.option("--store", type=click.Choice(list(STORES)), default="single")
@click.option("--faults", "--kills", type=click.IntRange(1), default=200)
@click.option("--failovers", type=click.IntRange(0), help="How many of the faults. A tenth, where there are replicas.")
@click.option("--min-replicas", type=click.IntRange(0, 1), help="1, where there are replicas.")
@click.option("--pause", default=0.2, help="The players' rest between two actions, in seconds.")
@click.option("--turn-seconds", default=15, help="The players' clock, on which none may lose.")
@click.option("--seed", default=1)
def main(store, faults, failovers, min_replicas, pause, turn_seconds, seed):
    """Play while processes are killed or frozen, connections cut and primaries replaced, then check the history."""
    has_replicas = store != "single"
    failovers = has_replicas * faults // 10 if failovers is None else failovers
    if failovers > faults or ((failovers or min_replicas) and not has_replicas):
        raise click.UsageError(
            "Failovers and replicas need --store sentinel or cluster, and failovers count as faults."
        )
    if not network.is_private():
        if network.is_permitted():
            network.run_again_in_private()
        click.echo("There will be no partitions, because this user cannot make a network namespace with `ip` rules.")
    folder, started = Path(tempfile.mkdtemp(prefix="projectl-faults-")), time.monotonic()
    click.echo(f"Logs and data are in {folder}, and stay there if the test fails.")
    min_replicas = int(has_replicas) if min_replicas is None else min_replicas
    chaos = Chaos(folder, seed, store, min_replicas, pause, turn_seconds, rest=10)

    def report(fault):
        click.echo(f"{time.strftime('%H:%M:%S')} {chaos.struck.total()} {fault.__name__}", err=True)

    found = violations(chaos.run(plan(store, faults, failovers, seed), report).history)
    for name, figure in {**chaos.figures(), "seconds": round(time.monotonic() - started)}.items():
        click.echo(f"{name}: {figure}")
    click.echo("\n".join([f"violations: {len(found)}", *found]))
    if found:
        (folder / "history.pickle").write_bytes(pickle.dumps(chaos.history))
        raise SystemExit(1)
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
