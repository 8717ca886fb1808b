package web

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/reckon/reckon/internal/roster"
)

func driveDerange(b tab) {
	b.open("#derange?n=4")
	b.sees("#derange-count", "4 balls have 9 derangements")
	b.paste("#derange-n", "7")
	b.counts(".ball", 7)
	balls, jars := b.texts(".ball"), b.texts(".jars .label")
	for i := range jars {
		if balls[i] == jars[i] || !slices.Contains(balls, jars[i]) {
			b.Errorf("the balls %v in the jars %v are no derangement", balls, jars)
		}
	}
	b.paste("#derange-n", "20")
	b.until(`getSelection().selectAllChildren(document.querySelector(".count") ?? document.head) ?? getSelection()`, "895,014,631,192,902,121")

	b.paste("#derange-n", "1,000")
	b.sees("#derange-count", "86001 derangements, a number of 2,568 digits")
	b.sees("#derange-note", "The first 60 of 1,000 jars")
	b.click("#derange-copy")
	b.holds(`/^\d{2563}86001$/.test(window.copied)`)
	if saved, _ := b.download(func() { b.click("#derange-download") }); saved != b.value("copied")+"\n" {
		b.Errorf("the download is %.80q", saved)
	}
	for _, n := range []string{"1e18", "10^18"} {
		b.paste("#derange-n", n)
		b.sees("#derange-count", n+" balls have ≈ 2.0590 × 10")
		b.sees("#derange-note", "too many balls")
	}
	b.paste("#derange-n", "-3")
	b.seesError("derange-n", "0 or more")

	b.stop(true)
	b.click("#derange-examples button")
	b.sees("#derange-count", "did not answer")
	b.stop(false)
	b.click("#derange-examples button")
	b.sees("#derange-count", "4 balls have 9")
}

// The exclusion leaves one draw: Zoë, the markup, constructor.
const threePeople = "Name\tExclude\tWish\nZoë\tconstructor\t\n" + markup + "\t\t<i>tea</i>\nconstructor\t\t"

func (b tab) draws(list string) {
	b.Helper()
	b.paste("#draw-people", list)
	b.click("#draw-go")
}

// seesNoSecret looks in the whole document, not only in what is on show.
func (b tab) seesNoSecret() {
	b.Helper()
	b.holds(`!document.querySelector(".envelope.open, .pairs")`)
}

func driveSecrets(b tab) {
	b.open("#draw")
	b.draws(threePeople)
	b.sees("#draw-envelope", "Envelope 1 of 3, only for Zoë")
	b.seesNoSecret()

	// A second click or key does not undo the first.
	twice := func(selector string) {
		x, y := b.middle(selector)
		run(b, chromedp.MouseClickXY(x, y))
		run(b, chromedp.MouseClickXY(x, y))
	}
	b.sees(".people caption", "3 people")
	twice("#draw .reveal")
	b.sees("#draw-envelope", "Zoë, you drew "+markup+" Wish: <i>tea</i>")
	b.counts("#draw img, #draw i", 0)
	b.do("getSelection().empty()")
	b.press(kb.Tab + kb.Enter + kb.Enter)
	b.sees("#draw-envelope", "only for "+markup)
	b.seesNoSecret()

	// The last envelope is not the end while another is unopened.
	b.click("#draw-givers :nth-child(3)", "#draw .reveal")
	b.sees("#draw-envelope", "constructor, you drew Zoë")
	twice("#draw .hide")
	b.sees("#draw-envelope", "only for "+markup)
	b.counts("#draw-givers .done", 2)

	b.confirm("#draw-show", false)
	b.seesNoSecret()
	b.confirm("#draw-show", true)
	b.sees("#draw-pairs td", "constructor | Zoë")
	b.click("#draw .reveal")
	b.counts(".pairs", 0)
	b.click(`nav [href="#solve"]`)
	b.sees("#solve-best", "952")
	b.do("history.back()")
	b.sees("#draw-envelope", "only for "+markup)
	b.seesNoSecret()

	b.confirm("#draw .reveal", false)
	b.seesNoSecret()
	b.confirm("#draw .reveal", true)
	b.click("#draw .hide")
	b.sees("#draw-envelope", "That was everyone")
	b.confirm("#draw-download", false)
	b.holds(`location.hash === "#draw"`)
}

