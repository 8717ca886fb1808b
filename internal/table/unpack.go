package table

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"iter"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/table/csv"
	"github.com/reckon/reckon/internal/table/text"
	"github.com/reckon/reckon/internal/table/xlsx"
)

// Content is what a file holds: text, or the rows of a workbook's sheet.
type Content struct {
	Text       io.Reader // nil for a workbook; not yet decoded
	Compressed bool

	sheet *xlsx.Sheet
}

// Unpack tells by the first bytes of r whether it is a workbook, text under gzip
// or Zstandard, or other text. The sheet may be empty, for the first.
func Unpack(r io.Reader, sheet string) (c Content, err error) {
	buffered := bufio.NewReaderSize(r, text.BufferSize)
	head, err := text.Arrived(buffered)
	if err != nil {
		return c, err
	}
	begins := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	switch {
	case begins("PK\x03\x04"):
		c.sheet, err = openWorkbook(buffered, sheet)
		return c, err
	case sheet != "":
		return c, noWorkbook()
	case begins("\x1f\x8b"):
		r, err = gzip.NewReader(buffered)
	case begins("\x28\xb5\x2f\xfd"), begins("\x50\x2a\x4d\x18"): // a frame, or the index that pzstd puts first
		r, err = zstd.NewReader(buffered, zstd.WithDecoderConcurrency(1)) // so it has no goroutines to close
	default:
		return Content{Text: buffered}, nil
	}
	return Content{Text: unpacker{r}, Compressed: true}, blameCompression(err)
}

// openWorkbook holds the workbook in memory, since an archive is read from its end.
func openWorkbook(r io.Reader, name string) (*xlsx.Sheet, error) {
	archive, err := io.ReadAll(io.LimitReader(r, xlsx.MaxPart+1))
	if err != nil {
		return nil, err
	}
	if len(archive) > xlsx.MaxPart {
		return nil, fault.Hint(fault.Limit("", "this workbook is too large: the limit is %d MB", xlsx.MaxPart>>20), "save the table as CSV")
	}
	return xlsx.Open(bytes.NewReader(archive), int64(len(archive)), name)
}

// Note says which sheet is read, if that was one of several and none was named.
func (c Content) Note() message.Message {
	if c.sheet == nil || c.sheet.ChosenAmong < 2 {
		return message.Message{}
	}
	return message.New("read the sheet %s, one of %d; %s names another", fault.Quote(c.sheet.Name), c.sheet.ChosenAmong, message.Option("sheet"))
}

// Records yields the rows of a workbook that are not empty. An error is the last.
func (c Content) Records() iter.Seq2[csv.Record, error] {
	return func(yield func(csv.Record, error) bool) {
		for {
			if record, err := c.sheet.Next(); err == io.EOF || !yield(record, err) || err != nil {
				return
			}
		}
	}
}

type unpacker struct{ io.Reader }

func (u unpacker) Read(p []byte) (int, error) {
	n, err := u.Reader.Read(p)
	return n, blameCompression(err)
}

func blameCompression(err error) error {
	if _, ofDisk := errors.AsType[*fs.PathError](err); err == nil || err == io.EOF || ofDisk {
		return err
	}
	return fault.Malformed("", "this compressed file is damaged or cut short: %v", err)
}
