package notation

import (
	"strings"
	"unicode"

	"github.com/reckon/reckon/internal/game/expr"
)

// LastLine returns the last calculation in the last line that has one, without the words around it. If it first meets a
// line for which abstains is true, it returns that whole line.
//
// The choice never depends on what a calculation comes to, so a reply gains nothing by listing guesses.
func LastLine(reply string, with expr.Extras, abstains func(line string) bool) (answer string, found bool) {
	inList := strings.Count("\n"+reply, "\n- ")+strings.Count(reply, "\n  - ") > 1
	for rest, more := reply, true; more; {
		var line string
		if rest, line, more = CutLast(rest, "\n"); !more {
			line = rest
		}
		if abstains(line) {
			return line, true
		}
		// Outside a list, the dash of "- 60 + 79" is a minus sign.
		if n := bullet(line); inList || !strings.HasSuffix(line[:n], "-") {
			line = line[n:]
		}
		if answer = lastCalculation(stripMarkup(line), with); answer != "" {
			return answer, true
		}
	}
	return "", false
}

// lastCalculation cuts a line into pieces at its words and punctuation, and returns the last piece that calculates.
// Equations that have only punctuation between them are returned together, as a list of steps.
func lastCalculation(line string, with expr.Extras) string {
	var steps []string
	joins := false // the last piece was an equation
	for start, i := 0, 0; i <= len(line); {
		size, kind := pieceEnd(line, i)
		if kind == goesOn {
			i += size
			continue
		}
		switch piece := trimPiece(line[start:i], with); {
		case isCalculation(piece):
			if !joins {
				steps = steps[:0]
			}
			steps, joins = append(steps, piece), strings.Contains(piece, "=")
		case piece != "":
			joins = false
		}
		joins = joins && kind == punctuation
		i += max(size, 1)
		start = i
	}
	return strings.Join(steps, ";")
}

type cut uint8

const (
	goesOn cut = iota
	punctuation
	prose
)

// pieceEnd returns the size of the character, word or command at index i of a line, and whether it ends a calculation.
// Anything that could be mathematics goes on, even if the game does not allow it, because cutting 2^3 + 1 or sqrt(3 +
// 1) short would change its meaning.
func pieceEnd(line string, i int) (size int, kind cut) {
	r, size := first(line[i:])
	after, _ := first(line[i+size:])
	afterSpace := i == 0 || line[i-1] == ' '
	switch {
	case size == 0:
		return 0, prose
	case r == '\\' && isLatin(after):
		return size + len(word(line[i+size:])), goesOn
	case r == '\\':
		_, escaped := first(line[i+size:])
		return size + escaped, goesOn
	case word(line[i:]) != "":
		name := word(line[i:])
		next, _ := first(line[i+len(name):])
		if isOperatorWord(name) || next == '(' || isDigit(next) || i > 0 && isDigit(rune(line[i-1])) {
			return len(name), goesOn
		}
		return len(name), prose
	case isSeparator(r) || r == '.' && !beginsDecimals(line[i+size:]):
		return size, punctuation
	case r == ':' && !afterSpace && !(isDigit(rune(line[i-1])) && (isDigit(after) || after == '(')) && line[i-1] != ')':
		return size, prose
	case calculates(r) || isUnseen(r) || strings.ContainsRune("=≈.!%~|&\u0305\u0307", r) || unicode.IsNumber(r):
		return size, goesOn
	}
	return size, prose
}

func isOperatorWord(name string) bool {
	switch name {
	case "x", "X", "plus", "minus", "times", "divided", "multiplied", "squared", "cubed", "mod":
		return true
	}
	return false
}

// trimPiece removes the brackets and punctuation at the ends of a piece that belong to the sentence around it.
func trimPiece(piece string, with expr.Extras) string {
	piece = strings.TrimLeftFunc(piece, func(r rune) bool { return isUnseen(r) || strings.ContainsRune(")]}:!|", r) })
	exclaims := !with.Has(expr.Factorial) || strings.Contains(piece, "=")
	piece = strings.TrimRightFunc(piece, func(r rune) bool {
		return isUnseen(r) || strings.ContainsRune("([{:|—", r) || r == '!' && exclaims
	})
	piece = strings.TrimSuffix(strings.TrimSuffix(piece, " -"), `\`)
	switch unclosed := strings.Count(piece, "(") - strings.Count(piece, ")"); {
	case unclosed == 1:
		piece = strings.TrimPrefix(piece, "(")
	case unclosed == -1 && !strings.HasSuffix(piece, `\)`):
		piece = strings.TrimSuffix(piece, ")")
	}
	return piece
}

// isCalculation reports whether a piece has an operator between two numbers, or a root, a factorial or a power.
func isCalculation(piece string) bool {
	from, to := -1, -1
	for i := range piece {
		if r, _ := first(piece[i:]); unicode.IsNumber(r) {
			if to = i; from < 0 {
				from = i
			}
		}
	}
	if from < 0 {
		return false
	}
	for i := from; i < to; i++ {
		if r, _ := first(piece[i:]); calculates(r) && !isDigit(r) || r == '\\' || r == '%' {
			return true
		}
	}
	return strings.Contains(piece, "√") || strings.Contains(piece, "sqrt") || strings.ContainsAny(piece, "!"+raisedDigits)
}
