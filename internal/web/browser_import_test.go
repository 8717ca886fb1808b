package web

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
)

func (b tab) picks(column int, role string) {
	b.Helper()
	b.holds(fmt.Sprintf(`(list => list && (list.value = %q) && list.dispatchEvent(new Event("change")))(document.querySelector("#import-column-%d"))`, role, column))
}

// driveHeadless imports cells that have no headings.
func driveHeadless(b tab) {
	b.pastes("100\tAnn\tLee\ttea\n200\tBo\tLee\tjam\n300\tCy\t\tfigs\n400\tDi\t\tink")
	b.picks(2, "name")
	b.picks(3, "group")
	b.picks(4, "show")
	b.picks(1, "ignore")
	b.counts("#import-add:disabled", 1) // it has not been said whether Ann is a heading
	b.taps("#import-header-false", accepting)
	b.lists("Ann", "Bo", "Cy", "Di")

	// A newcomer joins a household by a tap, or by a paste whose columns are known.
	b.adds("Ed")
	b.taps(row(5, ".person"), "#person-groups label", "#person-done")
	b.sees(row(5, ".household"), "Lee")
	b.do(`{ const clipboardData = new DataTransfer(); clipboardData.setData("text/plain", "500\tFay\tRay\twool");
		document.querySelector("#draw-newcomer").dispatchEvent(new ClipboardEvent("paste", {clipboardData})) }`)
	b.taps("#import-header-false", accepting)
	b.sees(row(6, ""), "Fay Ray wool")

	// Envelopes show the one column, and no heading for it.
	b.taps("#draw-go", "#draw-givers :nth-child(3)", "#draw .reveal")
	b.holds(`/^(Ann tea|Bo jam|Ed)$/.test(` + shown("#draw .envelope.open :is(.name, .detail)") + `.replace(" | ", " "))`)
}

func driveQuestions(b tab) {
	const form = "Winter gifts\nWer,Partner,Salary,Size\nAnn,Bo,100,M\nBo,Ann,200,L\nTotal,,300,\n"
	b.uploads("#draw-file", "form.csv", form)
	b.taps("#import-header-true")
	b.says("#import .error", "Say below which column has the names.")
	b.picks(1, "name")
	b.taps("#import-line-5-include")
	b.sees("#import .people b", "Ann | Bo | Total")
	b.taps("#import-line-5-skip")
	b.says("#import h3", "%d people, as read", 2)
	b.sees("#import .notes", "Winter gifts")
	b.sees("#import label.question b", "Partner")
	b.counts("#import-add:disabled", 1)
	b.picks(2, "exclude")
	b.picks(4, "show")
	b.taps(accepting)
	b.sees(row(1, ""), b.words("Must not draw: %s", "Bo")+" Size: M")

	// The next export has its columns in another order, and nothing is asked again.
	b.imports("Size,Salary,Wer,Partner\nS,100,Ann,Bo\nL,200,Bo,Ann\nM,300,Cy,\nM,400,Di,\n,1000,Total,")
	b.lists("Ann", "Bo", "Cy", "Di")
	b.sees(row(1, ""), b.words("Must not draw: %s", "Bo")+" Size: S")
	b.holds(`!document.querySelector("#draw-people").textContent.includes("00")`)

	// A newcomer's rule may name somebody who is on the list already, but nobody is on it twice.
	b.pastes("name,exclude\nEd,Ann\ned,")
	b.counts("#import .error", 1)
	b.paste("#import-text", "name,exclude\nEd,Ann")
	b.taps(accepting, "#draw-go")
	b.says("#draw-outcome", "Drawn among %d people", 5)

	// Each of two columns that may be households needs an answer of its own.
	b.pastes("name,team,family\nAnn,1,Lee\nBo,1,Ray\nCy,2,Ray")
	b.picks(2, "group")
	b.sees("#import .household", "1")
	b.sees("#import label.question b", "family")
	b.counts("#import-add:disabled", 1)
	b.paste("#import-text", "Ida, Jon, Kit")
	b.holds(`!document.querySelector("#import-preview").textContent.includes("family")`) // the page moves when the old preview goes
	b.taps("#import-split", "#import-replace:enabled")
	b.lists("Ida", "Jon", "Kit")
}

// storedDraw is the part of version 1 of the stored state that the tests compare.
type storedDraw struct {
	Envelopes []struct {
		Giver     string
		Receivers []struct{ Name string }
	}
}

// inherits gives the page what the release 94c07cf stored, and returns the pairs in it.
func (b tab) inherits(name string) (pairs []string) {
	b.Helper()
	var stored struct{ Draw storedDraw }
	text := b.readStored("draw-1-"+name+".json", &stored)
	b.stores("draw 1", text)
	for _, envelope := range stored.Draw.Envelopes {
		for _, receiver := range envelope.Receivers {
			pairs = append(pairs, envelope.Giver+" "+receiver.Name)
		}
	}
	return pairs
}

