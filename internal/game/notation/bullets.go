package notation

import (
	"strings"
	"unicode"

	"github.com/reckon/reckon/internal/game/expr"
)

// bullet returns the length of the list marker that begins a line, such as "-", "•", "2.", "2)" or "(2)", or 0.
func bullet(line string) int {
	item := strings.TrimLeft(line, " \t")
	if number, ok := strings.CutPrefix(item, "("); ok {
		rest := strings.TrimLeftFunc(number, isDigit)
		digits := len(number) - len(rest)
		if digits < 1 || digits > 2 || len(rest) < 3 || rest[:2] != ") " || !isDigit(rune(rest[2])) {
			return 0
		}
		return len(line) - len(rest) + 1
	}
	rest := strings.TrimLeftFunc(item, isDigit)
	r, size := first(rest)
	op, isOperator := operatorOf(r)
	next, _ := first(rest[size:])
	spaced := next == ' ' || next == '\t'
	switch digits := len(item) - len(rest); {
	case digits == 0 && (r == '•' || spaced && isOperator && op != expr.Div && !isLatin(r) && r != '×'):
	case digits > 0 && digits <= 2 && (r == '、' || spaced && (r == '.' || r == ')')):
	default:
		return 0
	}
	return len(line) - len(rest) + size
}

// stripBullets replaces each bullet with a separator, provided that every line has a bullet. A single line counts as a
// list only if it stood below a label such as "Steps:", and if its bullet could not be a minus sign.
func stripBullets(text string) string {
	var out []byte
	items := 0
	for line := range strings.Lines(text) {
		switch n := bullet(line); {
		case n > 0:
			out, items = append(append(out, ';'), line[n:]...), items+1
		case strings.TrimSpace(line) != "":
			return text
		}
	}
	if _, dashed := CutDash(text); items == 0 || items == 1 && (dashed || !BelowLabel(text)) {
		return text
	}
	return string(out)
}

// BelowLabel reports whether text begins with an empty line, which is what [Strip] leaves of a label above it.
func BelowLabel(plain string) bool {
	return strings.Contains(plain[:len(plain)-len(strings.TrimLeftFunc(plain, unicode.IsSpace))], "\n")
}

// CutDash cuts off a leading minus that may as well be a bullet or a dash in prose.
func CutDash(text string) (rest string, found bool) {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	r, size := first(text)
	op, isOperator := operatorOf(r)
	return text[size:], isOperator && op == expr.Sub && (r == '—' || strings.HasPrefix(text[size:], " "))
}
