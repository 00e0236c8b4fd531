"""`projectl serve` without its seconds of imports: a process imports the API once, and forks a server on request.

The command, its flags, gunicorn, the store and the bot workers are the real ones. But the supervisor runs under
gevent's patch and forks its API, so a test of how `serve` starts, stops or restarts a child needs `Serve`.
"""

import gc
import json
import os
import signal
import sys
import traceback
import warnings
from contextlib import suppress
from importlib import import_module

import gevent
from gevent import monkey


class _Fork:
    """Runs a function in a child, and is as much of a `Popen` as the supervisor needs."""

    def __init__(self, function, *arguments):
        from projectl.runtime.supervisor import die_with_parent

        parent, self.returncode = os.getpid(), None
        self.pid = os.fork()
        if self.pid:
            return
        status = 1
        try:
            os.setsid()
            die_with_parent(parent)
            gevent.reinit()  # Or a look-up of a host would wait for a thread that the fork left behind.
            function(*arguments)
            status = 0
        except SystemExit as end:
            status = end.code or 0
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(status)

    def poll(self, flags=os.WNOHANG):
        if self.returncode is None and (ended := os.waitpid(self.pid, flags))[0]:
            self.returncode = os.waitstatus_to_exitcode(ended[1])
        return self.returncode

    def wait(self):
        return self.poll(0)

    def terminate(self):
        with suppress(ProcessLookupError):
            os.kill(self.pid, signal.SIGTERM)


def _serve(arguments, folder, variables, log_path, constants):
    from projectl import cli
    from projectl.runtime import children, stores

    def run_api(words, variables):
        os.environ.update(variables)
        children._main(*words)

    def spawn(command, real=children.spawn, **options):
        return _Fork(run_api, command[4:], options["env"]) if command[4] == "api" else real(command, **options)

    def check(store, real=stores.ChosenStore.check):
        """Apart, or the API would inherit its threads and what it has learnt about Redis."""
        if _Fork(real, store).wait():
            sys.exit(1)

    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    with open(os.devnull) as nothing, open(log_path, "a") as log:
        for descriptor, file in enumerate([nothing, log, log]):
            os.dup2(file.fileno(), descriptor)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    for path, value in constants.items():
        module, _, name = path.rpartition(".")
        assert hasattr(import_module(module), name), path
        setattr(import_module(module), name, value)
    children.spawn, stores.ChosenStore.check = spawn, check
    cli.main(arguments, prog_name="projectl")


def main():
    """Answers each line of JSON, which holds the arguments of `_serve`, with a process id."""
    # As in a real API process, the patch comes before the app's imports. gunicorn's worker patches the rest.
    monkey.patch_all(os=False, signal=False, subprocess=False)
    warnings.filterwarnings("ignore", "Patching more than once")
    for module in ("api", "cli.serve", "runtime.children", "runtime.http_server", "runtime.stores"):
        import_module(f"projectl.{module}")
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # Leaves no zombies.
    for line in sys.stdin:
        print(_Fork(_serve, *json.loads(line)).pid, flush=True)


if __name__ == "__main__":
    main()
