"""The Parquet that the command writes, as Arrow and pandas read it."""

import base64
import datetime
import decimal
import json
import subprocess
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from reckon._child import find_command

TEXT, INTEGER, TEXTS = pa.string(), pa.int64(), pa.list_(pa.string())
SOLVED = {"value": INTEGER, "distance": INTEGER, "expression": TEXT, "tiles_used": INTEGER}
PUZZLES = {"nums": ["7 2", "7 2"], "target": ["14", "9"]}


def output_of(folder: Path, *args: str | Path) -> pa.Table:
    """Runs the command, and leaves what it writes in out.parquet."""
    path = folder / "out.parquet"
    subprocess.run([find_command(), *args, "--output", path], check=True)
    table = pq.read_table(path)
    table.validate(full=True)
    return table


def types_of(schema: pa.Schema) -> dict[str, pa.DataType]:
    return {field.name: field.type for field in schema}


def stored_schema(path: Path) -> pa.Schema:
    """The schema in the metadata. Arrow takes only some types from it, so a wrong one would not show in the table."""
    return pa.ipc.read_schema(pa.py_buffer(base64.b64decode(pq.read_metadata(path).metadata[b"ARROW:schema"])))


def save(table: pa.Table, path: Path) -> Path:
    if path.suffix == ".parquet":
        pq.write_table(table, path)
    elif path.suffix == ".csv":
        table.to_pandas().to_csv(path, index=False)
    else:
        path.write_text("".join(json.dumps(row) + "\n" for row in table.to_pylist()))
    return path


def test_a_column_of_json_gets_the_type_that_holds_its_values(tmp_path: Path) -> None:
    columns = {
        "nums": ([[7, 2], [1, 2]], pa.list_(INTEGER)),
        "target": ([14, 3], INTEGER),
        "flag": ([True, None], pa.bool_()),
        "score": ([1, 0.5], pa.float64()),
        "id": ([2**53 + 1, None], INTEGER),
        "hash": ([2**64 - 1, 0], pa.uint64()),
        "chat": ([[{"role": "user"}], []], pa.list_(pa.struct({"role": TEXT}))),
        "nothing": ([None, None], TEXT),
    }
    rows = [{name: values[i] for name, (values, _) in columns.items()} for i in range(2)]
    (tmp_path / "in.json").write_text(json.dumps([rows[0] | {"mixed": 1}, rows[1] | {"mixed": "a"}]))
    table = output_of(tmp_path, "solve", "--input", tmp_path / "in.json")
    types = {name: kind for name, (_, kind) in columns.items()}
    assert types_of(table.schema) == types | {"mixed": pa.json_()} | SOLVED | {"error": TEXT}
    assert table.select(list(columns)).to_pylist() == rows
    assert table["mixed"].to_pylist() == ["1", '"a"']
    assert table.to_pandas()["id"][0] == 2**53 + 1


def test_the_cells_of_csv_stay_text(tmp_path: Path) -> None:
    (tmp_path / "in.csv").write_text("id,nums,target\n007,7 2,14\n")
    table = output_of(tmp_path, "solve", "--input", tmp_path / "in.csv")
    assert types_of(table.schema) == {"id": TEXT, "nums": TEXT, "target": TEXT} | SOLVED | {"error": TEXT}
    assert table.select(["id", "value"]).to_pylist() == [{"id": "007", "value": 14}]


def test_a_copy_keeps_the_types_of_arrow(tmp_path: Path) -> None:
    moment = datetime.datetime(2026, 3, 1, 12, 30)
    kinds = {
        "small": (-1, pa.int8()),
        "unsigned": (2**32 - 1, pa.uint32()),
        "half": (1.5, pa.float16()),
        "large": ("a", pa.large_string()),
        "bytes": (b"\xff\x00", pa.binary(2)),
        "price": (decimal.Decimal("-1.25"), pa.decimal128(20, 2)),
        "day": (moment.date(), pa.date32()),
        "time": (moment.time(), pa.time64("us")),
        "local": (moment, pa.timestamp("ms")),
        "zoned": (moment, pa.timestamp("ns", "Asia/Tokyo")),
        "length": (datetime.timedelta(seconds=90), pa.duration("s")),
        "category": ("a", pa.dictionary(pa.int32(), TEXT)),
        "long_list": ([1, None], pa.large_list(pa.int16())),
        "nested": ({"when": [moment]}, pa.struct({"when": pa.list_(pa.timestamp("us", "Europe/Paris"))})),
        "map": ([("a", 1)], pa.map_(TEXT, pa.int32())),
        "nothing": (None, pa.null()),
        "value": (datetime.timedelta(seconds=1), pa.duration("ms")),
    }
    table = pa.table(PUZZLES | {name: pa.array([value, None], kind) for name, (value, kind) in kinds.items()})
    table = table.append_column(pa.field("id", INTEGER, nullable=False, metadata={"unit": "row"}), [[1, 2]])
    path = save(table, tmp_path / "in.parquet")
    names = ["input_value" if name == "value" else name for name in table.column_names]

    copy = output_of(tmp_path, "solve", "--input", path, "--add", "difficulty,steps")
    assert copy.select(names).equals(pq.read_table(path).rename_columns(names))
    assert copy.schema.field("id").metadata == {b"unit": b"row"}
    added = SOLVED | {"difficulty": pa.float64(), "steps": TEXTS, "error": TEXT}
    assert types_of(copy.drop_columns(names).schema) == added
    assert stored_schema(tmp_path / "out.parquet").equals(copy.schema)


