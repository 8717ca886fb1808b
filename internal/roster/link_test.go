package roster

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reckon/reckon/draw"
)

// Links like this one are in people's mail. It must open in every release.
const storedLink = "#envelope?v=1&d=njd5uTnLWAmjc-Rl2p5aSubewqiEm7pn8KfVvTJwxwqHOC3K65Q3WKUoISc_ZidYOetpANDC2wj8iSyF7XcQ1NOrrdKpdS9NJnQcXYgUlvCqF1vjTZQ9kyf4vsIFwzAr"

func TestVersion1OfALink(t *testing.T) {
	e, ok := openLink("https://example.org/" + storedLink)
	if got := fmt.Sprint(e, ok); got != "{Ida [{Jon [wish: tea]}]} true" {
		t.Errorf("it opens as %s", got)
	}
	if got := seal(marshal(e), [keyBytes]byte{0x9e, 0x37, 0x79, 0xb9}, 70); got != storedLink {
		t.Errorf("it is written as %s", got)
	}
	for _, damaged := range []string{"", storedLink[:60], strings.Replace(storedLink, "v=1", "v=2", 1)} {
		if _, ok := openLink(damaged); ok {
			t.Errorf("%q opens", damaged)
		}
	}
}

func TestLinksAreEquallyLongAndComeBack(t *testing.T) {
	r, err := read("name,wish\nA,\n李雷 <&>,"+strings.Repeat("tea ", 90)+"\n=Cornelia Featherstonehaugh,map\n", Options{})
	if err != nil {
		t.Fatal(err)
	}
	var pairs []draw.Pair
	for i, p := range r.People {
		pairs = append(pairs, draw.Pair{Giver: p.Name, Receiver: r.People[(i+1)%3].Name}, draw.Pair{Giver: p.Name, Receiver: r.People[(i+2)%3].Name})
	}
	all, err := r.Links("https://example.org/#draw", "seed", r.Envelopes(pairs))
	if err != nil {
		t.Fatal(err)
	}
	links := slices.Collect(all)
	for _, link := range links {
		if len(link.Link) != len(links[0].Link) || !strings.HasPrefix(link.Link, "https://example.org/#envelope?v=1&d=") {
			t.Errorf("%s is unlike %s", link.Link, links[0].Link)
		}
	}
	var out strings.Builder
	if err := r.WriteLinks(&out, links); err != nil {
		t.Fatal(err)
	}
	if got, err := readPairs(out.String(), "gbk"); err != nil || !got.FromLinks || !slices.Equal(got.Pairs, pairs) {
		t.Errorf("got %v, %v", got, err)
	}
}
