package expr

import "math"

// An Op is an operator or, in a leaf, the way that a number is written.
type Op uint8

// The operators. Among the first four, bit 0 is set in the two that undo another.
const (
	Add Op = iota
	Sub
	Mul
	Div
	Pow
	Sqrt
	Fact
	Neg

	// Leaves other than a plain tile.
	Joined    // 44, 4.4 or 0.4
	Pointed   // .4 or .04
	Repeating // .4~
)

// An Operator is what searching, printing and checking know of an Op.
type Operator struct {
	ASCII    string // as JSON and files write it
	Symbol   string // as people write it
	Operands int
	Binding  int    // the higher, the tighter
	Needs    Extras // nothing for the first four, which Rules.Ops allows, or for Neg
	work     func(x, y Value) (Value, Foul)
}

// Operators holds the record of each operator.
var Operators = [...]Operator{
	Add:  {"+", "+", 2, 1, 0, func(x, y Value) (Value, Foul) { return arithmetic(Add, x, y) }},
	Sub:  {"-", "−", 2, 1, 0, func(x, y Value) (Value, Foul) { return arithmetic(Sub, x, y) }},
	Mul:  {"*", "×", 2, 2, 0, func(x, y Value) (Value, Foul) { return arithmetic(Mul, x, y) }},
	Div:  {"/", "÷", 2, 2, 0, func(x, y Value) (Value, Foul) { return arithmetic(Div, x, y) }},
	Pow:  {"^", "^", 2, 4, Power, power},
	Fact: {"!", "!", 1, 5, Factorial, factorial},
	Sqrt: {"sqrt", "√", 1, 6, Root, squareRoot},
	Neg:  {"-", "−", 1, 3, 0, func(x, _ Value) (Value, Foul) { return x.Negated(), NoFoul }},
}

// ASCII returns the operator as JSON and files write it.
func (op Op) ASCII() string { return Operators[op].ASCII }

// Symbol returns the operator as people write it.
func (op Op) Symbol() string { return Operators[op].Symbol }

// Work returns x op y, or op x if op takes one operand, or why there is no such
// value below [Bound]. The operands must be below it.
func (op Op) Work(x, y Value) (Value, Foul) { return Operators[op].work(x, y) }

// A Foul is the reason why a step has no value.
type Foul uint8

// The fouls.
const (
	NoFoul             Foul = iota
	DivisionByZero          // x ÷ 0
	FractionalExponent      // x ^ (1/2)
	PowerOfZero             // 0 ^ 0, 0 ^ −1
	InexactRoot             // √2, √−4
	BadFactorial            // (1/2)!, (−1)!
	PastBound
)

// Bound is above the size of every numerator and denominator, in a game with extras.
const Bound = 1 << 53

// Bounded reports whether v is below [Bound].
func (v Value) Bounded() bool { return abs(v.Num)|v.Den < Bound }

func arithmetic(op Op, x, y Value) (Value, Foul) {
	switch z, ok := Apply(op, x, y); {
	case ok && z.Bounded():
		return z, NoFoul
	case op == Div && y.Num == 0:
		return Value{}, DivisionByZero
	}
	return Value{}, PastBound
}

func power(x, y Value) (Value, Foul) {
	switch {
	case y.Den != 1:
		return Value{}, FractionalExponent
	case x.Num == 0 && y.Num <= 0:
		return Value{}, PowerOfZero
	}
	num, den := raise(abs(x.Num), abs(y.Num)), raise(x.Den, abs(y.Num))
	if num|den >= Bound {
		return Value{}, PastBound
	}
	if y.Num < 0 {
		num, den = den, num
	}
	if x.Num < 0 && y.Num&1 != 0 {
		num = -num
	}
	return Value{num, den}, NoFoul
}

// raise returns base^exponent, or Bound if that is less. It is not asked for 0^0.
func raise(base, exponent int64) int64 {
	if base <= 1 {
		return base
	}
	if exponent >= 53 {
		return Bound
	}
	result := int64(1)
	for range exponent {
		var fits bool
		if result, fits = product(result, base); !fits || result >= Bound {
			return Bound
		}
	}
	return result
}

func squareRoot(x, _ Value) (Value, Foul) {
	// Numbers below Bound are exact as floats, so the root of a square is too.
	if x.Num >= 0 {
		num, den := int64(math.Sqrt(float64(x.Num))), int64(math.Sqrt(float64(x.Den)))
		if num*num == x.Num && den*den == x.Den {
			return Value{num, den}, NoFoul
		}
	}
	return Value{}, InexactRoot
}

// MaxFactorial is the largest number whose factorial is below [Bound].
const MaxFactorial = 18

func factorial(x, _ Value) (Value, Foul) {
	switch {
	case !Natural.Holds(x):
		return Value{}, BadFactorial
	case x.Num > MaxFactorial:
		return Value{}, PastBound
	}
	result := int64(1)
	for factor := int64(2); factor <= x.Num; factor++ {
		result *= factor
	}
	return Whole(result), NoFoul
}
