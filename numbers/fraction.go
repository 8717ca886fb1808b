package numbers

import (
	"encoding/json"
	"math/big"
	"strconv"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

// A Fraction is Num/Den. Den is positive, and 1 in a whole number. In JSON a
// whole number is a number, and any other a string such as "-8/3".
type Fraction struct{ Num, Den int64 }

// String returns "24" or "-8/3".
func (f Fraction) String() string { return expr.Value(f).String() }

// reduced returns f in lowest terms.
func (f Fraction) reduced(field string) (expr.Value, error) {
	if f.Den < 1 {
		return expr.Value{}, fault.Invalid(field, "the denominator of %d/%d must be 1 or more", f.Num, f.Den)
	}
	r := big.NewRat(f.Num, f.Den)
	return expr.Value{Num: r.Num().Int64(), Den: r.Denom().Int64()}, nil
}

// MarshalJSON returns a number if f is whole, and otherwise a string.
func (f Fraction) MarshalJSON() ([]byte, error) {
	if f.Den == 1 {
		return strconv.AppendInt(nil, f.Num, 10), nil
	}
	return strconv.AppendQuote(nil, f.String()), nil
}

// UnmarshalJSON reads a number or a string, as UnmarshalText does.
func (f *Fraction) UnmarshalJSON(data []byte) error {
	var text string
	switch {
	case string(data) == "null":
		return nil
	case len(data) > 0 && data[0] == '"' && json.Unmarshal(data, &text) == nil:
		data = []byte(text)
	}
	return f.UnmarshalText(data)
}

// UnmarshalText reads "-4", "1/3" or "6.5" exactly, into lowest terms.
func (f *Fraction) UnmarshalText(text []byte) error {
	v, err := game.ParseValue(string(text))
	if err == nil {
		*f = Fraction(v)
	}
	return err
}
