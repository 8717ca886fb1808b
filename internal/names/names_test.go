package names

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestKey(t *testing.T) {
	for _, same := range [][2]string{
		{"O’Neil", "O'Neil"}, {"Mary\u2011Ann “Mo”", `Mary-Ann "Mo"`},
		{" Ann\u00a0", "ANN"}, {"Zo\u00eb", "ZOE\u0308"}, {"Ed\u00a0 Lee", "Ed Ｌｅｅ"}, {"Weiß", "WEISS"}, {"ΟΔΟΣ", "οδος"}, {"한", "\u1112\u1161\u11ab"},
	} {
		if Key(same[0]) != Key(same[1]) {
			t.Errorf("%q do not match", same)
		}
	}
	for _, other := range [][2]string{{"Zoë", "Zoe"}, {"Ann Marie", "AnnMarie"}} {
		if Key(other[0]) == Key(other[1]) {
			t.Errorf("%q match", other)
		}
	}
}

func TestPlainKeyAgreesWithFolding(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(1, 2)), []rune("@AZ[`az{  \t\x7fé")
	for range 5000 {
		name := strings.Repeat("Xy", random.IntN(2)*random.IntN(40))
		for range random.IntN(5) {
			name += string(letters[random.IntN(len(letters))])
		}
		if got, want := Key(name), foldedKey(name); got != want {
			t.Fatalf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestList(t *testing.T) {
	for want, list := range map[string][]string{
		"nobody":                           nil,
		"A":                                {"A"},
		`"Lee, Ann" and "two\nlines"`:      {"Lee, Ann", "two\nlines"},
		"A, B, C, D, E, F, G and H":        strings.Split("ABCDEFGH", ""),
		"A, B, C, D, E, F, G and 2 others": strings.Split("ABCDEFGHI", ""),
	} {
		if got := List(list).String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestKeyIgnoresInvisibleMarks(t *testing.T) {
	if got := Key("\u202a\u200bAnn\u202c"); got != Key("ann") {
		t.Errorf("got %q", got)
	}
}
