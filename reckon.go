// Package reckon holds the little that its four packages share: one error
// type, progress reports and seeds. The work is done in those packages:
//
//   - [github.com/reckon/reckon/numbers] solves, checks and deals the
//     numbers game: Countdown, 24, Krypto.
//   - [github.com/reckon/reckon/derange] counts, lists, ranks and draws
//     derangements.
//   - [github.com/reckon/reckon/combin] does the same for permutations
//     and combinations.
//   - [github.com/reckon/reckon/draw] makes fair draws, such as Secret
//     Santa.
//
// Long calls take a context, stop soon after it ends, and use up to
// GOMAXPROCS cores. The number of cores never changes a result.
package reckon

import (
	"context"
	"crypto/sha256"
	"math/rand/v2"

	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/progress"
)

// An InputError reports input that is invalid or past a stated limit.
type InputError struct {
	Field  string // the input at fault, such as "tiles"; empty if no single one is
	Reason string // one line that names the cause and the value
	Hint   string // the likely fix, or empty
	Limit  bool   // the input is well formed but too large
	// Code is the kind of fault, for programs: "missing", "unknown", "conflict",
	// "ambiguous", "malformed", "invalid" or "limit". The wording of Reason may
	// change; Code and Field do not.
	Code string

	//lint:ignore U1000 Package message reaches it through a promoted method.
	messages
}

// messages holds Reason and Hint in the form that reckon's own fronts translate.
type messages = message.Carrier

func (e *InputError) Error() string { return e.Reason }

// WithProgress returns a context that makes long calls report how far they
// are: done out of total, in units of the call's own choosing. Reports may
// come from any goroutine, but one at a time.
func WithProgress(ctx context.Context, report func(done, total int64)) context.Context {
	return progress.With(ctx, report)
}

// Seed returns the random source of the command's --seed flag: ChaCha8, keyed
// with the SHA-256 of text. It gives the same stream on every platform.
func Seed(text string) rand.Source {
	return rand.NewChaCha8(sha256.Sum256([]byte(text)))
}
