package table

import (
	"context"
	"io"
	"runtime"
	"slices"
	"strconv"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/reckon/reckon/internal/table/jsonl"
	"github.com/reckon/reckon/internal/table/parquet"
	"github.com/reckon/reckon/internal/table/text"
)

// A batch is a run of rows from one file. Each is the text of a JSON object, unless it is malformed.
type batch struct {
	from           *input
	keepsOriginals bool
	text           []byte
	taken          int // the bytes of text that belong to finished rows
	rows           []span
	originals      parquet.Originals // the same rows as Parquet has them, if keepsOriginals is set
	most           int               // the number of rows that fills it
}

// A span is where one row is.
type span struct {
	start, end int   // in the batch's text
	number     int64 // of its line or row in the file
	err        error // what its format found wrong with it
}

func (b *batch) reset(most int) {
	b.text, b.taken, b.rows, b.most = b.text[:0], 0, b.rows[:0], most
	b.originals.Reset()
}

func (b *batch) full() bool { return len(b.rows) >= b.most || len(b.text) >= 2*text.BufferSize }

func (b *batch) endRow(number int64, err error) {
	b.rows = append(b.rows, span{b.taken, len(b.text), number, err})
	b.taken = len(b.text)
}

// load makes row one of the batch's rows, and returns what is wrong with it. The row shares the batch's memory, because
// a copy would be most of the garbage of a run.
func (b *batch) load(row *Row, s span) error {
	err := row.Set(unsafe.String(unsafe.SliceData(b.text), len(b.text))[s.start:s.end])
	if s.err != nil {
		return s.err
	}
	return err
}

// A RowError says what is wrong with one row.
type RowError struct {
	File  string
	Place string // such as "line 7"
	Cause error
}

func (e *RowError) Error() string { return Called(e.File) + ": " + e.Place + ": " + e.Cause.Error() }
func (e *RowError) Unwrap() error { return e.Cause }

func (b *batch) rowError(number int64, cause error) *RowError {
	return &RowError{b.from.name, b.from.unit + " " + strconv.FormatInt(number, 10), cause}
}

// Each calls visit for every row, and stops at the first that is malformed or
// that visit refuses, with a [RowError].
func (r *Reader) Each(ctx context.Context, visit func(*Row) error) error {
	var row Row
	for ctx.Err() == nil {
		b := batch{most: maxRows}
		readErr := r.read(&b)
		for _, s := range b.rows {
			err := b.load(&row, s)
			if err == nil {
				err = visit(&row)
			}
			if err != nil {
				return b.rowError(s.number, err)
			}
		}
		if readErr == io.EOF {
			return nil
		} else if readErr != nil {
			return readErr
		}
	}
	return ctx.Err()
}

// An Extension adds columns to rows. T is what it keeps of a row for Tally.
type Extension[T any] struct {
	// Columns are added, and then "error", which tells what is wrong with a bad row.
	Columns []Column
	// Answer gives a cell for each of Columns, or an error for a bad row. Many
	// calls run at once.
	Answer func(ctx context.Context, row *Row, cells *Cells) (T, error)
	// Tally is called for each row as it is written: in order, and one call at a time.
	Tally func(outcome T, bad *RowError)
}

const (
	// Batches grow until one takes about batchTime. That is long beside the few microseconds that it takes to pass a
	// batch between goroutines, and short enough that slow rows are still spread over all cores. How rows are batched
	// never shows in the output.
	batchTime = time.Millisecond
	maxRows   = 2048
)

// A task is a batch on its way from the reader, through a worker, to the writer.
type task[T any] struct {
	batch
	readErr  error
	out      []byte // JSON Lines
	outcomes []T
	bad      []*RowError
	done     chan struct{}
}

// A pipeline has a fixed number of tasks, which keeps its memory flat. The reader fills a task from free, and sends it
// both to the workers, on ready, and to the writer, on ordered. The writer waits until it is done, and frees it.
type pipeline[T any] struct {
	Extension[T]
	reader               *Reader
	columns              []Column // with "error"
	free, ready, ordered chan *task[T]
	batchRows            atomic.Int64
}

