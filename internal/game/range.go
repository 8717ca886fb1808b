package game

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game/expr"
)

// A Range is the whole numbers from Min to Max, both included. As text it is
// "100..999", or "24" for one number.
type Range struct{ Min, Max int64 }

// Len returns the number of targets in a valid range.
func (r Range) Len() int64 { return r.Max - r.Min + 1 }

// Has reports whether n is in the range.
func (r Range) Has(n int64) bool { return r.Min <= n && n <= r.Max }

// Validate refuses a range that is empty, or has more than most targets.
func (r Range) Validate(most int64) error {
	switch {
	case r.Min > r.Max:
		return fault.Invalid("targets", "the targets %d..%d are in the wrong order", r.Min, r.Max)
	case r.Min <= -expr.Bound || r.Max >= expr.Bound:
		return fault.Limit("targets", "the targets %d..%d are too large: their size must be below 2^53", r.Min, r.Max)
	case r.Len() > most:
		return fault.Limit("targets", "%d targets are too many: the limit is %d", r.Len(), most)
	}
	return nil
}

func (r Range) String() string { return fmt.Sprintf("%d..%d", r.Min, r.Max) }

// Brief is String, but a range of one number is just that number.
func (r Range) Brief() string {
	if r.Min == r.Max {
		return strconv.FormatInt(r.Min, 10)
	}
	return r.String()
}

// MarshalText returns what String does.
func (r Range) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a range or a single target.
func (r *Range) UnmarshalText(text []byte) error {
	low, high, isRange := strings.Cut(string(text), "..")
	if !isRange {
		high = low
	}
	var lowErr, highErr error
	r.Min, lowErr = strconv.ParseInt(strings.TrimSpace(low), 10, 64)
	r.Max, highErr = strconv.ParseInt(strings.TrimSpace(high), 10, 64)
	if lowErr != nil || highErr != nil {
		return fault.Hint(fault.Malformed("targets", "the targets %s are not a range of whole numbers below 2^53", fault.Quote(string(text))),
			"write a range as 100..999")
	}
	return nil
}
