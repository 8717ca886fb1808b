package text

import (
	"golang.org/x/text/encoding"

	"github.com/reckon/reckon/internal/fault"
)

// encodingNamed knows no encoding in WebAssembly. A browser decodes text itself, and the tables of the encodings would
// be a fifth of the page's download.
func encodingNamed(name string) (encoding.Encoding, error) {
	return nil, fault.Unknown("encoding", "unknown encoding %s", fault.Quote(name))
}
