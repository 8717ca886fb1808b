package parquet

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/parquet-go/parquet-go"

	"github.com/reckon/reckon/internal/table/jsonl"
)

// Arrow and pandas keep in a file's metadata what Parquet's types cannot say: a time zone, a category, an index, or
// that an integer may be null.
const arrowKey, pandasKey = "ARROW:schema", "pandas"

// metadataFor returns the metadata for a copy of the file whose columns have new names, and are followed by added.
// It keeps only the entries of Arrow and pandas, because others, such as Spark's, would hide the added columns.
func (r *Reader) metadataFor(names []string, added *jsonl.Shape) (entries []parquet.WriterOption) {
	renamed := map[string]string{}
	for i, name := range names {
		renamed[r.Header[i]] = name
	}
	if old, ok := r.file.Lookup(pandasKey); ok {
		entries = append(entries, parquet.KeyValueMetadata(pandasKey, renameForPandas(old, renamed)))
	}
	if old, ok := r.file.Lookup(arrowKey); ok {
		if schema, ok := extendArrowSchema(old, names, renamed, added); ok {
			entries = append(entries, parquet.KeyValueMetadata(arrowKey, schema))
		}
	}
	return entries
}

type pandasColumn struct {
	Type string `json:"numpy_type"`
}

func (r *Reader) pandasTypes() []pandasColumn {
	var parts struct{ Columns []pandasColumn }
	description, _ := r.file.Lookup(pandasKey)
	json.Unmarshal([]byte(description), &parts)
	return parts.Columns
}

// longIntegers marks the columns with integers past 2^53 as nullable for pandas. Otherwise pandas would turn a column
// that has a null in it into floats, and so round them.
func longIntegers(columns *jsonl.Shape) []parquet.WriterOption {
	var described []string
	for i, column := range columns.Fields {
		if column.Kind == jsonl.Int && column.Long {
			name, kind := jsonl.AppendString(nil, columns.Names[i]), "Int64"
			if column.Unsigned {
				kind = "UInt64"
			}
			described = append(described, fmt.Sprintf(`{"name":%s,"field_name":%[1]s,"pandas_type":%q,"numpy_type":%q,"metadata":null}`, name, strings.ToLower(kind), kind))
		}
	}
	if described == nil {
		return nil
	}
	return []parquet.WriterOption{parquet.KeyValueMetadata(pandasKey, `{"index_columns":[],"column_indexes":[],"columns":[`+strings.Join(described, ",")+"]}")}
}

// renameForPandas changes the names of columns in pandas' description of a table, and keeps the rest of it.
func renameForPandas(description string, renamed map[string]string) string {
	var parts map[string]json.RawMessage
	var columns []map[string]json.RawMessage
	var index []json.RawMessage
	if json.Unmarshal([]byte(description), &parts) != nil || json.Unmarshal(parts["columns"], &columns) != nil {
		return description
	}
	rename := func(name json.RawMessage) json.RawMessage {
		if now, ok := renamed[jsonl.Value(name).Text()]; ok && jsonl.Value(name).IsString() {
			return jsonl.AppendString(nil, now)
		}
		return name
	}
	for _, column := range columns {
		for _, key := range []string{"name", "field_name"} {
			if name, ok := column[key]; ok {
				column[key] = rename(name)
			}
		}
	}
	parts["columns"], _ = json.Marshal(columns)
	if json.Unmarshal(parts["index_columns"], &index) == nil {
		for i, name := range index {
			index[i] = rename(name)
		}
		parts["index_columns"], _ = json.Marshal(index)
	}
	mended, _ := json.Marshal(parts)
	return string(mended)
}
