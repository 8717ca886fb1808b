"""The example that ranks choices of large tiles, against a census of each choice by itself."""

import json
from itertools import combinations
from pathlib import Path

import pytest

import reckon


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(str(Path(__file__).parents[1] / "examples"))
    import best_large_tiles

    return best_large_tiles


def test_ranks_every_choice(example, capsys):
    games = {four: reckon.census(pool=["1..10", "1..10", *four]) for four in combinations(range(47, 52), 4)}
    dealt = sorted((game["by_large"]["4"]["solvable"], four) for four, game in games.items())
    whole = sorted((game["solvable"], four) for four, game in games.items())
    example.main(["47", "51"])
    printed = [line.replace(",", "").split() for line in capsys.readouterr().out.splitlines() if line[0] == " "]
    ranked = [(int(score), tuple(map(int, four))) for score, *four in printed]
    assert ranked == dealt[::-1] + dealt + whole[::-1] + whole


def test_adds_up_the_rows_of_shards(example, capsys, tmp_path):
    files = [tmp_path / f"{index}.jsonl" for index in (1, 2, 3)]
    for file in files:
        rows = example.take_shard(range(11, 16), "100..199", f"{file.stem}/3")
        file.write_text("".join(json.dumps(row) + "\n" for row in rows))
    example.main(["11", "15", "--targets", "100..199"])
    whole = capsys.readouterr().out
    example.main(["11", "15", "--rows", *map(str, reversed(files))])
    assert capsys.readouterr().out == whole
    with pytest.raises(ValueError, match="the rows have"):
        example.main(["11", "15", "--rows", *map(str, files[:2])])
