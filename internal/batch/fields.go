package batch

import (
	"github.com/reckon/reckon/internal/record"
	"github.com/reckon/reckon/internal/table"
)

// columnsOf returns a column for each field.
func columnsOf[T any](fields record.Fields[T]) []table.Column {
	columns := make([]table.Column, len(fields))
	for i, field := range fields {
		columns[i] = table.Column{Name: field.Name, Like: field.Like}
	}
	return columns
}

// fill fills a cell for each field.
func fill[T any](cells *table.Cells, fields record.Fields[T], result *T) {
	for i := range fields {
		cells.Append(func(text []byte) []byte { return fields[i].Append(text, result) })
	}
}

// Rows returns the columns of a new table, and the way to write its rows. run must
// call take with the result for each row.
func Rows[T any](fields record.Fields[T], run func(take func(*T) error) error) ([]table.Column, func(*table.Writer) error) {
	return columnsOf(fields), func(rows *table.Writer) error {
		return run(func(result *T) error {
			fill(rows.Cells, fields, result)
			return rows.EndRow()
		})
	}
}