def test_a_copy_keeps_what_pandas_knows(tmp_path: Path) -> None:
    frame = pd.DataFrame(PUZZLES, index=pd.Index(["x", "y"], name="pupil")).assign(
        value=pd.array([2**62 + 1, None], dtype="Int64"),
        level=pd.Categorical(["easy", "hard"], ordered=True),
        when=pd.to_datetime(["2026-03-01", None]).tz_localize("Asia/Tokyo"),
    )
    frame.to_parquet(tmp_path / "in.parquet")
    output_of(tmp_path, "solve", "--input", tmp_path / "in.parquet")
    output_of(tmp_path, "solve", "--input", tmp_path / "out.parquet")
    copy, want = pd.read_parquet(tmp_path / "out.parquet"), frame.rename(columns={"value": "input_value"})
    pd.testing.assert_frame_equal(copy[want.columns], want)
    assert copy["input_input_value"].tolist() == copy["value"].tolist() == [14, 9]


def test_generate(tmp_path: Path) -> None:
    table = output_of(tmp_path, "generate", "--game", "24", "--count", "3", "--seed", "a", "--add", "steps")
    assert table["target"].to_pylist() == [24] * 3
    assert types_of(table.schema) == {
        "nums": pa.list_(INTEGER),
        "target": INTEGER,
        "expression": TEXT,
        "tiles_used": INTEGER,
        "difficulty": pa.float64(),
        "steps": TEXTS,
    }


@pytest.mark.parametrize("name", ["in.jsonl", "in.csv", "in.parquet"])
def test_the_steps_of_check_are_structs(tmp_path: Path, name: str) -> None:
    path = save(pa.table(PUZZLES | {"answer": ["7 * 2 = 14", "7 + 2 = 8"]}), tmp_path / name)
    table = output_of(tmp_path, "check", "--input", path, "--add", "steps,points")
    types = types_of(table.schema)
    assert [types[name] for name in ("verdict", "value", "reason", "points")] == [TEXT, TEXT, TEXT, INTEGER]
    step = types_of(types["steps"].value_type)
    assert [step[name] for name in ("step", "left", "solvable")] == [TEXT, TEXTS, pa.bool_()]
    first = table["steps"].to_pylist()[0][0]
    assert (first["step"], first["left"], first["solvable"]) == ("7 * 2 = 14", ["14"], True)
    if name == "in.parquet":
        assert stored_schema(tmp_path / "out.parquet").equals(table.schema)


@pytest.mark.parametrize("name", ["in.jsonl", "in.csv", "in.parquet"])
@pytest.mark.parametrize(("target", "kind", "values"), [("5", INTEGER, [14, 5]), ("7/2", TEXT, ["14", "7/2"])])
def test_value_is_text_only_if_one_is_a_fraction(
    tmp_path: Path, name: str, target: str, kind: pa.DataType, values: list[int] | list[str]
) -> None:
    before = 5000  # enough that some are written before the last row is solved
    path = save(pa.table({"nums": ["7 2"] * (before + 1), "target": ["14"] * before + [target]}), tmp_path / name)
    table = output_of(tmp_path, "solve", "--values", "rational", "--input", path)
    assert types_of(table.schema) == {"nums": TEXT, "target": TEXT} | SOLVED | {"value": kind, "error": TEXT}
    assert table["value"].to_pylist() == values[:1] * before + values[1:]
    if name == "in.parquet":
        assert stored_schema(tmp_path / "out.parquet").equals(table.schema)
