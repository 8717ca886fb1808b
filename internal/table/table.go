// Package table reads and writes files of rows. [Open] gives a [Reader] of JSON, CSV, TSV, a workbook or Parquet. A
// [Writer] writes new rows, and [Extend] copies rows while it adds columns to them.
//
// Between a reader and a writer every row is one JSON object, kept as text. So each format needs one way in and one
// way out, and a value that nobody asks for, such as a 64-bit id, is never converted. Only from Parquet to Parquet do
// the original values travel too, for the sake of types that JSON lacks.
//
// Each format has a folder, and two of them build on another. Package parquet turns its rows into the values of
// package jsonl, and back. Package xlsx gives the records of package csv, which finds the header among them. Package
// text decodes bytes for all of them. Only this package imports parquet, so the others stay small in WebAssembly.
package table

import (
	"path/filepath"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/table/csv"
	"github.com/reckon/reckon/internal/table/jsonl"
)

type (
	// A Row is one row of a [Reader].
	Row = jsonl.Row
	// A Value is a cell, as JSON.
	Value = jsonl.Value
	// A MissingColumnError says that a table lacks a column that it needs.
	MissingColumnError = csv.MissingColumnError
)

// A Format is a way to store rows.
type Format uint8

// The formats.
const (
	JSONLines Format = iota
	CSV
	TSV
	Parquet
)

// FormatOf returns the format in which to write the file called name. It is
// JSON Lines unless the extension says otherwise.
func FormatOf(name string) (Format, error) {
	switch extension := extensionOf(name); extension {
	case ".csv":
		return CSV, nil
	case ".tsv", ".tab":
		return TSV, nil
	case ".parquet", ".pq":
		return Parquet, nil
	case ".xlsx", ".xls", ".ods", ".gz", ".zst", ".zip", ".arrow", ".feather":
		return 0, fault.Hint(fault.Invalid("output", "a %s file cannot be written", extension),
			"end the name with .jsonl, .csv, .tsv or .parquet")
	}
	return JSONLines, nil
}

func extensionOf(name string) string { return strings.ToLower(filepath.Ext(name)) }

// A Column is a column to be written. Any of its cells may be null.
type Column struct {
	Name string
	// Like gives the column its type in Parquet. It is JSON with all the parts that a cell can have, none of them
	// null: 0 for whole numbers, 0.0 for floats, [{"a":""}] for lists of objects.
	Like string
	// OrText lets a column of whole numbers take text too, such as the fraction "7/2". If any text comes, the whole
	// column is text in Parquet.
	OrText bool
}
