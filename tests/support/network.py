"""Real partitions: the kernel drops the packets, and no connection is told.

They need a network namespace, so that nothing outside the test is touched. In it, each Redis process connects from a
loopback address of its own, and routing rules can so tell it from its peers and from the clients.
"""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from itertools import count

_MARK = "FAULT_TEST_NETWORK"
_PEERS, _CLIENTS = "127.0.1.0/24", "127.0.0.1"
_UNSHARE = ["unshare", "--net", *["--map-root-user"] * (os.geteuid() != 0)]

# The rule for local addresses comes first, unless it is moved.
# Packets that are cut off go to a link that leads nowhere. A `blackhole` rule would make `connect` fail at once, and
# Redis would then connect from the clients' address.
_SET_UP = """ip link set lo up && ip rule add pref 100 lookup local && ip rule del pref 0 &&
ip link add void type veth peer name beyond && ip link set beyond up && ip link set void arp off up &&
echo 1 > /proc/sys/net/ipv4/conf/void/route_localnet && ip route add default dev void table 50"""
_ENVIRONMENT = os.environ | {"PATH": os.environ["PATH"] + ":/usr/sbin:/sbin"}

_hosts = count(1)


def is_private():
    return _MARK in os.environ


def is_permitted():
    trial = f"{_SET_UP} && ip rule add pref 1 ipproto tcp dport 1 lookup 50"
    command = [*_UNSHARE, "sh", "-c", trial]
    return shutil.which("unshare") and subprocess.run(command, env=_ENVIRONMENT, capture_output=True).returncode == 0


def run_again_in_private():
    """Replaces this process with the same command, in a namespace of its own."""
    command = [*_UNSHARE, "sh", "-c", f'{_SET_UP} && exec "$@"', "sh", sys.executable, *sys.orig_argv[1:]]
    os.execvpe(command[0], command, _ENVIRONMENT | {_MARK: "private"})


def redis_flags():
    """For a Redis process that a partition may cut off."""
    if not is_private():
        return []
    announced = ["--replica-announce-ip", _CLIENTS, "--cluster-announce-ip", _CLIENTS]
    return ["--bind-source-addr", f"127.0.1.{next(_hosts)}", "--protected-mode", "no", *announced]


@contextmanager
def cut_off(node, peers=False, clients=False):
    assert is_private()
    flags = dict(zip(node.command, node.command[1:], strict=False))
    ports = [flags[name] for name in ("--port", "--cluster-port") if name in flags]
    rules = [f"{way} {flags['--bind-source-addr']}" for way in ("from", "to") if peers]
    for others in [_PEERS] * peers + [_CLIENTS] * clients:
        rules += [f"from {others} ipproto tcp dport {port}" for port in ports]
        rules += [f"to {others} ipproto tcp sport {port}" for port in ports]
    _change("add", rules)
    try:
        yield
    finally:
        _change("del", rules)


def _change(verb, rules):
    lines = "".join(f"rule {verb} pref 10 {rule} lookup 50\n" for rule in rules)
    subprocess.run(["ip", "-batch", "-"], input=lines, text=True, check=True)
