package web

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chromedp/chromedp/kb"
)

func driveSecrets(b tab) {
	b.draws(threePeople)
	b.sees("#draw-envelope", b.words("Envelope %d of %d, only for", 1, 3)+" Zoë")
	b.seesNoSecret()

	// A second click or key does not undo the first.
	b.doubleTaps("#draw .reveal")
	b.sees("#draw-envelope", b.words("%s, you drew", "Zoë")+" "+markup+" "+b.words("Wish: %s", "<i>tea</i>"))
	b.counts("#draw img, #draw i", 0)
	b.do("getSelection().empty()")
	b.press(kb.Tab + kb.Enter + kb.Enter)
	b.sees("#draw-envelope .name", markup)
	b.seesNoSecret()

	// The last envelope is not the end while another is unopened.
	b.taps("#draw-givers :nth-child(3)", "#draw .reveal")
	b.sees("#draw-envelope", b.words("%s, you drew", "constructor")+" Zoë")
	b.doubleTaps("#draw .hide")
	b.sees("#draw-envelope .name", markup)
	b.counts("#draw-givers .done", 2)

	b.agrees("#draw-show", false)
	b.seesNoSecret()
	b.agrees("#draw-show", true)
	b.sees("#draw-pairs td", "constructor | Zoë")
	b.taps("#draw .reveal")
	b.counts(".pairs", 0)
	b.goTo("#envelope")
	b.do("history.back()")
	b.sees("#draw-envelope .name", markup)
	b.seesNoSecret()

	b.agrees("#draw .reveal", false)
	b.seesNoSecret()
	b.agrees("#draw .reveal", true)
	b.taps("#draw .hide")
	b.says("#draw-envelope", "That was everyone")
	b.agrees("#draw-download", false)
	b.holds(`location.hash === "#draw"`)
}

// link copies the link of the giver at a place, from 1, and returns it from its # on.
func (b tab) link(place int) string {
	b.Helper()
	b.do(`window.copied = ""`)
	b.taps(fmt.Sprintf("#draw-links li:nth-child(%d) button:enabled", place))
	b.until("copied", b.server.URL+prefix+"/#envelope?v=1&d=")
	return strings.TrimPrefix(b.value("copied"), b.server.URL+prefix+"/")
}

// opens returns what the envelope of a link says, and goes back to the Draw view.
func (b tab) opens(link string) string {
	b.Helper()
	b.goTo(link)
	b.seesNoSecret()
	b.taps("#envelope .reveal")
	contents := b.texts("#envelope .envelope.open")[0]
	b.goTo("#draw")
	return contents
}

func driveLinks(b tab) {
	b.draws(threePeople)
	b.taps(`[value="links"]`)
	first, last := b.link(1), b.link(3)
	if want := b.words("%s, you drew", "Zoë") + " " + markup + " " + b.words("Wish: %s", "<i>tea</i>"); b.opens(first) != want {
		b.Errorf("%s says %q, want %q", first, b.opens(first), want)
	}
	if len(first) != len(last) {
		b.Errorf("the links %s and %s differ in length", first, last)
	}
	// This link is of version 1, and must always open.
	const pinned = "#envelope?v=1&d=njd5uTnLWAmjc-Rl2p5aSubewqiEm7pn8KfVvTJwxwqHOC3K65Q3WKUoISc_ZidYOetpANDC2wj8iSyF7XcQ1NOrrdKpdS9NJnQcXYgUlvCqF1vjTZQ9kyf4vsIFwzAr"
	if contents := b.opens(pinned); contents != b.words("%s, you drew", "Ida")+" Jon "+b.words("Wish: %s", "tea") {
		b.Errorf("the link of version 1 says %q", contents)
	}
	b.goTo(first[:80])
	b.says("#envelope", "This link is cut short or damaged. Ask for it again.")
	b.goTo(strings.Replace(first, "v=1", "v=2", 1))
	b.says("#envelope", "This envelope was made by a newer version of the page. Reload while online, and open the link again.")
	b.goTo("#draw")

	// On a phone, no box hides a part of the list, and those sent are counted.
	b.imports("Ann\nBo\nCy\nDi\nEd\nFay\nGus\nHal\nIda\nJon\nKit\nLou")
	b.agrees("#draw-go", true)
	b.taps(`[value="links"]`)
	b.link(12)
	b.says("#draw-sent", "%d of %d sent", 1, 12)
	b.counts("#draw-links li", 12)
	b.holds(`[...document.querySelectorAll("#draw-stage :is(div, ul)")].every(e => getComputedStyle(e).overflowY === "visible")`)
}