func (b tab) readStored(name string, value any) string {
	b.Helper()
	text, err := os.ReadFile("testdata/stored/" + name)
	if err == nil {
		err = json.Unmarshal(text, value)
	}
	if err != nil {
		b.Fatal(err)
	}
	return string(text)
}

func (b tab) hasPairs(want []string) {
	b.Helper()
	if got, want := strings.Join(b.pairs(), ", "), strings.Join(want, ", "); got != want {
		b.Errorf("the pairs are %s, want %s", got, want)
	}
}

// keepsLink asks that the link which the release gave to a giver opens, and says what the page's own link says now.
func (b tab) keepsLink(name, giver string, place int) {
	b.Helper()
	var links map[string]string
	b.readStored("draw-1-"+name+".links.json", &links)
	if old, now := b.opens(links[giver]), b.opens(b.link(place)); old != now || !strings.HasPrefix(old, giver) {
		b.Errorf("the link of %s said %q, and says %q", giver, old, now)
	}
}

func driveRelease(b tab) {
	// What the release stored stays until its successor has been stored.
	b.do(`{ const { setItem } = Storage.prototype;
		Storage.prototype.setItem = function (key, value) { if (window.isFull && key.endsWith("draw 2")) throw new Error("full"); setItem.call(this, key, value) } }
		window.isFull = true`)
	b.inherits("list")
	b.lists("Ann", "Bo", "Cy")
	b.says("#draw-privacy", "This browser cannot keep the draw: save a backup before you leave.")
	b.holds(fmt.Sprintf("localStorage.getItem(%s)", storageKey("draw 1")))
	b.do("window.isFull = false")

	pairs := b.inherits("links")
	b.lists("Amara", "Chidi", "Mei", "Wei", "Sofia", "Tom")
	b.reload()
	b.sees(row(2, ""), "Chidi Okafor "+b.words("Must not draw: %s", "Mei")+" "+b.words("Wish: %s", "warm socks")+" size: L")
	b.says("#draw-outcome", "Drawn among %d people", 6)
	b.says("#draw-sent", "%d of %d sent", 3, 6)
	b.holds(`document.querySelector("[name=no_mutual]").checked && document.querySelector("#draw-earlier").textContent.includes("2025.csv")`)
	b.holds(fmt.Sprintf("localStorage.getItem(%s) === null", storageKey("draw 1")))
	b.keepsLink("links", "Amara", 1)
	// A mend that needs no new pair changes no envelope.
	b.do(`document.querySelector("[name=no_mutual]").click()`)
	b.taps("#draw-mend")
	b.says("#draw-outcome", "Mended, among %d people", 6)
	b.says("#draw-sent", "%d of %d sent", 3, 6)
	b.hasPairs(pairs)

	pairs = b.inherits("changed")
	b.lists("Amara", "Chidi", "Mei", "Sofia", "Tom", "Gus")
	b.says("#draw-outcome", "The earlier draw, among %d people", 6)
	b.hasPairs(pairs)

	pairs = b.inherits("mended")
	b.sees("#draw-people .out", "Wei Chen")
	b.says("#draw-outcome", "Mended, among %d people", 6)
	b.says("#draw-told", "These must be told: %s.", "Tom")
	b.keepsLink("mended", "Gus", 6)
	b.hasPairs(pairs)

	pairs = b.inherits("columns")
	b.lists("Ann", "Bo", "Cy", "Di", "Ed", "Fay")
	b.sees(row(1, ""), "Ann 1 "+b.words("Must not draw: %s", "Cy")+" "+b.words("Draws within: %s", "Oslo")+" Likes: tea")
	b.holds(`!document.querySelector("#draw-people").textContent.includes("Salary")`)
	b.says("#draw-outcome", "Drawn among %d people", 6)
	b.counts("#draw-givers .done", 2)
	b.hasPairs(pairs)
	b.taps("#draw-paste", "#import-last")
	b.sees("#import .picker", "Salary 100, 200, 300")

	// That release took five of these seven lines for a title and a header.
	pairs = b.inherits("overlooked")
	b.counts("#draw-people li", 7)
	b.says("#draw-outcome", "The earlier draw, among %d people", 2)
	b.hasPairs(pairs)

	b.inherits("headless")
	b.sees(row(1, ""), "Ann Lee tea")
	b.keepsLink("headless", "Ann", 1)
	if contents := b.opens(b.link(1)); !strings.HasSuffix(contents, " Di ink") {
		b.Errorf("the link of Ann says %q", contents)
	}

	// The reader now asks about this list. Meanwhile the draw and its links hold. The answer gives a rule that they break.
	pairs = b.inherits("partners")
	b.reload()
	b.sees("#import label.question b", "Partner")
	b.keepsLink("partners", "Ida", 1)
	b.picks(2, "exclude")
	b.taps(accepting)
	b.lists("Ida", "Jon", "Kit", "Lou", "Max")
	b.says("#draw-outcome", "The earlier draw, among %d people", 5)
	b.hasPairs(pairs)
}
