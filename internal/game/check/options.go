package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game/notation"
	"github.com/reckon/reckon/internal/game/reason"
)

// A Checker says how to find and read answers. numbers.Checker describes its fields.
type Checker struct {
	Notation Notation
	Extract  bool
	After    string
	Fallback []Place
	Abstain  string
}

// TakesReply reports whether the text is a whole reply, in which the answer must be found.
func (c *Checker) TakesReply() bool { return c.Extract || c.After != "" || len(c.Fallback) > 0 }

// A Notation is a set of ways to write an answer.
type Notation uint8

// The notations.
const (
	Standard Notation = iota // an expression or steps; a lone equation is judged by its real value
	Loose                    // also running chains, 7 − 5 = 2 × 9 = 18, and steps that begin with their operator
	Strict                   // one expression, whose stated result must be true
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
	if c.Abstain != "" && notation.Bare(c.Abstain) == "" {
		return fault.Hint(fault.Invalid("abstain", "%s cannot be the answer that abstains", fault.Quote(c.Abstain)), "give some words, such as 'no solution'")
	}
	return nil
}

// find returns the answer within text, or why there is none.
func (c *Checker) find(text string, r *referee) (answer string, place Place, missing reason.Reason) {
	if c.After != "" {
		var found bool
		if _, text, found = notation.CutLast(text, c.After); !found {
			return "", "", reason.NoMarker(fault.Quote(c.After))
		}
	}
	if len(text) > notation.MaxBytes {
		return "", "", reason.TooLong()
	}
	if !c.TakesReply() {
		return text, "", missing
	}
	answer, inBox, found := notation.Enclosed(text, func(content string) bool {
		number, lone := notation.LoneNumber(content)
		return lone && !c.abstains(content) && (number == "" || !r.isTile(number))
	})
	switch {
	case inBox:
		return answer, InBox, missing
	case found:
		return answer, InTag, missing
	}
	for _, place := range c.Fallback {
		if place == InOpenTag {
			answer, found = notation.OpenTag(text)
		} else {
			answer, found = notation.LastLine(text, r.rules.With, c.abstains)
			answer = r.withoutDash(answer)
		}
		if found {
			return answer, place, missing
		}
	}
	if slices.Contains(c.Fallback, InLine) {
		return "", "", reason.NoTagOrLine()
	}
	return "", "", reason.NoTag()
}