func driveMending(b tab) {
	b.draws(threePeople)
	b.taps(`[value="links"]`)
	for place := range 3 {
		b.link(place + 1)
	}

	// After a new wish nothing points to its giver, until the organiser asks. Nor does it after a reload.
	b.taps(row(2, ".person"))
	b.paste("#person-wish", "no tea")
	b.taps("#person-done", "#draw-mend")
	asksFirst := func() {
		b.Helper()
		b.says("#draw-asking", "Some envelopes have changed")
		b.holds(`!/Zoë|onerror|constructor/.test(document.querySelector("#draw-stage").textContent)`)
	}
	asksFirst()
	b.reload()
	asksFirst()
	b.taps("#draw-tell-changed")
	b.says("#draw-told", "These must be told: %s.", "Zoë")
	b.says("#draw-sent", "%d of %d sent", 2, 3)
	first := b.link(1)
	if contents := b.opens(first); !strings.HasSuffix(contents, "no tea") {
		b.Errorf("the new link says %q", contents)
	}

	// The other answer treats everybody alike, and even Zoë's link, which says what it said, is another.
	b.taps(row(3, ".person"))
	b.paste("#person-name", "Cy")
	b.taps("#person-done", "#draw-mend", "#draw-tell-all")
	b.says("#draw-sent", "%d of %d sent", 0, 3)
	b.counts("#draw-told", 0)
	if b.link(1) == first {
		b.Error("an unchanged link shows that the envelope has not changed")
	}

	// After a drop-out and a late joiner, exactly those whose receiver is new are named.
	b.imports("Ann\nBo\nCy\nDi\nEd\nFay")
	b.agrees("#draw-go", true)
	before := b.pairs()
	b.taps(row(3, ".toggle"))
	b.adds("Gus")
	b.taps("#draw-mend", "#draw-tell-changed")
	b.sees("#draw-told", "Gus")
	told := b.texts("#draw-told")[0]
	for _, pair := range b.pairs() {
		if giver, _, _ := strings.Cut(pair, " "); strings.Contains(told, giver) == slices.Contains(before, pair) {
			b.Errorf("%s, after %v: %s", pair, before, told)
		}
	}
	b.counts("#draw-told", 0)
}

func driveFiles(b tab) {
	b.do(`window.isPersistent = false; navigator.storage.persist = async () => (window.isPersistent = true)`)
	b.draws(threePeople)
	b.taps("#draw .reveal")
	b.holds("isPersistent")
	backup, _ := b.download(func() { b.taps("#draw-backup") })
	if strings.Contains(backup, "Zoë") || strings.Contains(backup, "constructor") {
		b.Errorf("the backup can be read at a glance: %s", backup)
	}
	csv, _ := b.download(func() { b.agrees("#draw-download", true) })
	if !strings.HasPrefix(csv, "\ufeffgiver,receiver") || !strings.Contains(csv, "\nZoë,"+markup) {
		b.Errorf("the download is %q", csv)
	}

	// The browser has cleared its storage. Next year the CSV rules the only draw out, also with another after it.
	b.stores("draw 2", "")
	for i, text := range []string{csv, "giver,receiver\nZoë,constructor\n"} {
		b.uploads("#draw-avoid", "draw.csv", text)
		b.until(`document.querySelector("#draw-earlier").children.length`, fmt.Sprint(i+1))
	}
	b.draws(threePeople)
	b.sees("#draw-outcome .help", "#1")

	// Files that cannot be read say what to do, and change nothing.
	b.uploads("#draw-file", "people.xlsx", "PK\x03\x04\xff\xfe")
	b.says("#import .error", "This page cannot open that file. Open it in your spreadsheet, select the cells with the people, copy them, and paste them into the box above.")
	b.uploads("#draw-file", "cut.txt", backup[:len(backup)-9])
	b.says("#import .error", "That backup is damaged, or was made by a newer version of the page.")

	b.do("replies.push(true)")
	b.uploads("#draw-file", "backup.txt", strings.ReplaceAll(backup, "\n", "\r\n"))
	b.says("#draw-outcome", "Drawn among %d people", 3)
	b.holds("replies.length === 0")
	b.lists("Zoë", markup, "constructor")
	b.counts("#draw-givers .done", 1)
	b.seesNoSecret()
}
