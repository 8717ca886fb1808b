package notation

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/reason"
)

type token uint8

const (
	end token = iota
	number
	operator
	opener
	closer
	fraction // \frac
	root
	factorial
	caret
	raised // digits, as in 5²
	equals
	separator
	space
	lineEnd
)

// A scanner holds the current token of a text. After the first problem, every token is end.
type scanner struct {
	Syntax
	text       string
	start, pos int // of the token
	problem    reason.Reason

	token     token
	onNewLine bool // a line ended just before the token
	op        expr.Op
	bracket   byte // for any bracket, the closing bracket of its kind
	number    Number
}

func (s *scanner) fail(problem reason.Reason) {
	if !s.problem.Found() {
		s.problem = problem
	}
	s.token, s.pos = end, len(s.text)
}

// written returns the token as the text has it, for a message.
func (s *scanner) written() string { return fault.Quote(s.text[s.start:s.pos]) }

func (s *scanner) next() {
	s.onNewLine = false
	for {
		text, pos := s.text, s.pos
		for pos < len(text) && text[pos] == ' ' {
			pos++
		}
		if s.start, s.pos = pos, pos; s.scanCommon() {
			return
		}
		switch s.token = s.scan(); s.token {
		case lineEnd:
			s.onNewLine = true
		case space:
		default:
			return
		}
	}
}

// scanCommon quickly scans the ASCII tokens that most answers are made of. It reports false, and leaves the token to
// scan, if the next character could change its meaning.
func (s *scanner) scanCommon() bool {
	text, pos := s.text, s.pos
	if pos == len(text) {
		s.token = end
		return true
	}
	c := text[pos]
	switch pos++; c {
	case '(':
		s.token, s.bracket = opener, ')'
	case ')':
		s.token, s.bracket = closer, ')'
	case '+', '-', '*', '/', '=':
		if pos < len(text) && (text[pos] == c || text[pos] >= utf8.RuneSelf) {
			return false
		}
		if s.token = equals; c != '=' {
			s.token, s.op = operator, [...]expr.Op{expr.Mul, expr.Add, 0, expr.Sub, 0, expr.Div}[c-'*']
		}
	default:
		small := int64(c - '0')
		for ; pos < len(text) && text[pos]-'0' <= 9 && pos-s.pos < maxDigits; pos++ {
			small = small*10 + int64(text[pos]-'0')
		}
		if c-'0' > 9 || pos < len(text) && (text[pos] == '.' || text[pos]-'0' <= 9 || text[pos] >= utf8.RuneSelf) {
			return false
		}
		s.token, s.number = number, Number{Small: small}
	}
	s.pos = pos
	return true
}

func (s *scanner) peek() (r rune, size int) { return first(s.text[s.pos:]) }