// Extend writes the rows of r to w, in order and with all their columns, and
// adds those of e. It works on all cores. If w is a bufio.Writer, JSON Lines
// are flushed as soon as they are ready.
//
// Extend returns when ctx ends, even if a read of r is blocked.
func Extend[T any](ctx context.Context, r *Reader, w io.Writer, format Format, e Extension[T]) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	workers := runtime.GOMAXPROCS(0)
	tasks := 2*workers + 2
	p := &pipeline[T]{
		Extension: e, reader: r,
		columns: append(slices.Clone(e.Columns), Column{Name: "error", Like: `""`}),
		free:    make(chan *task[T], tasks), ready: make(chan *task[T], tasks), ordered: make(chan *task[T], tasks),
	}
	sink, err := r.sinkFor(ctx, w, format, p.columns)
	if err != nil {
		return err
	}
	defer sink.Discard()

	for range tasks {
		p.free <- &task[T]{done: make(chan struct{}, 1)}
	}
	p.batchRows.Store(1)
	go p.read(ctx)
	for range workers {
		go p.work(ctx)
	}
	if err := p.write(ctx, sink); err != nil {
		return err
	}
	return sink.Close()
}

func (p *pipeline[T]) read(ctx context.Context) {
	defer close(p.ready)
	for {
		select {
		case <-ctx.Done():
			return
		case t := <-p.free:
			t.reset(int(p.batchRows.Load()))
			err := p.reader.read(&t.batch)
			t.readErr = err
			p.ordered <- t
			p.ready <- t
			if err != nil {
				return
			}
		}
	}
}

func (p *pipeline[T]) write(ctx context.Context, sink sink) error {
	for {
		var t *task[T]
		select {
		case t = <-p.ordered:
		case <-ctx.Done():
			return ctx.Err()
		}
		select {
		case <-t.done:
		case <-ctx.Done():
		}
		if ctx.Err() != nil {
			return ctx.Err() // the task may have been cut short
		}
		if err := sink.Write(t.out, &t.originals); err != nil {
			return err
		}
		for i, outcome := range t.outcomes {
			p.Tally(outcome, t.bad[i])
		}
		if t.readErr == io.EOF {
			return nil
		} else if t.readErr != nil {
			return t.readErr
		}
		p.free <- t
	}
}

func (p *pipeline[T]) work(ctx context.Context) {
	var row Row
	cells := newCells(p.columns)
	for t := range p.ready {
		began := time.Now()
		cells.text, t.outcomes, t.bad = t.out[:0], t.outcomes[:0], t.bad[:0]
		for i, s := range t.rows {
			if ctx.Err() != nil {
				break
			}
			err := t.load(&row, s)
			cells.startRow()
			if !t.keepsOriginals {
				cells.copy(&row, p.columns)
			}
			p.answer(ctx, t, &row, cells, s.number, err)
			t.originals.Use(i, 1+cells.repeats)
		}
		t.out = cells.text
		rows := int64(len(t.rows))
		fitting := rows * int64(batchTime) / max(int64(time.Since(began)), 1)
		p.batchRows.Store(max(1, min(fitting, 2*p.batchRows.Load(), maxRows)))
		t.done <- struct{}{}
	}
}

// answer adds the new cells to the row that cells has begun, and ends it. If err is set, the row is already bad.
func (p *pipeline[T]) answer(ctx context.Context, t *task[T], row *Row, cells *Cells, number int64, err error) {
	var outcome T
	var bad *RowError
	cells.copied = len(cells.text)
	if err == nil {
		outcome, err = p.Answer(ctx, row, cells)
	}
	if err != nil {
		bad = t.rowError(number, err)
		cells.text, cells.filled, cells.repeats = cells.text[:cells.copied], 0, 0
		for range p.Columns {
			cells.Append(func(text []byte) []byte { return append(text, jsonl.Null...) })
		}
		reason := bad.Place + ": " + err.Error()
		if p.reader.several {
			reason = bad.Error()
		}
		cells.Append(func(text []byte) []byte { return jsonl.AppendString(text, reason) })
	}
	cells.endRow()
	t.outcomes, t.bad = append(t.outcomes, outcome), append(t.bad, bad)
}
