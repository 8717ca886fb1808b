package csv

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/table/text"
)

// Lines returns all the lines of r as UTF-8, each with its line break. The encoding may be empty.
func Lines(r io.Reader, encoding string) ([]string, error) {
	decoded, err := text.Decode(r, encoding)
	if err != nil {
		return nil, err
	}
	return newLineScanner(decoded).take(math.MaxInt, math.MaxInt)
}

// A lineScanner gives lines with their line breaks, and refuses a line that is not UTF-8.
type lineScanner struct {
	scanner *bufio.Scanner
	scanned int64
}

func newLineScanner(r io.Reader) *lineScanner {
	scanner := bufio.NewScanner(r)
	scanner.Buffer(make([]byte, text.BufferSize), text.MaxRow)
	scanner.Split(splitLine)
	return &lineScanner{scanner: scanner}
}

// splitLine cuts after LF, CR LF or a lone CR.
func splitLine(data []byte, atEOF bool) (int, []byte, error) {
	end := bytes.IndexAny(data, "\r\n") + 1
	switch {
	case end == 0 || end == len(data) && data[end-1] == '\r':
		if !atEOF || len(data) == 0 {
			return 0, nil, nil
		}
		end = len(data)
	case data[end-1] == '\r' && data[end] == '\n':
		end++
	}
	return end, data[:end], nil
}

func withoutEnd(line string) string { return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r") }

func (s *lineScanner) next() (string, error) {
	s.scanned++
	more := s.scanner.Scan()
	switch line, err := s.scanner.Text(), s.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return "", text.RowTooLong(s.scanned)
	case err != nil && line == withoutEnd(line): // the error cut this line short
		return "", err
	case !more:
		return "", io.EOF
	case !utf8.ValidString(line):
		return "", fault.Hint(fault.Malformed("encoding", "line %d is not UTF-8 text: %s", s.scanned, fault.Quote(withoutEnd(line))), "%s", text.EncodingHint())
	default:
		return line, nil
	}
}

// take returns the next lines, and stops when it has maxLines or maxBytes.
func (s *lineScanner) take(maxLines, maxBytes int) (lines []string, err error) {
	for size := 0; len(lines) < maxLines && size < maxBytes; {
		line, err := s.next()
		if err == io.EOF {
			break
		} else if err != nil {
			return nil, err
		}
		lines, size = append(lines, line), size+len(line)
	}
	return lines, nil
}
