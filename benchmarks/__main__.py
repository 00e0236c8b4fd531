"""`python -m benchmarks`."""

import json
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

import click

from . import report
from .figures import FULL, QUICK, Failed, Figure, Size

# A module lists its benchmarks in its own `BENCHMARKS`.
BENCHMARKS: dict[str, Callable[[Size], Iterator[Figure]]] = {
    name: benchmark
    for path in sorted(Path(__file__).parent.glob("[a-z]*.py"))
    for name, benchmark in getattr(import_module(f"{__package__}.{path.stem}"), "BENCHMARKS", {}).items()
}


@click.command(context_settings={"help_option_names": ["-h", "--help"]}, epilog=f"Names: {', '.join(BENCHMARKS)}.")
@click.argument("names", nargs=-1, metavar="[NAME]...", type=click.Choice(list(BENCHMARKS)))
@click.option("--quick", is_flag=True, help="Smaller loads and fewer rounds, for a rough look.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON document at the end.")
@click.option("--markdown", is_flag=True, help="Print the table of docs/performance.md.")
def main(names: tuple[str, ...], quick: bool, as_json: bool, markdown: bool) -> None:
    """Run the named benchmarks, or all. The exit status is 1 if one could not run, but not for a missed target."""
    if as_json and markdown:
        raise click.ClickException("Give --json or --markdown, not both.")
    hardware, results, failures = report.hardware(), {}, {}
    if not as_json:
        click.echo(f"{hardware}\n\n{report.MARKDOWN_HEAD}" if markdown else hardware)
    for name in dict.fromkeys(names or BENCHMARKS):
        try:
            figures = list(BENCHMARKS[name](QUICK if quick else FULL))
        except (Failed, OSError, AssertionError) as failure:  # The process helpers assert that a server starts.
            failures[name] = str(failure)
            click.echo(f"{name} could not run: {failure}", err=True)
            continue
        results[name] = list(map(report.as_json, figures))
        if markdown:
            click.echo("\n".join(report.as_markdown("" if row else name, each) for row, each in enumerate(figures)))
        elif not as_json:
            click.echo("\n".join(["", name, *map(report.as_text, figures)]))
    if as_json:
        document = {"hardware": hardware, "quick": quick, "benchmarks": results, "failures": failures}
        click.echo(json.dumps(document, indent=2))
    if failures:
        raise SystemExit(1)


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
