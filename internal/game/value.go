package game

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game/expr"
)

var valueText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-+]?(\d{1,40}/\d{1,40}|(\d{1,40}\.?\d{0,60}|\.\d{1,60})([eE][-+]?\d{1,2})?)$`)
})

// ParseValue reads "-4", "1/3" or "6.5" exactly, into lowest terms.
func ParseValue(text string) (expr.Value, error) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return expr.Whole(n), nil
	}
	if !valueText().MatchString(text) {
		return expr.Value{}, fault.Hint(fault.Malformed("", "%s is not a number", fault.Quote(text)), "write it like -4, 1/3 or 6.5")
	}
	// Each half is read alone, since Rat takes the 010 of 010/3 for octal.
	over, under, divided := strings.Cut(text, "/")
	r, _ := new(big.Rat).SetString(over)
	if divided {
		den, _ := new(big.Rat).SetString(under)
		if den.Sign() == 0 {
			return expr.Value{}, fault.Invalid("", "%s is a division by 0", fault.Quote(text))
		}
		r.Quo(r, den)
	}
	if r.Num().BitLen() > 63 || r.Denom().BitLen() > 63 {
		return expr.Value{}, fault.Limit("", "%s has too many digits: numerator and denominator must be below 2^53", fault.Quote(text))
	}
	return expr.Value{Num: r.Num().Int64(), Den: r.Denom().Int64()}, nil
}
