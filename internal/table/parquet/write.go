package parquet

import (
	"cmp"
	"io"
	"slices"
	"strconv"

	"github.com/parquet-go/parquet-go"

	"github.com/reckon/reckon/internal/disk/scratch"
	"github.com/reckon/reckon/internal/table/jsonl"
)

// A row group stays in memory until it is written, so it is kept to this many rows, and to this many bytes before
// compression.
const groupRows, groupBytes = 1 << 16, 32 << 20

// A Writer writes lines of JSON as Parquet. In a copy, each line follows the values of a row of another Parquet file.
//
// A file's types are fixed before its first row, but a column marked OrText may turn from integers to text at any row.
// A file with such a column is therefore drafted in a scratch file. If text does come, the draft is written once more
// with the new type. If not, the column has cost only the copying of the finished file.
type Writer struct {
	out      io.Writer
	kept     []parquet.Field // the columns of the file that is copied
	columns  *jsonl.Shape    // the columns that come from JSON
	metadata func() []parquet.WriterOption

	draft    *scratch.File               // nil if rows go straight to out
	file     *parquet.GenericWriter[any] // only its WriteRows is used
	shredder shredder
	rows     []parquet.Row
	buffered int // bytes in the row group, roughly
}

// NewWriter returns a writer of rows that have the shape columns.
func NewWriter(out io.Writer, columns *jsonl.Shape) *Writer {
	return &Writer{out: out, columns: columns, metadata: func() []parquet.WriterOption { return longIntegers(columns) }}
}

// NewCopy returns a writer of the columns of r, under new names, and then of added.
func NewCopy(out io.Writer, r *Reader, names []string, added *jsonl.Shape) *Writer {
	metadata := func() []parquet.WriterOption { return r.metadataFor(names, added) }
	return &Writer{out: out, kept: r.fields(names), columns: added, metadata: metadata}
}

// start begins a file with the types that the columns have now.
func (w *Writer) start() (err error) {
	to := w.out
	if slices.ContainsFunc(w.columns.Fields, func(column *jsonl.Shape) bool { return column.OrText }) {
		if w.draft, err = scratch.New(); err != nil {
			return err
		}
		to = w.draft
	}
	schema := parquet.NewSchema("schema", newGroup(slices.Concat(w.kept, fieldsOf(w.columns))))
	w.shredder = newShredder(w.columns, len(schema.Columns()))
	// Every reader of Parquet knows this codec, encoding and version. Statistics hold whole values, uncompressed, so
	// they are left out of the pages and written only in the footer.
	w.file = parquet.NewGenericWriter[any](to, append(w.metadata(), schema, parquet.MaxRowsPerRowGroup(groupRows),
		parquet.Compression(&parquet.Snappy), parquet.DefaultEncoding(&parquet.Plain), parquet.DataPageVersion(1),
		parquet.DataPageStatistics(false), parquet.DeprecatedDataPageStatistics(false))...)
	return nil
}

// Write takes whole lines of JSON and, for a copy, the rows that they add to. A value that does not fit its column is
// an error.
func (w *Writer) Write(lines []byte, originals *Originals) (err error) {
	if w.kept != nil {
		defer blameFile(&err)
	}
	if w.file == nil {
		if err := w.start(); err != nil {
			return err
		}
	}
	count := 0
	for line := range jsonl.Lines(lines) {
		if count == len(w.rows) {
			w.rows = append(w.rows, nil)
		}
		row := w.rows[count][:0]
		if w.kept != nil {
			row = append(row, originals.used[count]...)
			for _, v := range row {
				if kind := v.Kind(); kind == parquet.ByteArray || kind == parquet.FixedLenByteArray {
					w.buffered += len(v.ByteArray())
				}
			}
		}
		row, misfit := w.shredder.appendRow(row, line)
		if misfit != nil {
			if err := w.widen(misfit); err != nil {
				return err
			}
			return w.Write(lines, originals) // none of these lines has been written yet
		}
		w.buffered += len(line) + 8*len(row)
		w.rows[count] = row
		count++
	}
	if _, err := w.file.WriteRows(w.rows[:count]); err != nil || w.buffered < groupBytes {
		return err
	}
	w.buffered = 0
	return w.file.Flush()
}

// widen turns the column that a value did not fit into one of text, and writes the rows of the draft again.
func (w *Writer) widen(m *misfit) error {
	if !m.shape.OrText {
		return m
	}
	draft := w.draft
	w.draft = nil
	defer draft.Close()
	if err := w.file.Close(); err != nil {
		return err
	}
	written, err := parquet.OpenFile(draft.Section(0, draft.Size()), draft.Size(), parquet.SkipPageIndex(true))
	if err != nil {
		return err
	}
	*m.shape = jsonl.Shape{Kind: jsonl.String}
	if err := w.start(); err != nil {
		return err
	}
	asText := parquet.RowWriterFunc(func(rows []parquet.Row) (int, error) {
		for _, row := range rows {
			for i, v := range row {
				if v.Column() == m.leaf && !v.IsNull() {
					row[i] = byteArray(strconv.FormatInt(v.Int64(), 10)).Level(v.RepetitionLevel(), v.DefinitionLevel(), m.leaf)
				}
			}
		}
		return w.file.WriteRows(rows)
	})
	for _, group := range written.RowGroups() {
		rows := group.Rows()
		_, err := parquet.CopyRows(asText, rows)
		if err := cmp.Or(err, rows.Close(), w.file.Flush()); err != nil {
			return err
		}
	}
	return nil
}

// Close writes the end of the file.
func (w *Writer) Close() (err error) {
	if w.kept != nil {
		defer blameFile(&err)
	}
	if err := w.Write(nil, nil); err != nil { // a file with no rows has not been started yet
		return err
	}
	if err = w.file.Close(); err == nil && w.draft != nil {
		_, err = io.Copy(w.out, w.draft.Section(0, w.draft.Size()))
	}
	return err
}

// Discard deletes the draft, whether or not the writer was closed.
func (w *Writer) Discard() {
	if w.draft != nil {
		w.draft.Close()
	}
}
