package notation

import (
	"bytes"
	"strings"
	"unicode"
)

// Strip returns an answer without what people and models put around it: markup, labels, bullets and commas between
// thousands. It reports whether it changed anything.
//
// Markup is removed only at the edge of a calculation, and leaves a space. So stripping never joins two numbers, drops
// an operator or regroups terms: 79**17**60 stays as it is.
func Strip(text string) (plain string, changed bool) {
	if text = withoutLabel(text); isPlain(text) {
		return text, false
	}
	plain = stripBullets(stripMarkup(text))
	return plain, plain != text
}

// isPlain quickly recognises most of the texts that Strip would leave as they are.
func isPlain(text string) bool {
	equations := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == '=':
			equations++
		case c == ',', c == '*' && i > 0 && text[i-1] == '*', c != ' ' && (c < '(' || c > '9'):
			return false
		}
	}
	return equations <= 1
}

// wraps reports whether a LaTeX command only changes how its argument looks.
func wraps(command string) bool {
	switch command {
	case "boxed", "fbox", "text", "textbf", "texttt", "mathbf", "mathrm":
		return true
	}
	return false
}

// A stripper copies text without its markup, in one pass.
type stripper struct {
	rest string
	out  []byte

	begun      bool // a number has been copied
	inside     bool // the last thing copied is part of a calculation
	inEquation bool
	result     int // the index in out at which the text after the last = begins
	marks      int // how many marks such as ** were dropped; they must come in pairs
	braces     int
	wrappers   []int // for each open \boxed{ or the like, how many braces were open before it
	misplaced  bool  // a wrapper ends inside a calculation
}

// stripMarkup returns text without its markup. If some markup is unpaired or misplaced, it returns text unchanged.
func stripMarkup(text string) string {
	s := stripper{rest: text, out: make([]byte, 0, len(text))}
	s.beginLine()
	for s.rest != "" {
		s.next()
	}
	if s.marks%2 == 1 || len(s.wrappers) > 0 || s.misplaced {
		return text
	}
	return string(s.out)
}

func (s *stripper) copy(n int) { s.out, s.rest = append(s.out, s.rest[:n]...), s.rest[n:] }

// replace skips ahead to rest, and writes a space or a separator in place of the text that it skips.
func (s *stripper) replace(rest string, with byte) {
	s.out, s.rest = append(s.out, with), rest
	if with == ';' {
		s.inside, s.inEquation = false, false
	}
}

func (s *stripper) beginLine() {
	s.inside, s.inEquation = false, false
	s.copy(bullet(s.rest))
}

func (s *stripper) next() {
	r, size := first(s.rest)
	switch {
	case isDigit(r):
		s.number()
	case r == '\n' || r == '\r':
		s.copy(size)
		s.beginLine()
	case r == ' ':
		s.copy(len(s.rest) - len(strings.TrimLeft(s.rest, " ")))
		if s.inEquation && s.inside && s.beginsStep() {
			s.replace(s.rest, ';')
		}
	case isUnseen(r):
		s.copy(size)
	case r == '\\':
		s.command()
	case !s.begun && s.label():
	case word(s.rest) != "":
		s.word()
	case r == '}' && len(s.wrappers) > 0 && s.wrappers[len(s.wrappers)-1] == s.braces:
		s.wrappers = s.wrappers[:len(s.wrappers)-1]
		s.replace(s.rest[size:], ' ')
		s.misplaced = s.misplaced || s.inside && !atEdge(s.rest)
	case r == '(' && s.note(s.rest[size:]):
	case markLength(s.rest) > 0:
		s.mark()
	default:
		s.copy(size)
		s.sign(r)
	}
}

func (s *stripper) sign(r rune) {
	switch {
	case r == '=':
		s.inEquation, s.result = true, len(s.out)
	case isSeparator(r):
		s.inEquation = false
	case r == '{':
		s.braces++
	case r == '}':
		s.braces--
	case r == ':':
		return // after a number this is a division, and after a word it is punctuation
	}
	s.inside = calculates(r)
}

// calculates reports whether a character belongs to a calculation.
func calculates(r rune) bool {
	_, isOperator := operatorOf(r)
	return isDigit(r) || isOperator || strings.ContainsRune("()[]{}^√"+raisedDigits, r)
}

// atEdge reports whether text does not continue the calculation that stands before it.
func atEdge(text string) bool {
	text = strings.TrimLeft(text, " \t$")
	switch r, size := first(text); {
	case r == '\\':
		next, _ := first(text[size:])
		return !isLatin(next) && next != '*' || wraps(word(text[size:]))
	case r == '(':
		next, _ := first(text[size:])
		return unicode.IsLetter(next)
	default:
		return !calculates(r) || r == '}' || len(word(text)) > 1 || markLength(text) > 0
	}
}

// markLength returns the length of the mark for code, bold type, a spoiler or a quotation that begins text, or 0.
func markLength(text string) int {
	if text == "" || !strings.Contains("`*_|\"", text[:1]) {
		return 0
	}
	n := 1
	for n < min(len(text), 3) && text[n] == text[0] {
		n++
	}
	if n == 1 && text[0] != '`' {
		return 0
	}
	return n
}

