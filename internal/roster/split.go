package roster

import (
	"strings"
	"unicode/utf8"

	"github.com/reckon/reckon/internal/names"
)

const (
	separators = ";,；，、\t\r\n"
	maxPieces  = 8 // of one name; it keeps splitting linear
)

func isSeparator(r rune) bool {
	return (r < '0' || r == ';' || r >= utf8.RuneSelf) && strings.ContainsRune(separators, r)
}

// A splitter cuts a cell into names. A name may have a separator in it, as
// "Lee, Ann" does, so the longest run of pieces that is on the roster wins.
type splitter struct {
	compound map[string]bool // the keys of such names
	longest  int             // the most pieces that one has
}

func newSplitter(known []string) splitter {
	s := splitter{map[string]bool{}, 1}
	for _, name := range known {
		if pieces := pieceCount(name); pieces > 1 {
			s.compound[names.Key(name)] = true
			s.longest = min(max(s.longest, pieces), maxPieces)
		}
	}
	return s
}

func (s splitter) appendNames(list []string, cell string) []string {
	for pieces := cut(make([]piece, 0, maxPieces), cell); len(pieces) > 0; {
		take := min(s.longest, len(pieces))
		name := func() string { return strings.TrimSpace(cell[pieces[0].start:pieces[take-1].end]) }
		for take > 1 && !s.compound[names.Key(name())] {
			take--
		}
		if name := name(); name != "" {
			list = append(list, name)
		}
		pieces = pieces[take:]
	}
	return list
}

// A piece is the stretch of a text between two separators.
type piece struct{ start, end int }

func pieceCount(text string) int {
	count := 1
	for _, r := range text {
		if isSeparator(r) {
			count++
		}
	}
	return count
}

// cut appends the pieces of a text.
func cut(pieces []piece, text string) []piece {
	start := 0
	for i, r := range text {
		if isSeparator(r) {
			pieces = append(pieces, piece{start, i})
			start = i + utf8.RuneLen(r)
		}
	}
	return append(pieces, piece{start, len(text)})
}
