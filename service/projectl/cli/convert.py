"""`projectl convert`: records from JSON to the text notation, and back."""

import click
import orjson

from ..records import record_to_text
from .output_files import open_output, suffix_of
from .record_files import RECORD_FILE, RecordReader, game_option

_FORMATS = {".plg": "text", ".txt": "text", ".json": "json", ".jsonl": "json", ".ndjson": "json"}


@click.command()
@click.argument("source", metavar="IN", type=RECORD_FILE)
@click.argument("target", metavar="OUT")
@click.option("--to", type=click.Choice(["text", "json"]), help="The format to write, where OUT's name does not say.")
@game_option
def convert(source: str, target: str, to: str | None, game: int | None) -> None:
    """Write the records of IN to OUT: in the text notation if it ends in .plg, or as JSON for .json and .jsonl.

    Either file may be gzipped. - is standard input or output, and the output is then the notation unless --to is
    given or IN ends in .plg. If a record is not valid, OUT is left as it was and the exit status is 1.
    """
    if target == "-":
        to = to or ("json" if _FORMATS.get(suffix_of(source)) == "text" else "text")
    elif not (to := to or _FORMATS.get(suffix_of(target))):
        raise click.UsageError("OUT must end in .plg, .json or .jsonl. For another name, give --to.")
    reader = RecordReader()
    with open_output(target) as output:
        for count, (number, replay) in enumerate(reader.read(source, game)):
            reader.warn(source, number, replay)
            if to == "json":
                output.write(orjson.dumps(replay.record(), option=orjson.OPT_APPEND_NEWLINE))
            else:
                output.write(("\n" * bool(count) + record_to_text(replay)).encode())
        reader.exit_if_faults()
