package table

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"io"
	"math"
	"os"
	"slices"

	"github.com/reckon/reckon/internal/disk/scratch"
	"github.com/reckon/reckon/internal/progress"
	"github.com/reckon/reckon/internal/table/csv"
	"github.com/reckon/reckon/internal/table/jsonl"
	"github.com/reckon/reckon/internal/table/parquet"
	"github.com/reckon/reckon/internal/table/text"
)

// A sink turns JSON Lines into a file of its format.
type sink interface {
	// Write takes whole lines and, for a copy of Parquet, the rows that they add to.
	Write(lines []byte, originals *parquet.Originals) error
	Close() error
	// Discard frees what the sink holds, whether or not it was closed.
	Discard()
}

// newSink returns a sink for rows of a known shape. CSV writes the names of columns as headings maps them.
func newSink(w io.Writer, format Format, columns *jsonl.Shape, headings map[string]string) sink {
	switch format {
	case CSV:
		return newCSVSink(w, ',', columns, headings)
	case TSV:
		return newCSVSink(w, '\t', columns, headings)
	case Parquet:
		return parquet.NewWriter(w, columns)
	}
	return lineSink{w}
}

// sinkFor returns the sink for the rows of r with more columns added.
func (r *Reader) sinkFor(ctx context.Context, w io.Writer, format Format, added []Column) (sink, error) {
	if format == JSONLines {
		return lineSink{w}, nil
	}
	if first, ok := r.source.(*parquetSource); ok && format == Parquet && allLike(ctx, first.Reader, r.later) {
		r.copiesParquet = true
		return parquet.NewCopy(w, first.Reader, makeWay(r.header, added), withColumns(new(jsonl.Shape), added)), nil
	}
	// Between reader and sink a repeated name is numbered, as in a_2, but CSV can have the name twice again.
	keys, headings := makeWay(distinct(r.fullHeader()), added), map[string]string{}
	for i, heading := range makeWay(r.fullHeader(), added) {
		headings[keys[i]] = heading
	}
	columns := new(jsonl.Shape)
	for _, key := range keys[:len(r.header)] {
		columns.Add(key, new(jsonl.Shape))
	}
	if r.header != nil && r.spare == 0 && !r.several {
		return newSink(w, format, withColumns(columns, added), headings), nil
	}
	return newSpool(ctx, columns, added, func(all *jsonl.Shape) sink { return newSink(w, format, all, headings) })
}

// withColumns adds columns to the shape of a row, and returns it.
func withColumns(row *jsonl.Shape, columns []Column) *jsonl.Shape {
	for _, c := range columns {
		shape := jsonl.ShapeOf(Value(c.Like))
		shape.OrText = c.OrText
		row.Add(c.Name, shape)
	}
	return row
}

// allLike reports whether the files are Parquet with the columns of first, as
// the shards of one data set are.
func allLike(ctx context.Context, first *parquet.Reader, names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		info, err := os.Stat(name)
		if name == "-" || err != nil || !info.Mode().IsRegular() {
			return true
		}
		file, err := os.Open(name)
		if err != nil {
			return true
		}
		defer file.Close()
		other, err := parquet.Open(progress.With(ctx, nil), file, info.Size())
		return err != nil || !first.HasColumnsOf(other)
	})
}

type lineSink struct{ w io.Writer }

func (s lineSink) Write(lines []byte, _ *parquet.Originals) error {
	_, err := s.w.Write(lines)
	if buffered, ok := s.w.(*bufio.Writer); ok && err == nil {
		err = buffered.Flush()
	}
	return err
}

func (lineSink) Close() error { return nil }
func (lineSink) Discard()     {}

type csvSink struct {
	w       *csv.Writer
	columns *jsonl.Shape
	cells   []string
}

func newCSVSink(w io.Writer, separator rune, columns *jsonl.Shape, headings map[string]string) *csvSink {
	s := &csvSink{w: csv.NewWriter(w, separator), columns: columns}
	for _, name := range columns.Names {
		if heading, ok := headings[name]; ok {
			name = heading
		}
		s.cells = append(s.cells, name)
	}
	s.w.Write(s.cells...) // after an error, every later call returns it too
	return s
}

func (s *csvSink) Write(lines []byte, _ *parquet.Originals) (err error) {
	for line := range jsonl.Lines(lines) {
		values, _ := s.columns.Arrange(line) // the columns are those of the file's header, or of all its rows
		for i, value := range values {
			s.cells[i] = value.Text()
		}
		err = s.w.Write(s.cells...)
	}
	return err
}

func (s *csvSink) Close() error { return s.w.Flush() }
func (s *csvSink) Discard()     {}

// A spool stands before a sink that must know its columns first. The last row may bring a new column, or a new type
// to an old one, so the rows wait in a scratch file until all have been seen.
type spool struct {
	ctx     context.Context
	added   []Column
	newSink func(columns *jsonl.Shape) sink
	file    *scratch.File
	survey  jsonl.Survey
}

// newSpool returns a spool for rows that have the known columns, perhaps others, and then those of added.
func newSpool(ctx context.Context, known *jsonl.Shape, added []Column, newSink func(*jsonl.Shape) sink) (*spool, error) {
	for _, column := range added {
		known.Add(column.Name, &jsonl.Shape{Kind: jsonl.Mixed}) // their types are given, and the survey skips this kind
	}
	file, err := scratch.New()
	return &spool{ctx, added, newSink, file, jsonl.Survey{Row: known}}, err
}

func (s *spool) Write(lines []byte, _ *parquet.Originals) error {
	for line := range jsonl.Lines(lines) {
		if err := s.survey.Admit(line); err != nil {
			return err
		}
	}
	_, err := s.file.Write(lines)
	return err
}

func (s *spool) Close() error {
	input := new(jsonl.Shape)
	for i, name := range s.survey.Row.Names {
		if !isTaken(name, s.added) {
			input.Add(name, s.survey.Row.Fields[i])
		}
	}
	sink := s.newSink(withColumns(input, s.added))
	defer sink.Discard()
	spooled := bufio.NewScanner(s.file.Section(0, s.file.Size()))
	spooled.Buffer(make([]byte, text.BufferSize), math.MaxInt)
	spooled.Split(func(data []byte, _ bool) (int, []byte, error) { // as many whole lines as there are
		if end := bytes.LastIndexByte(data, '\n') + 1; end > 0 {
			return end, data[:end], nil
		}
		return 0, nil, nil
	})
	for spooled.Scan() {
		if err := cmp.Or(s.ctx.Err(), sink.Write(spooled.Bytes(), nil)); err != nil {
			return err
		}
	}
	if err := spooled.Err(); err != nil {
		return err
	}
	return sink.Close()
}

func (s *spool) Discard() { s.file.Close() }
