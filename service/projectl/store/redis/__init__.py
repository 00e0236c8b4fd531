"""The way to Redis: connections, Sentinel, Cluster, replicas, and the check at the start."""