func (s *stripper) mark() {
	n := markLength(s.rest)
	after := s.rest[n:]
	if s.inside && !atEdge(after) {
		s.copy(n)
		return
	}
	if language := word(after); s.rest[:n] == "```" && language != "" {
		if r, _ := first(after[len(language):]); r == '\n' || r == '\r' {
			after = after[len(language):]
		}
	}
	s.marks++
	s.replace(after, ' ')
}

func (s *stripper) command() {
	name := word(s.rest[1:])
	if name == "" {
		r, size := first(s.rest[1:])
		s.copy(1 + size)
		s.inside = s.inside && r != '\\' || r == '*' || r == '{' || r == '}'
		return
	}
	if argument, ok := strings.CutPrefix(strings.TrimLeft(s.rest[1+len(name):], " "), "{"); ok && wraps(name) && (!s.inside || name != "boxed" && atEdge(argument)) {
		s.wrappers = append(s.wrappers, s.braces)
		s.replace(argument, ' ')
		return
	}
	s.copy(1 + len(name))
	s.inside = s.inside || name != "displaystyle"
}

// label drops a label such as "Answer:" or "Steps:", and reports whether there was one.
func (s *stripper) label() bool {
	rest, marks, found := cutLabel(s.rest, labels[:]...)
	if found {
		s.marks += marks
		s.replace(rest, ' ')
	}
	return found
}

func (s *stripper) word() {
	name := word(s.rest)
	after := s.rest[len(name):]
	if strings.EqualFold(name, "step") {
		numbered := strings.TrimLeft(after, " ")
		rest := strings.TrimLeftFunc(numbered, isDigit)
		if r, size := first(rest); len(rest) < len(numbered) && (r == ':' || r == '.' || r == ')') {
			s.replace(rest[size:], ';')
			return
		}
	}
	if strings.EqualFold(name, "then") || name == "and" && strings.HasPrefix(after, " then") {
		s.replace(after, ';')
		return
	}
	s.copy(len(name))
	s.inside = name == "x" || name == "X" || name == "sqrt"
}

// note drops a note such as "(left: 5 6 6)", given the text after its bracket, and reports whether there was one.
func (s *stripper) note(text string) bool {
	list, _, ok := cutLabel(text, "left")
	if !ok {
		return false
	}
	end := strings.IndexAny(list, "()\n")
	if end < 0 || list[end] != ')' {
		return false
	}
	s.replace(list[end+1:], ';')
	return true
}

// number copies digits, and drops each comma between thousands.
func (s *stripper) number() {
	if s.inside && bytes.HasSuffix(s.out, []byte(" ")) {
		if before := bytes.TrimRight(s.out, " "); len(before) > 0 && isDigit(rune(before[len(before)-1])) {
			s.inEquation = false // the next step begins
		}
	}
	s.begun, s.inside = true, true
	n := len(s.rest) - len(strings.TrimLeftFunc(s.rest, isDigit))
	if n == 0 {
		_, n = first(s.rest) // a full-width digit
	}
	s.copy(n)
	for n <= 3 && strings.HasPrefix(s.rest, ",") {
		after := strings.TrimLeftFunc(s.rest[1:], isDigit)
		if len(s.rest)-len(after) != len(",000") {
			return
		}
		// After a result, as in 100*6=600,600+2=602, the comma may separate two steps.
		next, _ := first(strings.TrimLeft(after, " "))
		if s.inEquation && s.rest[1] != '0' && (next == '=' || !atEdge(after) && !isDigit(next)) {
			return
		}
		s.rest = s.rest[1:]
		s.copy(3)
	}
}

// beginsStep reports whether the space after a result is followed by a new step that the parser would join to that
// result. It would read "= 8 (1 + 2) × 8" as a product, and "= −2 −2 × 3" as a difference.
func (s *stripper) beginsStep() bool {
	const maxResult, maxGroup = 40, 200
	if len(s.out)-s.result > maxResult {
		return false
	}
	result := bytes.TrimSpace(s.out[s.result:])
	digits := bytes.TrimPrefix(result, []byte("-"))
	if len(digits) == 0 || !isDigit(rune(digits[len(digits)-1])) || len(bytes.Trim(digits, "0123456789/.")) > 0 {
		return false
	}
	if !strings.HasPrefix(s.rest, "(") {
		return result[0] == '-' && strings.HasPrefix(s.rest, string(result))
	}
	depth := 0
	for i := range min(len(s.rest), maxGroup) {
		switch s.rest[i] {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				next, _ := first(strings.TrimLeft(s.rest[i+1:], " "))
				_, isOperator := operatorOf(next)
				return isOperator
			}
		}
	}
	return false
}

// JoinThousands drops every comma that could stand between thousands. That includes the commas that [Strip] leaves
// because they could also stand between steps.
func JoinThousands(text string) (joined string, changed bool) {
	pieces := strings.Split(text, ",")
	for i, piece := range pieces[:len(pieces)-1] {
		before := len(piece) - len(strings.TrimRightFunc(piece, isDigit))
		after := len(pieces[i+1]) - len(strings.TrimLeftFunc(pieces[i+1], isDigit))
		if before < 1 || before > 3 || after != 3 {
			pieces[i] += ","
		}
	}
	joined = strings.Join(pieces, "")
	return joined, joined != text
}
