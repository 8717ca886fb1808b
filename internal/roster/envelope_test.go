package roster

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reckon/reckon/draw"
)

func TestEnvelopesShowOnlyWhatIsAskedFor(t *testing.T) {
	const text = "name,household,salary,心愿,size,\nAnn,Lee,900,\"tea\r\nmaps\",M,x\n"
	for options, want := range map[string]string{
		"":                         `["心愿: tea\nmaps"]`,
		"show=心愿 show=size show=6": `["心愿: tea\nmaps" "size: M" "x"]`,
		"ignore=心愿 show=household": `["household: Lee"]`,
	} {
		r, err := read(text, optionsOf(options))
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintf("%q", r.Details(r.People[0])); got != want || r.ForDraw()[0].Group != "Lee" {
			t.Errorf("%s: got %s in the group %q", options, got, r.ForDraw()[0].Group)
		}
	}
}

// The size is the same whoever drew whom, so even the one envelope of a mend gives nothing away.
func TestEveryLetterFitsOneSize(t *testing.T) {
	r, _ := Of([]Person{{Name: "A"}, {Name: "Cornelia Featherstonehaugh"}, {Name: "李雷", Wish: strings.Repeat("tea\n", 300)}}, Options{})
	sizes := map[int]bool{}
	for _, giver := range r.People {
		for _, receiver := range r.People {
			envelopes := r.Envelopes([]draw.Pair{{Giver: giver.Name, Receiver: receiver.Name}})
			size, err := r.LetterSize(envelopes)
			if sizes[size] = true; err != nil || len(envelopes[0].Letter()) > size || len(sizes) > 1 {
				t.Errorf("%s draws %s: %v, %v", giver.Name, receiver.Name, sizes, err)
			}
		}
	}
	r.People[0].Wish = strings.Repeat("x", maxLetter)
	if _, err := r.LetterSize(r.Envelopes([]draw.Pair{{Giver: "A", Receiver: "李雷"}})); err == nil {
		t.Error("a letter past the limit is accepted")
	}
}
