"""Real Redis set-ups: one server, the Sentinel example of deploy/, and a cluster. Their timeouts are short."""

from contextlib import ExitStack, contextmanager, suppress

from redis import RedisError

from projectl.settings import Settings
from projectl.store.slots import balanced_ranges
from tests.support.layout import DEPLOY, replaced
from tests.support.network import redis_flags
from tests.support.processes import Redis, free_port, wait_until


class Sentinel(Redis):
    def __init__(self, folder, config):
        config += "sentinel announce-ip 127.0.0.1\n"
        super().__init__(folder, "--sentinel", *redis_flags()[:4], config=config)
        del self.command[self.command.index("--save") : self.command.index("--sentinel")]

    def is_ready(self):
        return "+monitor" in self.log


class Group(ExitStack):
    """`nodes` hold the games. `processes` are these and all others."""

    password = None
    is_cluster = False
    queue_url = None

    def ask(self, node, *command):
        with node.client(password=self.password, socket_timeout=2, protocol=2) as client:
            return client.execute_command(*command)

    def info(self, node):
        """Empty if it does not answer."""
        with suppress(RedisError):
            return self.ask(node, "INFO")
        return {}

    def replicas_of(self, primary):
        infos = {node: self.info(node) for node in self.nodes if node is not primary}
        return [
            node
            for node, info in infos.items()
            if (info.get("master_port"), info.get("master_link_status")) == (primary.port, "up")
        ]

    def flags(self):
        return ["--redis-url", self.url, *(["--redis-cluster", "--queue-url", self.queue_url] * self.is_cluster)]

    def settings(self, **more):
        return Settings(self.url, redis_cluster=self.is_cluster, queue_url=self.queue_url, **more)

    def is_settled(self):
        """Whether all agree on the primaries, and every other node is a replica that is up to date."""
        with suppress(RedisError):
            primaries = self.primaries()
            return len(primaries) + sum(map(self._online_replicas, primaries)) == len(self.nodes) and self._agree()
        return False

    def settle(self):
        wait_until(self.is_settled, "the Redis servers to settle", 120, pause=0.15)
        return self

    def _online_replicas(self, primary):
        info = self.info(primary)
        return sum(info[f"slave{number}"]["state"] == "online" for number in range(info.get("connected_slaves", 0)))


class SingleRedis(Group):
    def __init__(self, folder):
        super().__init__()
        self.nodes = self.processes = [self.enter_context(Redis(folder / "redis", *redis_flags(), durable=True))]
        self.url = self.nodes[0].url

    def primaries(self):
        return self.nodes

    def _agree(self):
        return self.ask(self.nodes[0], "PING")


class SentinelGroup(Group):
    password = "hush"

    def __init__(self, folder, replicas=2):
        super().__init__()
        example = {path.name: path.read_text() for path in (DEPLOY / "sentinel").iterdir()}
        passwords = {"REDIS_PASSWORD": self.password, "SENTINEL_PASSWORD": "quiet"}
        for old, new in passwords.items():
            example = {name: text.replace(old, new) for name, text in example.items()}
        self.nodes = []
        for number in range(1 + replicas):
            role = f"replicaof 127.0.0.1 {self.nodes[0].port}" if number else ""
            config = (DEPLOY / "redis.conf").read_text() + replaced(
                example["redis.conf"], {"replicaof 10.0.0.1 6379": role}
            )
            self.nodes.append(self.enter_context(Redis(folder / f"redis{number}", *redis_flags(), config=config)))
        wait_until(lambda: len(self.replicas_of(self.nodes[0])) == replicas, "the replicas")
        quick = {"10.0.0.1 6379": f"127.0.0.1 {self.nodes[0].port}", " 30000\n": " 4000\n", " 3000\n": " 1500\n"}
        config = replaced(example["sentinel.conf"], quick)
        self.sentinels = [self.enter_context(Sentinel(folder / f"sentinel{number}", config)) for number in range(3)]
        hosts = {f"10.0.0.{n}:26379": f"127.0.0.1:{each.port}" for n, each in enumerate(self.sentinels, 1)}
        self.url = replaced(example["projectl.env"], hosts).partition("PROJECTL_REDIS_URL=")[2].split()[0]
        self.processes = self.nodes + self.sentinels

    def ask_sentinel(self, sentinel, command, *arguments):
        with sentinel.client(password="quiet", socket_timeout=2, protocol=2) as client:
            return client.execute_command(f"SENTINEL {command}", *arguments)

    def primaries(self):
        port = self.ask_sentinel(self.sentinels[0], "GET-MASTER-ADDR-BY-NAME", "projectl")[1]
        return [node for node in self.nodes if node.port == port]

    def fail_over(self, primary):
        """The old primary is not told, and takes writes until a Sentinel notices."""
        self.ask_sentinel(self.sentinels[0], "FAILOVER", "projectl")

    def _agree(self):
        (primary,) = self.primaries()
        for sentinel in self.sentinels:
            # A restart forgets these. By default, an old primary rejoins only after 8 seconds.
            self.ask_sentinel(sentinel, "DEBUG", "publish-period", 300, "info-period", 500)
            state = self.ask_sentinel(sentinel, "MASTER", "projectl")
            if (state["port"], state["flags"], state["num-other-sentinels"]) != (primary.port, "master", 2):
                return False
            replicas = self.ask_sentinel(sentinel, "SLAVES", "projectl")
            if [(each["flags"], each["master-port"]) for each in replicas] != [("slave", primary.port)] * (
                len(self.nodes) - 1
            ):
                return False
        return True


