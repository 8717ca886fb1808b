// Package text turns the bytes of a file into UTF-8, for the formats that are text.
package text

import (
	"bufio"
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
)

const (
	// MaxRow bounds the memory that one row of a text file can take.
	MaxRow     = 64 << 20
	BufferSize = 64 << 10

	// MaxColumns bounds the columns of a table.
	MaxColumns = 10_000

	ParquetMagic = "PAR1"
)

// EncodingHint says what to do about text that is not UTF-8.
func EncodingHint() message.Message {
	option := message.Option("encoding")
	return message.New("save it as UTF-8, or name its encoding, such as %s windows-1252 or %s gbk", option, option)
}

// Decode returns r as UTF-8. A byte-order mark overrules the named encoding.
// Text that is UTF-8 already is passed on unchecked, since a decoder would
// replace its bad bytes in silence.
func Decode(r io.Reader, encoding string) (*bufio.Reader, error) {
	var decoder transform.Transformer = transform.Nop
	if encoding != "" {
		named, err := encodingNamed(encoding)
		if err != nil {
			return nil, err
		}
		if named != unicode.UTF8 {
			decoder = transform.Chain(named.NewDecoder(), &lossCheck{line: 1})
		}
	}
	raw := bufio.NewReaderSize(r, BufferSize)
	head, err := Arrived(raw)
	if err != nil {
		return nil, err
	}
	if err := refuseBinary(head, encoding); err != nil {
		return nil, err
	}
	if encoding == "" && (len(head) == 0 || head[0] < 0x80) {
		return raw, nil // there is no mark, and a transformer would hand over the text in small pieces
	}
	return bufio.NewReaderSize(transform.NewReader(raw, unicode.BOMOverride(decoder)), BufferSize), nil
}

// A lossCheck fails at the U+FFFD that a decoder puts for bytes it does not know.
type lossCheck struct {
	transform.NopResetter
	line int
}

func (c *lossCheck) Transform(to, from []byte, _ bool) (written, read int, err error) {
	good, _, lost := bytes.Cut(from, []byte("\ufffd")) // a decoder hands over whole characters
	n := copy(to, good)
	c.line += bytes.Count(good[:n], []byte("\n"))
	if n < len(good) {
		err = transform.ErrShortDst
	} else if lost {
		err = fault.Hint(fault.Malformed("encoding", "line %d is not in the encoding that was named", c.line), "%s", EncodingHint())
	}
	return n, n, err
}

// Arrived waits for the first byte of r and returns all that came with it.
func Arrived(r *bufio.Reader) ([]byte, error) {
	if _, err := r.Peek(1); err != nil && err != io.EOF {
		return nil, err
	}
	return r.Peek(r.Buffered())
}

// refuseBinary refuses the kinds of file that are often mistaken for text, and says what each is.
func refuseBinary(head []byte, encoding string) error {
	begins := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	switch {
	case begins("\xd0\xcf\x11\xe0"):
		return fault.Malformed("", "this is an older workbook, or one with a password: save it as CSV or .xlsx")
	case begins("PK\x03\x04"):
		return fault.Hint(fault.Malformed("", "this is a workbook or an archive, not text: save it as CSV"),
			"in a spreadsheet, choose File, Save As, CSV UTF-8")
	case begins(`{\rtf`), begins("%PDF-"):
		return fault.Malformed("", "this is a document with formatting: save it as plain text")
	case begins("\x1f\x8b"), begins("\x28\xb5\x2f\xfd"), begins("\xfd7zXZ"), begins("BZh91AY"):
		return fault.Hint(fault.Malformed("", "this is a compressed file, not text"), "unpack it first")
	case begins("ARROW1"), begins("FEA1"), begins("\xff\xff\xff\xff"):
		return fault.Hint(fault.Malformed("", "this is an Arrow file, which cannot be read"),
			"save it as Parquet: pandas and Hugging Face's datasets have to_parquet")
	case begins(ParquetMagic + "\x15"):
		return fault.Malformed("", "this is Parquet, but text is needed here")
	case encoding == "" && len(head) > 1 && (head[0] == 0) != (head[1] == 0):
		return fault.Hint(fault.Malformed("encoding", "this is not UTF-8 text"), "if it is UTF-16, say %s utf-16le", message.Option("encoding"))
	}
	return nil
}

// RowTooLong refuses a row of more than MaxRow bytes.
func RowTooLong(line int64) error {
	return fault.Limit("", "the row on line %d is too long: the limit is %d MB", line, MaxRow>>20)
}