// first returns the first character of text, and turns a full-width character into the ASCII one. Unicode's
// compatibility folding would go too far, because it turns 5² into 52.
func first(text string) (r rune, size int) {
	if text == "" {
		return 0, 0
	}
	if text[0] < utf8.RuneSelf {
		return rune(text[0]), 1
	}
	r, size = utf8.DecodeRuneInString(text)
	if '！' <= r && r <= '～' {
		r -= '！' - '!'
	}
	return r, size
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isLatin(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

// word returns the ASCII letters that text begins with. Full-width letters are no part of a word.
func word(text string) string {
	n := 0
	for n < len(text) && isLatin(rune(text[n])) {
		n++
	}
	return text[:n]
}

// operatorOf returns the operator that a character stands for.
func operatorOf(r rune) (expr.Op, bool) {
	switch r {
	case '+':
		return expr.Add, true
	case '-', '−', '–', '—', '‐', '‑':
		return expr.Sub, true
	case '*', 'x', 'X', '×', '·', '⋅', '∙', '•', '∗', '✕', '✖', '⨯':
		return expr.Mul, true
	case '/', '÷', ':', '∕':
		return expr.Div, true
	}
	return 0, false
}

// isUnseen reports whether r means nothing in an answer: a space, LaTeX's $, or an invisible mark of pasted text.
func isUnseen(r rune) bool {
	switch r {
	case '$', '\u200b', '\u200e', '\u200f', '\u2060', '\ufe0f', '\ufeff':
		return true
	}
	return unicode.IsSpace(r)
}

// isSeparator reports whether r ends a step. A tick does so too.
func isSeparator(r rune) bool { return strings.ContainsRune(",;。、✓✔✅", r) }

func (s *scanner) scan() token {
	r, size := s.peek()
	if size == 0 {
		return end
	}
	if isDigit(r) || r == '.' && beginsDecimals(s.text[s.pos+size:]) {
		return s.scanNumber()
	}
	s.pos += size
	if op, ok := operatorOf(r); ok {
		if again, size := s.peek(); again == r && (r == '*' || r == '/') {
			s.pos += size
			return s.extra(r == '*' && s.With.Has(expr.Power), caret)
		}
		return s.sign(op)
	}
	switch r {
	case '(', '[', '{', ')', ']', '}':
		return s.scanBracket(byte(r))
	case '=', '≈':
		if again, size := s.peek(); again == '=' {
			s.pos += size
		}
		return equals
	case '.':
		if after, size := s.peek(); size == 0 || isUnseen(after) || after == '\\' {
			return separator // a full stop
		}
	case '\n', '\r':
		return lineEnd
	case '\\':
		return s.scanLaTeX()
	case '√':
		return s.extra(s.With.Has(expr.Root), root)
	case '!':
		return s.extra(s.With.Has(expr.Factorial), factorial)
	}
	switch {
	case isUnseen(r):
		return space
	case isSeparator(r):
		return separator
	case r == '^' || strings.ContainsRune(raisedDigits, r):
		return s.scanPower(r)
	case unicode.IsLetter(r):
		s.pos = len(s.text) - len(strings.TrimLeftFunc(s.text[s.pos:], unicode.IsLetter))
		if strings.EqualFold(s.text[s.start:s.pos], "sqrt") {
			return s.extra(s.With.Has(expr.Root), root)
		}
	}
	s.fail(reason.UnknownText(s.written()))
	return end
}

// extra returns t, the token of an operator that not every game has, or fails if this game does not allow it.
func (s *scanner) extra(allowed bool, t token) token {
	if !allowed {
		s.fail(reason.UnknownOperator(s.text[s.start:s.pos]))
		return end
	}
	return t
}

const raisedDigits = "⁰¹²³⁴⁵⁶⁷⁸⁹"

func (s *scanner) scanPower(r rune) token {
	switch {
	case !s.With.Has(expr.Power):
		s.fail(reason.NoPowers())
		return end
	case r == '^':
		return caret
	}
	var digits []byte
	for s.pos = s.start; ; {
		r, size := s.peek()
		digit := slices.Index([]rune(raisedDigits), r)
		if digit < 0 {
			s.number = WholeNumber(string(digits))
			return raised
		}
		digits, s.pos = append(digits, '0'+byte(digit)), s.pos+size
	}
}

func (s *scanner) sign(op expr.Op) token {
	s.op = op
	return operator
}

func (s *scanner) scanBracket(c byte) token {
	const pairs = "()[]{}"
	i := strings.IndexByte(pairs, c)
	if s.bracket = pairs[i|1]; i&1 == 0 {
		return opener
	}
	return closer
}

// scanNumber reads a whole number or a decimal. Whether a decimal may stand where it does is for the checker to say.
func (s *scanner) scanNumber() token {
	text := s.digits()
	point, size := s.peek()
	if point != '.' || !beginsDecimals(s.text[s.pos+size:]) {
		s.number = WholeNumber(text)
		return number
	}
	s.pos += size
	text += "." + s.digits()
	if digit, rest, ok := cutOverline(s.text[s.pos:]); ok {
		text, s.pos = text+digit+"~", len(s.text)-len(rest)
	} else if r, size := s.peek(); r == '~' || r == '\u0305' || r == '\u0307' {
		text, s.pos = text+"~", s.pos+size
	} else if r == '…' || strings.HasPrefix(s.text[s.pos:], "...") {
		s.pos += len("...") // both forms take three bytes
	}
	if len(strings.TrimSuffix(text, "~")) > maxPlaces+len(".") {
		s.fail(reason.LongDecimal())
		return end
	}
	s.number = Number{Small: pointed, Digits: text}
	return number
}

// digits reads a run of digits, and returns it in ASCII.
func (s *scanner) digits() string {
	var digits []byte
	for r, size := s.peek(); isDigit(r); r, size = s.peek() {
		digits, s.pos = append(digits, byte(r)), s.pos+size
	}
	return string(digits)
}

// WholeNumber returns the number that some ASCII digits spell.
func WholeNumber(digits string) Number {
	if digits = strings.TrimLeft(digits, "0"); len(digits) > maxDigits {
		return Number{Digits: digits}
	}
	small, _ := strconv.ParseInt("0"+digits, 10, 64)
	return Number{Small: small}
}

func beginsDecimals(text string) bool {
	r, _ := first(text)
	_, _, overlined := cutOverline(text)
	return isDigit(r) || overlined
}

// cutOverline cuts off LaTeX's way to write a digit that recurs.
func cutOverline(text string) (digit, rest string, found bool) {
	for _, command := range [...]string{`\overline{`, `\bar{`, `\dot{`} {
		if rest, ok := strings.CutPrefix(text, command); ok && len(rest) > 1 && isDigit(rune(rest[0])) && rest[1] == '}' {
			return rest[:1], rest[2:], true
		}
	}
	return "", text, false
}

// scanLaTeX reads what follows a backslash.
func (s *scanner) scanLaTeX() token {
	from := s.pos
	s.pos += len(word(s.text[from:]))
	if s.pos == from {
		_, size := s.peek()
		s.pos += size
	}
	switch name := s.text[from:s.pos]; name {
	case "times", "cdot", "ast", "*":
		return s.sign(expr.Mul)
	case "div":
		return s.sign(expr.Div)
	case "approx":
		return equals
	case "checkmark":
		return separator
	case "frac", "dfrac", "tfrac":
		return fraction
	case "sqrt":
		if s.With.Has(expr.Root) && strings.HasPrefix(strings.TrimLeft(s.text[s.pos:], " "), "[") {
			s.fail(reason.OtherRoot())
			return end
		}
		return s.extra(s.With.Has(expr.Root), root)
	case "{", "}":
		return s.scanBracket(name[0])
	case `\`:
		return lineEnd
	case "left", "right", "big", "Big", "bigl", "bigr", "Bigl", "Bigr",
		"bigg", "Bigg", "biggl", "biggr", "Biggl", "Biggr", "displaystyle",
		"(", ")", "[", "]", " ", ",", ";", ":", "!", "quad", "qquad":
		return space
	}
	command := strings.Replace(s.written(), `\\`, `\`, 1)
	if wraps(s.text[from:s.pos]) {
		s.fail(reason.InnerMarkup(command))
	} else {
		s.fail(reason.UnknownText(command))
	}
	return end
}