class ClusterGroup(Group):
    is_cluster = True

    def __init__(self, folder, replicas=1, ranges=None):
        super().__init__()
        flags = ["--cluster-enabled", "yes", "--cluster-require-full-coverage", "no", "--repl-diskless-sync-delay", 0]
        flags += ["--cluster-node-timeout", 1500, "--cluster-allow-replica-migration", "no"]
        flags += ["--repl-ping-replica-period", 1]
        buses = [free_port() for _ in range(3 * (1 + replicas))]
        self.nodes = [
            self.enter_context(
                Redis(folder / f"node{number}", *flags, *redis_flags(), "--cluster-port", bus, durable=True)
            )
            for number, bus in enumerate(buses)
        ]
        for number, (node, slots) in enumerate(zip(self.nodes, ranges or balanced_ranges(3), strict=False)):
            self.ask(node, "CLUSTER", "ADDSLOTSRANGE", *slots)
            self.ask(node, "CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        for node in self.nodes[1:]:
            self.ask(node, "CLUSTER", "MEET", "127.0.0.1", self.nodes[0].port, buses[0])
        for number, node in enumerate(self.nodes[3:]):
            name = self.ask(self.nodes[number % 3], "CLUSTER", "MYID")
            wait_until(lambda node=node, name=name: name in self.ask(node, "CLUSTER", "NODES"), "the nodes to meet")
            self.ask(node, "CLUSTER", "REPLICATE", name)
        queue = self.enter_context(Redis(folder / "queue"))
        self.url = "redis://" + ",".join(f"127.0.0.1:{node.port}" for node in self.nodes)
        self.queue_url = queue.url
        self.processes = [*self.nodes, queue]

    def primaries(self):
        ports = {primary[1] for _, _, primary, *_ in self.ask(self.nodes[0], "CLUSTER", "SLOTS")}
        return [node for node in self.nodes if node.port in ports]

    def fail_over(self, primary):
        """Without the old primary's consent, so that it takes writes until it hears of the new one."""
        self.ask(self.replicas_of(primary)[0], "CLUSTER", "FAILOVER", "FORCE")

    @contextmanager
    def moving(self, slot):
        """The slot moves to another primary. Gives a function that moves some keys, and says if there were any."""
        port = next(
            owner[1] for low, high, owner, *_ in self.ask(self.nodes[0], "CLUSTER", "SLOTS") if low <= slot <= high
        )
        source, target, *others = sorted(self.primaries(), key=lambda node: node.port != port)
        source_id, target_id = (self.ask(node, "CLUSTER", "MYID") for node in (source, target))

        def move_keys(count=10):
            keys = self.ask(source, "CLUSTER", "GETKEYSINSLOT", slot, count)
            return keys and self.ask(
                source, "MIGRATE", "127.0.0.1", target.port, "", 0, 10_000, "REPLACE", "KEYS", *keys
            )

        self.ask(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
        self.ask(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
        yield move_keys
        while move_keys(100):
            pass
        for node in (target, source, *others):
            self.ask(node, "CLUSTER", "SETSLOT", slot, "NODE", target_id)

    def _agree(self):
        maps = {str(self.ask(node, "CLUSTER", "SLOTS")) for node in self.nodes}
        states = [self.ask(node, "CLUSTER", "INFO") + self.ask(node, "CLUSTER", "NODES") for node in self.nodes]
        healthy = all(b"cluster_state:ok" in state and b",fail" not in state for state in states)
        return len(maps) == 1 and healthy and len(self.primaries()) == 3
