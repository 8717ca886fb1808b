"""Take a census on a Ray cluster, a task for each shard, and print its JSON.

    python ray_census.py SHARDS [OPTION=VALUE]...
    python ray_census.py 64 size=8 targets=10000..99999

Every node needs the wheel installed. Ray runs the shards of a lost worker again.
"""

import json
import sys
from typing import Any

import ray

import reckon


def take_shard(index: int, count: int, options: dict[str, Any]) -> dict[str, Any]:
    totals: dict[str, Any] = reckon.census(shard=f"{index}/{count}", **options)
    return totals


def census(shards: int, options: dict[str, Any]) -> dict[str, Any]:
    # A task has one core, so its reckon should use one.
    task = ray.remote(take_shard).options(runtime_env={"env_vars": {"GOMAXPROCS": "1"}})
    return reckon.merge_census(ray.get([task.remote(i + 1, shards, options) for i in range(shards)]))


if __name__ == "__main__":
    ray.init("auto")
    print(json.dumps(census(int(sys.argv[1]), dict(arg.split("=", 1) for arg in sys.argv[2:]))))
