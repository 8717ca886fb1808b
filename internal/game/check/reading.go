package check

import (
	"strings"

	"github.com/reckon/reckon/internal/game/notation"
	"github.com/reckon/reckon/internal/game/reason"
)

// judgeText judges an answer, and leaves the referee holding what it read.
//
// An answer that is correct as it stands is never read another way: the dashes of
// "- 2 + 5 = 3" may be a bullet or a minus, and a comma may part steps or thousands.
func (r *referee) judgeText(text string) {
	r.judgeEquations(text)
	asWritten := r.ruling.Verdict
	if asWritten == Correct {
		return
	}
	plain, changed := notation.Strip(text)
	if changed {
		if notation.BelowLabel(plain) && !notation.BelowLabel(text) {
			plain = r.withoutDash(plain)
		}
		if r.judgeEquations(plain); r.ruling.Verdict != Unreadable || asWritten == Unreadable {
			text = plain
		} else {
			r.judgeEquations(text)
		}
	}
	if r.ruling.Verdict == Correct || !strings.Contains(plain, ",") {
		return
	}
	if joined, changed := notation.JoinThousands(plain); changed {
		if r.judgeEquations(joined); r.ruling.Verdict != Correct {
			r.judgeEquations(text)
		}
	}
}

// withoutDash takes a leading dash for punctuation if the stated result shows that
// the writer did. The target plays no part, so no answer gets two tries.
func (r *referee) withoutDash(text string) string {
	rest, dashed := notation.CutDash(text)
	if !dashed || r.Parse(rest, r.syntax).Found() || r.Arrange().Found() || r.HasLong {
		return text
	}
	if first := r.Steps[0]; len(first.Claims) > 0 && r.work(first.Root, false).is(first.Claims[0]) {
		return rest
	}
	return text
}

// judgeEquations reads each = as "is equal to" and, if the answer is not correct
// so, as the key of a calculator: 7 − 5 = 2 × 9 = 18.
func (r *referee) judgeEquations(text string) {
	if problem := r.Parse(text, r.syntax); problem.Found() {
		r.rule(Unreadable, "", problem)
		return
	}
	if r.judge(false); r.ruling.Verdict == Correct || !r.MayChain(r.notation == Loose) {
		return
	}
	r.Parse(text, r.syntax) // judging regroups fractions
	changed, isChain := r.Unchain(func(a, b int) bool { return r.work(a, false).equals(r.work(b, false)) })
	if changed {
		r.judge(false)
		j := &r.ruling
		isChain = isChain || j.Verdict != Unreadable && (j.Verdict != WrongTiles || j.Reason.Code == reason.LeftOverCode)
	}
	if !isChain || r.notation != Loose {
		r.Parse(text, r.syntax)
		r.judge(isChain)
	}
}

// isTile reports whether a lone number can be written with the tiles.
func (r *referee) isTile(number string) bool {
	if r.Parse(number, r.syntax).Found() || r.Arrange().Found() {
		return false
	}
	why := r.useTiles()
	return !why.Found() || why.Code == reason.LeftOverCode
}
