package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game/notation"
	"github.com/reckon/reckon/internal/message"
)

// A Checker says how to find and read answers. numbers.Checker describes its fields.
type Checker struct {
	Notation Notation
	Extract  bool
	After    string
	Whole    bool
	Fallback []Place
	Abstain  string
	From     string
}

// TakesReply reports whether the text is a whole reply, in which the answer must be found.
func (c *Checker) TakesReply() bool {
	return c.Extract || c.Whole || c.After != "" || len(c.Fallback) > 0
}

// A Notation is a set of ways to write an answer.
type Notation uint8

// The notations.
const (
	Standard Notation = iota // an expression or steps
	Loose                    // also running chains, 7 − 5 = 2 × 9 = 18, and steps that begin with their operator
	Strict                   // one expression; a false claim to make the target is an illegal step too
)

// NotationNames has the name of each notation.
var NotationNames = [...]string{Standard: "standard", Loose: "loose", Strict: "strict"}

// ParseNotation reads one of NotationNames.
func ParseNotation(name string) (Notation, error) {
	if i := slices.Index(NotationNames[:], strings.ToLower(name)); i >= 0 {
		return Notation(i), nil
	}
	return 0, unknownNotation(name)
}

func unknownNotation(name string) error {
	return fault.Hint(fault.Unknown("notation", "unknown notation %s", fault.Quote(name)), "choose standard, loose or strict")
}

// A Place is where in a reply an answer stands.
type Place string

// The places.
const (
	InTag     Place = "tag"      // <answer>…</answer>
	InBox     Place = "box"      // \boxed{…}
	InOpenTag Place = "open-tag" // an <answer> that is never closed
	InLine    Place = "line"     // the last line with a calculation, less its words
)

// Validate returns the error that c's methods would give for its options, if any.
func (c *Checker) Validate() error {
	if c.Notation > Strict {
		return unknownNotation(strconv.Itoa(int(c.Notation)))
	}
	for _, place := range c.Fallback {
		if place != InOpenTag && place != InLine {
			return fault.Hint(fault.Unknown("fallback", "unknown fallback %s", fault.Quote(string(place))), "choose open-tag, line or both")
		}
	}
	if c.Abstain != "" && c.From != "" {
		return fault.Conflict("from", "%s does not go with %s", message.Option("from"), message.Option("abstain"))
	}
	if c.Abstain != "" && notation.Bare(c.Abstain) == "" {
		return fault.Hint(fault.Invalid("abstain", "%s cannot be the answer that abstains", fault.Quote(c.Abstain)), "give some words, such as 'no solution'")
	}
	return nil
}
