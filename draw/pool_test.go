package draw

import (
	"errors"
	"fmt"
	"strconv"
	"testing"

	"github.com/reckon/reckon"
	"github.com/reckon/reckon/internal/naive"
)

// withEveryRule returns n people who have further groups, lists of the only
// receivers and two values of Within.
func withEveryRule(seed, n int) []Person {
	people, random := singles(n), seeded(seed)
	for i := range people {
		people[i].Group, people[i].Groups = strconv.Itoa(random.IntN(4*n)), []string{strconv.Itoa(random.IntN(4 * n))}
		people[i].Within = strconv.Itoa(i % 2 * (seed % 2))
		if random.IntN(4) == 0 {
			for range n {
				people[i].Only = append(people[i].Only, strconv.Itoa(random.IntN(n)))
			}
		}
	}
	return people
}

func TestFurtherRulesAgreeWithEnumeration(t *testing.T) {
	tested := 0
	for seed := range 300 {
		options := []Options{{}, {NoMutual: true}, {Each: 2}}[seed%3]
		people := withEveryRule(seed, 8-options.Each)
		p, rules, want := mustNew(t, people, options), plainRules(people, options), int64(0)
		for range naive.Draws(rules) {
			want++
		}
		if count, err := p.Count(t.Context()); options.Each == 0 && (err != nil || count.Int64() != want) {
			t.Fatalf("seed %d: count %v, %v; want %d", seed, count, err, want)
		}
		_, err := p.Draw(t.Context(), nil)
		if why, ok := errors.AsType[*ImpossibleError](err); ok && want == 0 {
			checkProof(t, rules, why)
		} else if err != nil || want == 0 {
			t.Fatalf("seed %d: %v, with %d draws", seed, err, want)
		}
		if want < 4 || want > 60 || tested == 8 {
			continue
		}
		tested++
		random := seeded(seed)
		checkUniform(t, rules, func() []int {
			result, err := p.Draw(t.Context(), random)
			if err != nil || !result.Uniform {
				t.Fatal(seed, result, err)
			}
			return validReceivers(t, rules, result)
		})
	}
	if tested < 8 {
		t.Errorf("only %d cases were tested for uniformity", tested)
	}
}

func TestBothWaysIsEachExclusionWrittenTwice(t *testing.T) {
	for seed := range 100 {
		const n = 7
		once, twice, random := singles(n), singles(n), seeded(seed)
		for range n {
			a, b := random.IntN(n), random.IntN(n)
			once[a].Exclude = append(once[a].Exclude, once[b].Name)
			twice[a].Exclude = append(twice[a].Exclude, once[b].Name)
			twice[b].Exclude = append(twice[b].Exclude, once[a].Name)
		}
		avoid := []Pair{{once[0].Name, once[1].Name}} // it binds one way in both
		got, gotErr := mustNew(t, once, Options{BothWays: true, Avoid: avoid}).Count(t.Context())
		want, wantErr := mustNew(t, twice, Options{Avoid: avoid}).Count(t.Context())
		if gotErr != nil || wantErr != nil || got.Cmp(want) != 0 {
			t.Fatalf("seed %d: got %v, %v; want %v, %v", seed, got, gotErr, want, wantErr)
		}
	}
}

func TestEachValueOfWithinHasItsOwnLoop(t *testing.T) {
	people := singles(45)
	for i := range people {
		people[i].Within = strconv.Itoa(i % 9)
	}
	count, err := mustNew(t, people, Options{SingleLoop: true}).Count(t.Context())
	if got := fmt.Sprint(count, err); got != "2641807540224 <nil>" { // (4!)^9
		t.Error(got)
	}
}

func TestUnknownNamesComeAllAtOnce(t *testing.T) {
	people := named("Ann::Zed,Bo Bo::Yan,Zed")
	people[0].Only = []string{"Xi"}
	_, err := New(people, nil)
	input, _ := errors.AsType[*reckon.InputError](err)
	if input == nil || input.Reason != `"Ann" excludes "Zed", who is not on the list; also unknown: "Xi", "Yan"` {
		t.Errorf("got %#v", err)
	}
}

func TestImpliedBansAreBounded(t *testing.T) {
	people := singles(4000)
	for i := range people {
		people[i].Only = []string{"0"}
	}
	if _, err := New(people, nil); err == nil {
		t.Error("no error")
	}
}