func driveDrawIsKept(b tab) {
	b.open("#draw")
	b.draws(threePeople)
	b.click("#draw .reveal")
	b.reload()
	b.sees("#draw-outcome", "Drawn among 3 people")
	b.counts("#draw-givers .done", 1)
	b.seesNoSecret()
	b.confirm("#draw-go", false)
	b.counts("#draw-givers .done", 1)

	// A list that is refused leaves the draw, but not as its own.
	b.draws("Ann\nann")
	b.seesError("draw-people", "twice")
	b.sees("#draw-outcome", "The earlier draw, among 3 people")

	csv, saved := b.download(func() { b.confirm("#draw-download", true) })
	if !strings.HasPrefix(csv, "\ufeffgiver,receiver,") || !strings.Contains(csv, "\nZoë,"+markup+",") {
		b.Fatalf("the download is %q", csv)
	}
	b.confirm("#draw-discard", true)
	b.holds("localStorage.length === 0")
	b.counts("#draw-drawn", 0)

	// Next year that file rules the only draw out, also when another is added after it.
	other := filepath.Join(b.TempDir(), "other.csv")
	if err := os.WriteFile(other, []byte("giver,receiver\nZoë,constructor\n"), 0o666); err != nil {
		b.Fatal(err)
	}
	b.click("#draw summary")
	for i, file := range []string{saved, other} {
		run(b, chromedp.SetUploadFiles(chromedp.CSS("#draw-avoid"), []string{file}))
		b.counts("#draw-earlier li", i+1)
	}
	b.draws(threePeople)
	b.sees("#draw-outcome", "Dropping the earlier draw #1 would make it possible")
}

func (b tab) picks(column int, role string) {
	b.Helper()
	b.holds(fmt.Sprintf(`(list => list && (list.value = %q) && list.dispatchEvent(new Event("change")))(document.querySelector("#draw-column-%d"))`, role, column))
}

func driveList(b tab) {
	b.open("#draw")
	b.paste("#draw-people", "Winter gifts\nName,Flat,Not\nAnn,1,Cy\nBo,1,\nCy,2,\nDi,2,\nEd,3,\nFay,3,")
	b.sees(".people caption", "6 people")
	b.sees("#draw-read .notes", "Line 1 is skipped")
	for column, role := range []string{"group", "exclude"} {
		b.picks(column+2, role)
		b.counts(".people th", column+2)
	}
	b.sees(".people tr", "Name Household Must not draw | Ann 1 Cy")
	b.click("#draw-go")
	b.sees("#draw-outcome", "Drawn among 6 people")

	// After a drop-out, and again after a late joiner, exactly those whose receiver is new are named.
	pairs := func() []string {
		b.confirm("#draw-show", true)
		return b.texts(".pairs tbody tr")
	}
	before := pairs()
	b.click(`[aria-label="Leave Cy out"]`)
	b.sees(".people caption", "5 people")
	b.click("#draw-mend")
	b.sees("#draw-outcome", "Mended, among 5 people")
	b.sees("#draw-told", "must be told")
	told := b.texts("#draw-told")[0]
	for _, pair := range pairs() {
		if giver, _, _ := strings.Cut(pair, " "); strings.Contains(told, giver) == slices.Contains(before, pair) {
			b.Errorf("%s, after %v: %s", pair, before, told)
		}
	}
	b.paste("#draw-people", strings.Replace(b.value(`document.querySelector("#draw-people").value`), "Winter", "Spring", 1)+"\nGus,4,")
	b.click("#draw-mend")
	b.sees("#draw-told", "Gus")
	b.sees("#draw-outcome", "Mended, among 6 people")
	b.click("#draw .reveal")
	b.counts("#draw-told", 0)
}

