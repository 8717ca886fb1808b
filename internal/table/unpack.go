package table

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/table/text"
	"github.com/reckon/reckon/internal/table/xlsx"
)

// Content is what a file holds: text, or the rows of a workbook's sheet.
type Content struct {
	Text        io.Reader // not yet decoded; nil for a workbook
	Compressed  bool
	*xlsx.Sheet // nil for text
}

// Unpack tells by the first bytes of r whether it is a workbook, text compressed with gzip or Zstandard, or plain text.
// An empty sheet stands for a workbook's first.
func Unpack(r io.Reader, sheet string) (c Content, err error) {
	buffered := bufio.NewReaderSize(r, text.BufferSize)
	head, err := text.Arrived(buffered)
	if err != nil {
		return c, err
	}
	begins := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	switch {
	case begins("PK\x03\x04"):
		var archive []byte // it is held in memory, because an archive is read from its end
		if archive, err = io.ReadAll(io.LimitReader(buffered, xlsx.MaxSize+1)); err == nil {
			c.Sheet, err = xlsx.Open(archive, sheet)
		}
		return c, err
	case sheet != "":
		return c, noWorkbook()
	case begins("\x1f\x8b"):
		r, err = gzip.NewReader(buffered)
	case begins("\x28\xb5\x2f\xfd"), begins("\x50\x2a\x4d\x18"): // a frame, or the index that pzstd puts first
		r, err = zstd.NewReader(buffered, zstd.WithDecoderConcurrency(1)) // it then starts no goroutines, and needs no Close
	default:
		return Content{Text: buffered}, nil
	}
	return Content{Text: unpacker{r}, Compressed: true}, blameCompression(err)
}

// An unpacker blames the file for what goes wrong in decompressing it.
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
