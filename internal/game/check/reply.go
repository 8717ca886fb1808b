package check

import (
	"slices"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game/notation"
	"github.com/reckon/reckon/internal/game/reason"
)

// judgeReply finds the answer in a text and judges it, or sets r.abstained. Which part of the text is judged never
// depends on whether a calculation is right, so a reply gains nothing by listing guesses.
func (r *referee) judgeReply(c *Checker, text string) {
	switch {
	case c.After != "":
		var found bool
		if _, text, found = notation.CutLast(text, c.After); !found {
			r.rule(Unreadable, "", reason.NoMarker(fault.Quote(c.After)))
			return
		}
	case !c.Whole:
		text = notation.OwnWords(text)
	}
	switch {
	case len(text) > notation.MaxBytes:
		r.rule(Unreadable, "", reason.TooLong())
	case !c.TakesReply():
		r.judgeAnswer(c, text)
	case r.judgeEnclosed(c, text), r.judgeFallback(c, text):
	case slices.Contains(c.Fallback, InLine):
		r.rule(Unreadable, "", reason.NoTagOrLine())
	default:
		r.rule(Unreadable, "", reason.NoTag())
	}
}

// judgeEnclosed judges the last tag or box of a reply, and reports whether there is one. An empty tag is skipped. So
// is one that only restates the target, as in <answer>3*8</answer> so \boxed{24}, unless there is nothing better.
func (r *referee) judgeEnclosed(c *Checker, reply string) bool {
	var skipped string
	var skippedIn Place
	skippedTarget := false
	budget := 4 * len(reply) // boxes within boxes would otherwise take quadratic time
	for answer, inBox := range notation.Enclosed(reply) {
		if r.ruling.FoundIn = InTag; inBox {
			r.ruling.FoundIn = InBox
		}
		r.judgeAnswer(c, answer)
		if r.abstained || !r.restated && (r.ruling.Verdict != Unreadable || notation.Bare(answer) != "") {
			return true
		}
		if skippedIn == "" || r.restated && !skippedTarget {
			skipped, skippedIn, skippedTarget = answer, r.ruling.FoundIn, r.restated
		}
		if budget -= len(answer); budget < 0 {
			break
		}
	}
	if r.ruling.FoundIn = skippedIn; skippedIn != "" {
		r.judgeAnswer(c, skipped)
	}
	return skippedIn != ""
}

// judgeFallback judges the answer in the first of c's fallbacks that has one, and reports whether any has.
func (r *referee) judgeFallback(c *Checker, reply string) (found bool) {
	for _, place := range c.Fallback {
		var answer string
		if place == InOpenTag {
			answer, found = notation.OpenTag(reply)
		} else {
			answer, found = notation.LastLine(reply, r.rules.With, c.abstains)
			answer = r.withoutDash(answer)
		}
		if found {
			r.ruling.FoundIn = place
			r.judgeAnswer(c, answer)
			break
		}
	}
	return found
}

// judgeAnswer judges what follows the last "Answer:" in text, or else all of it. If that only restates the target,
// the lines above are the answer.
func (r *referee) judgeAnswer(c *Checker, text string) {
	for {
		above, answer := notation.CutAnswer(text)
		if r.abstained = c.abstains(answer); r.abstained {
			return
		}
		if r.judgeText(answer); !r.restated || strings.TrimSpace(above) == "" {
			return
		}
		text = above
	}
}

func (c *Checker) abstains(answer string) bool {
	return c.Abstain != "" && strings.EqualFold(notation.Bare(answer), notation.Bare(c.Abstain))
}
