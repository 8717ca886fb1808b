package check

import (
	"strings"

	"github.com/reckon/reckon/internal/game/notation"
	"github.com/reckon/reckon/internal/game/reason"
)

// judgeText judges an answer, and leaves the referee holding what it read.
//
// It reads the text as written, then without markup, then without any commas between thousands. It stops at a reading
// that is correct, because the dash of "- 2 + 5 = 3" may be a bullet or a minus sign, and a comma may separate steps or
// thousands.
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

// withoutDash drops a leading dash if the stated result shows that the writer meant it as punctuation. The target plays
// no part in this choice, so no answer gets two tries.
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

// judgeEquations reads each = as "is equal to". If the answer is not correct so, the loose notation also reads it as
// the key of a calculator: 7 − 5 = 2 × 9 = 18.
func (r *referee) judgeEquations(text string) {
	r.restated = false
	if problem := r.Parse(text, r.syntax); problem.Found() {
		r.rule(Unreadable, "", problem)
		return
	}
	if r.judge(); r.ruling.Verdict == Correct || r.notation != Loose || r.HasLong {
		return
	}
	r.Parse(text, r.syntax) // judging has changed the nodes
	changed, sure := r.Unchain(func(a, b int) bool { return r.work(a, false).equals(r.work(b, false)) })
	r.judge()
	// If the chain was only a guess, and its numbers are not at hand, the first reading explains the slip better.
	fits := r.ruling.Verdict != Unreadable && (r.ruling.Verdict != WrongTiles || r.ruling.Reason.Code == reason.LeftOverCode)
	if changed && !sure && !fits {
		r.Parse(text, r.syntax)
		r.judge()
	}
}
