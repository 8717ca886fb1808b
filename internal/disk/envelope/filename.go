package envelope

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/reckon/reckon/internal/names"
)

// maxStem is in bytes. It leaves room under the usual 255 for a file system
// that takes accented letters apart, which can make them three times as long.
const maxStem = 80

// fileNames counts the uses of each stem, as the least discerning file system
// sees it.
type fileNames map[string]int

// next returns a file name for a person that is safe on Linux, macOS and Windows,
// and differs on all of them from those before.
func (taken fileNames) next(person string) string {
	stem := safeStem(person)
	key := names.Key(strings.ToUpper(stem)) // Windows compares in upper case, macOS folded
	if taken[key]++; taken[key] > 1 {
		return fmt.Sprintf("%s (%d).txt", stem, taken[key]) // no stem has brackets
	}
	return stem + ".txt"
}

// safeStem keeps letters, digits, and spaces and hyphens after the first place.
// Anything else, dots and slashes too, becomes an underscore.
func safeStem(person string) string {
	var kept strings.Builder
	for _, r := range norm.NFC.String(person) {
		inner := r == ' ' || r == '-' || unicode.IsMark(r) && !unicode.Is(unicode.Variation_Selector, r)
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && (!inner || kept.Len() == 0) {
			r = '_'
		}
		if kept.Len()+len(string(r)) > maxStem {
			break
		}
		kept.WriteRune(r)
	}
	stem := strings.TrimRight(kept.String(), " ")
	if isDevice(stem) {
		stem += "_"
	}
	return stem
}

// isDevice reports whether Windows reserves the name, whatever its extension.
func isDevice(stem string) bool {
	stem = strings.ToUpper(stem)
	if len(stem) == 4 && '0' <= stem[3] && stem[3] <= '9' {
		return stem[:3] == "COM" || stem[:3] == "LPT"
	}
	return slices.Contains([]string{"CON", "PRN", "AUX", "NUL"}, stem)
}