func driveLinks(b tab) {
	b.open("#draw")
	b.draws(threePeople)
	b.click(`[value="links"]`, "#draw-links button")
	b.counts("#draw-links .done", 1)
	_, link, _ := strings.Cut(b.value("copied"), prefix+"/")

	// The page writes links itself, and the command must read them.
	source, _ := roster.FromText(strings.NewReader("giver,link\nZoë,https://example.org/"+link), "")
	stored, err := roster.ReadPairs(source)
	if err != nil || len(stored.Pairs) != 1 || stored.Pairs[0].Giver != "Zoë" || stored.Pairs[0].Receiver != markup {
		b.Errorf("%s reads as %v, %v", link, stored.Pairs, err)
	}

	// A new wish makes a new link.
	b.reload()
	b.paste("#draw-people", strings.Replace(threePeople, "tea", "no tea", 1))
	b.click("#draw-mend")
	b.sees("#draw-told", "These must be told: Zoë.")
	b.click("#draw-links button")
	b.counts("#draw-links .done", 1)
	_, renewed, _ := strings.Cut(b.value("copied"), prefix+"/")
	b.click("#draw-links li:last-child button")
	b.counts("#draw-links .done", 2)
	if _, other, _ := strings.Cut(b.value("copied"), prefix+"/"); len(other) != len(renewed) {
		b.Errorf("the links %s and %s differ in length", renewed, other)
	}

	// A column that is ignored is in no envelope.
	b.picks(3, "ignore")
	b.click("#draw-mend")
	b.counts("#draw-links .done", 1)
	b.click(`[value="round"]`, "#draw .reveal")
	b.until(shown("#draw .envelope")+` + "."`, "Zoë, you drew "+markup+".")
	b.confirm("#draw-discard", true)
	b.goTo(renewed)
	b.click("#envelope .reveal")
	b.sees("#envelope", "<i>no tea</i>")

	b.goTo(link)
	b.sees("#envelope", "only for Zoë")
	b.seesNoSecret()
	b.click("#envelope .reveal")
	b.sees("#envelope", "Zoë, you drew "+markup+" Wish: <i>tea</i>")

	// This link is of version 1, and must always open.
	const pinned = "#envelope?v=1&d=njd5uTnLWAmjc-Rl2p5aSubewqiEm7pn8KfVvTJwxwqHOC3K65Q3WKUoISc_ZidYOetpANDC2wj8iSyF7XcQ1NOrrdKpdS9NJnQcXYgUlvCqF1vjTZQ9kyf4vsIFwzAr"
	b.goTo(pinned)
	b.seesNoSecret()
	b.click("#envelope .reveal")
	b.sees("#envelope", "Ida, you drew Jon wish: tea")
	b.goTo(pinned[:80])
	b.sees("#envelope", "cut short or damaged")
	b.goTo(strings.Replace(pinned, "v=1", "v=2", 1))
	b.sees("#envelope", "a newer version")
}

func driveImpossible(b tab) {
	b.open("#draw")
	b.draws("name,family\nAnn,Lee\n" + markup + ",Lee\nCy,")
	b.sees("#draw-outcome", "No draw is possible")
	b.sees(".cause li", "Ann | "+markup+" | Cy")
	b.counts("#draw img", 0)

	// The diagram names the people of the sentence.
	b.draws("name,exclude\nAnn,Ed\nBo,Ed\nCy,Ed\nDi,Ed\nEd,")
	b.sees("#draw-outcome h2", "Because nobody can draw Ed")
	b.sees(".cause li", "Ed | nobody")

	b.paste("#draw-people", "bo\ncy")
	b.click("#draw summary")
	b.write("#draw-each", "2"+kb.Enter)
	b.sees("#draw-outcome", "Because bo must draw 2")
	b.write("#draw-each", kb.Backspace+kb.Enter)
	b.sees("#draw-outcome", "Drawn among 2 people")
}
