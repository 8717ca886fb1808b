package moves

import (
	"strings"
	"testing"

	"github.com/reckon/reckon/internal/game/expr"
)

var anyValues = expr.Rules{Domain: expr.Rational, Ops: expr.AllOps, With: expr.AllExtras, InOrder: true}

func TestDamagedPositionsAreRefused(t *testing.T) {
	for _, text := range []string{
		"", "3,", ",3", "3 8", "r", "rr3", "+3", "03", "2/4", "1/0", "1e3", ".4", "r4.", "r.x~", "r.44~", "r4_1", "2,4_1", "2,r4_0", "2,r4_",
		"2,r4_300", "9007199254740992", "-9223372036854775808", strings.Repeat("1,", maxNumbers) + "1",
	} {
		if p, err := Parse(text, anyValues); err == nil {
			t.Errorf("%q is read as %v", text, p)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"3,r8/3,-8", "r.4~,r4.40,r.04", "2,r4_1,4", "1,2,r3_1,r4_3"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Parse(text, anyValues)
		if err != nil {
			return
		} else if p.String() != text {
			t.Fatalf("%q is written as %v", text, p)
		} else if len(p) > 4 {
			return
		}
		p.Tries(anyValues, func(m Move) {
			if !m.Legal {
				return
			}
			if _, err := Parse(m.After().String(), anyValues); err != nil {
				t.Errorf("%s from %v: %v", m.Step(), p, err)
			}
		})
	})
}
