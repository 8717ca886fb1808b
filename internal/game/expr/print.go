package expr

import (
	"iter"
	"math/big"
	"strconv"
	"strings"
)

// String returns the tree in ASCII, with only the brackets that it needs to be
// worked left to right.
func (n *Node) String() string {
	return string(n.appendTo(make([]byte, 0, 96)))
}

func (n *Node) appendTo(text []byte) []byte {
	if n.Left == nil {
		return n.appendNumber(text)
	}
	binding := Operators[n.Op].Binding
	switch n.Op {
	case Sqrt:
		return append(n.Left.appendTo(append(text, "sqrt("...)), ')')
	case Fact:
		return append(n.Left.appendOperand(text, binding+1), '!')
	case Neg:
		return n.Left.appendOperand(append(text, '-'), binding+1)
	case Pow: // groups to the right, and takes a negation there without brackets
		return n.Right.appendOperand(append(n.Left.appendOperand(text, binding+1), " ^ "...), Operators[Neg].Binding)
	}
	return n.Right.appendOperand(append(n.Left.appendOperand(text, binding), ' ', n.Op.ASCII()[0], ' '), binding+1)
}

// appendOperand writes n, in brackets unless it binds at least so tightly.
func (n *Node) appendOperand(text []byte, binding int) []byte {
	if n.Left == nil && (n.Op >= Joined || Natural.Holds(n.Value)) || n.Left != nil && Operators[n.Op].Binding >= binding {
		return n.appendTo(text)
	}
	return append(n.appendTo(append(text, '(')), ')')
}

func (n *Node) appendNumber(text []byte) []byte {
	switch {
	case n.Op == Repeating:
		return append(text, '.', byte('0'+9*n.Value.Num/n.Value.Den), '~')
	case n.Places > 0:
		digits := big.NewRat(n.Value.Num, n.Value.Den).FloatString(int(n.Places))
		if n.Op == Pointed {
			digits = digits[1:]
		}
		return append(text, digits...)
	}
	if text = strconv.AppendInt(text, n.Value.Num, 10); n.Value.Den != 1 {
		text = strconv.AppendInt(append(text, '/'), n.Value.Den, 10)
	}
	return text
}

// Steps yields the trees whose last steps are n's, in the order in which its text is worked.
func (n *Node) Steps() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.yieldSteps(yield) }
}

func (n *Node) yieldSteps(yield func(*Node) bool) bool {
	return n == nil || n.Left == nil || n.Left.yieldSteps(yield) && n.Right.yieldSteps(yield) && yield(n)
}

// AppendSteps appends the tree's steps, such as "8 / (1/3) = 24". A negation is a step
// of its own, "-(2) = -2", so that a later "(-2)" always names a number that is at hand.
func (n *Node) AppendSteps(steps []string) []string {
	var buffer [96]byte
	for step := range n.Steps() {
		left, right, result := step.Left.worked(), step.Right.worked(), Tile(step.Value)
		var text []byte
		switch alone := (Node{Left: &left, Right: &right, Op: step.Op}); {
		case step.Op != Neg:
			text = result.appendNumber(append(alone.appendTo(buffer[:0]), " = "...))
		case left.Places > 0: // in "-(.2) = -1/5", the right side would look like the calculation
			text = left.appendNumber(append(left.appendNumber(append(buffer[:0], "-("...)), ") = -"...))
		default:
			text = result.appendNumber(append(left.appendNumber(append(buffer[:0], "-("...)), ") = "...))
		}
		steps = append(steps, string(text))
	}
	return steps
}

// worked returns the leaf that stands for n in a later step.
func (n *Node) worked() Node {
	switch {
	case n == nil:
		return Node{}
	case n.Left == nil:
		return *n
	}
	return Tile(n.Value)
}

// ForPeople rewrites an expression or a step from ASCII with − × ÷, √, raised
// powers and a line over a recurring digit.
func ForPeople(ascii string) string {
	var text strings.Builder
	for rest := ascii; rest != ""; {
		shown, length := rest[:1], 1
		switch {
		case strings.HasPrefix(rest, "sqrt("):
			shown, length = rootForPeople(rest)
		case strings.HasPrefix(rest, " ^ "):
			shown, length = powerForPeople(rest)
		case strings.HasPrefix(rest, " / "):
			shown, length = " "+Div.Symbol()+" ", len(" / ")
		case shown == "*":
			shown = Mul.Symbol()
		case shown == "-":
			shown = Sub.Symbol()
		case shown == "~":
			shown = "\u0305"
		}
		text.WriteString(shown)
		rest = rest[length:]
	}
	return text.String()
}

// rootForPeople rewrites the root that text begins with, and returns its length.
func rootForPeople(text string) (string, int) {
	length := bracketsEnd(text)
	operand := text[len("sqrt(") : length-1]
	shown := ForPeople(operand)
	if strings.Trim(operand, "0123456789.~") != "" && !(strings.HasPrefix(operand, "sqrt(") && bracketsEnd(operand) == len(operand)) {
		shown = "(" + shown + ")"
	}
	if shown = Sqrt.Symbol() + shown; bindsTightly(text[length:]) {
		shown = "(" + shown + ")"
	}
	return shown, length
}

// powerForPeople rewrites the " ^ " that text begins with, and its exponent if that can be raised.
func powerForPeople(text string) (string, int) {
	exponent := text[len(" ^ "):]
	rest := strings.TrimLeft(exponent, "0123456789")
	if rest == exponent || strings.HasPrefix(rest, ".") || bindsTightly(rest) {
		return "^", len(" ^ ")
	}
	raised := strings.Map(func(digit rune) rune { return []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[digit-'0'] }, exponent[:len(exponent)-len(rest)])
	return raised, len(text) - len(rest)
}

func bindsTightly(next string) bool {
	return strings.HasPrefix(next, "!") || strings.HasPrefix(next, " ^")
}

// bracketsEnd returns the length of text up to the end of its first brackets.
func bracketsEnd(text string) int {
	depth := 0
	for i, c := range text {
		switch c {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}
