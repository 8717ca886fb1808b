package web

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// driveDraws returns a scenario that runs all those of the Draw view in a language, on a phone. They share one tab,
// because the static site is slow to start in a new one. TestPage runs them in English, and TestSite in Chinese.
func driveDraws(language string) func(tab) {
	return func(b tab) {
		run(b, chromedp.EmulateViewport(320, 640))
		b.open("#draw")
		if language == "zh" {
			b.click("#language")
		}
		b.until("document.documentElement.lang", language)
		for _, scenario := range []scenario{
			{"Family", driveFamily}, {"LeavingOut", driveLeavingOut}, {"Replacing", driveReplacing}, {"Impossible", driveImpossible},
			{"Secrets", driveSecrets}, {"Links", driveLinks}, {"Mending", driveMending}, {"Files", driveFiles},
			{"Headless", driveHeadless}, {"Questions", driveQuestions}, {"Release", driveRelease},
		} {
			b.TB.(*testing.T).Run(scenario.name, func(t *testing.T) {
				b := tab{t, b.host, b.ctx}
				b.stores("draw 2", "")
				scenario.drive(b)
			})
		}
	}
}

func storageKey(name string) []byte { return literal("reckon " + prefix + "/ " + name) }

// stores leaves the Draw view with only this in the browser's storage, and tells it so, as another tab would.
func (b tab) stores(name, value string) {
	b.Helper()
	b.do(fmt.Sprintf(`{
		const [older, key] = [%s, %s];
		for (const old of [older, key]) localStorage.removeItem(old);
		if (%[4]s) localStorage.setItem(%[3]s, %[4]s);
		document.querySelector("#import-cancel").click();
		dispatchEvent(new StorageEvent("storage", {key})) }`, storageKey("draw 1"), storageKey("draw 2"), storageKey(name), literal(value)))
}

// words returns a text of the page in its present language.
func (b tab) words(format string, values ...any) string {
	b.Helper()
	script := fmt.Sprintf(`import("./language.js").then(({t}) => t(%s, ...%s ?? []))`, literal(format), literal(values))
	return run(b, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
}

func (b tab) says(selector, format string, values ...any) {
	b.Helper()
	b.sees(selector, b.words(format, values...))
}

// taps clicks, and then lets so much time pass that the next click is no part of a double tap. Nothing that it brings
// may make the page scroll sideways.
func (b tab) taps(selectors ...string) {
	b.Helper()
	for _, selector := range selectors {
		b.click(selector)
		b.holds(`(wait(1), document.documentElement.scrollWidth <= document.documentElement.clientWidth)`)
	}
}

// agrees is taps for something that must ask first.
func (b tab) agrees(selector string, reply bool) {
	b.Helper()
	b.confirm(selector, reply)
	b.do("wait(1)")
}

func (b tab) doubleTaps(selector string) {
	b.Helper()
	b.do(fmt.Sprintf(`wait(1); document.querySelector(%s).scrollIntoView({block: "center"})`, literal(selector)))
	run(b, chromedp.MouseClickXY(b.hit(selector)))
	b.do("wait(1)")
}

func (b tab) pastes(list string) {
	b.Helper()
	b.taps("#draw-paste")
	b.paste("#import-text", list)
}

const accepting = "#import-add:enabled"

// imports puts a list in the place of the present one.
func (b tab) imports(list string) {
	b.Helper()
	b.pastes(list)
	b.taps("#import-replace:enabled, #import-replace[hidden] + " + accepting)
}

func (b tab) draws(list string) {
	b.Helper()
	b.imports(list)
	b.taps("#draw-go")
}

func (b tab) adds(names ...string) {
	b.Helper()
	for _, name := range names {
		b.paste("#draw-newcomer", name)
		b.press(kb.Enter)
	}
}

// row selects a part of the row of the person at a place in the list, from 1.
func row(place int, part string) string {
	return fmt.Sprintf("#draw-people li:nth-child(%d) %s", place, part)
}

// lists waits for exactly these people to take part.
func (b tab) lists(names ...string) {
	b.Helper()
	b.until(`"<" + `+shown("#draw-people li:not(.out) b")+` + ">"`, "<"+strings.Join(names, " | ")+">")
}

// pairs returns each pair of the draw as "giver receiver".
func (b tab) pairs() []string {
	b.Helper()
	b.agrees("#draw-show", true)
	return b.texts(".pairs tbody tr")
}

// seesNoSecret looks in the whole document, not only in what is on show.
func (b tab) seesNoSecret() {
	b.Helper()
	b.holds(`!document.querySelector(".envelope.open, .pairs")`)
}

func (b tab) uploads(selector, name, content string) {
	b.Helper()
	path := filepath.Join(b.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		b.Fatal(err)
	}
	run(b, chromedp.SetUploadFiles(chromedp.CSS(selector), []string{path}))
}

// The exclusion leaves one draw: Zoë, the markup, constructor.
const threePeople = "Name\tExclude\tWish\nZoë\tconstructor\t\n" + markup + "\t\t<i>tea</i>\nconstructor\t\t"

// driveFamily makes a list with no import. Its rules leave one draw.
func driveFamily(b tab) {
	b.taps("#draw-go")
	b.says("#draw-form-error", "Add the people first.")
	b.do("replies.push(true)") // to the question whether these are two people
	b.adds("Ann", "Bo、Cy", " ann")
	b.seesError("draw-newcomer", b.words("That name is on the list already. If these are two people, add a surname or an initial."))
	b.paste("#draw-newcomer", "Gran") // a name that is typed but not added takes part all the same

	b.taps(row(1, ".person"))
	b.paste("#person-household", "Lee")
	b.taps("#person-exclude label:nth-child(2)", "#person-done")
	b.says(row(1, ""), "Must not draw: %s", "Cy")

	// The keyboard does as well, and comes back to where it was.
	b.press(kb.Tab + kb.Tab + kb.Enter)
	b.sees("#person-title", "Bo")
	b.press(kb.Tab + kb.Tab + kb.Tab + " " + kb.Enter)
	b.sees(row(2, ".household"), "Lee")
	b.holds(fmt.Sprintf("document.activeElement.matches(%s)", literal(row(2, ".person"))))

	// A rule follows a new name, and Cancel changes nothing.
	b.taps(row(3, ".person"))
	b.paste("#person-name", "BO")
	b.taps("#person-done")
	b.counts("#person .error", 1)
	b.paste("#person-name", "Cyd")
	b.paste("#person-wish", "slippers\nsize 5")
	b.taps("#person-exclude label:nth-child(1)", "#person-done", row(3, ".person"), "#person-exclude label:nth-child(2)", "#person-cancel")
	b.says(row(1, ""), "Must not draw: %s", "Cyd")

	b.taps("#draw-go")
	b.says("#draw-outcome", "Drawn among %d people", 4)
	b.onScreen("#draw .reveal")
	if pairs := strings.Join(b.pairs(), ", "); pairs != "Ann Gran, Bo Cyd, Cyd Bo, Gran Ann" {
		b.Errorf("the draw is %s", pairs)
	}
	b.taps("#draw-givers :nth-child(2)", "#draw .reveal")
	b.until(`document.querySelector("#draw .detail").innerText`, b.words("Wish: %s", "slippers\nsize 5"))

	// A long list of choices is searched.
	var class []string
	for letter := 'A'; letter <= 'Z'; letter++ {
		class = append(class, "Kim "+string(letter))
	}
	b.imports(strings.Join(class, "\n"))
	b.taps(row(1, ".person"))
	b.paste("#person-exclude > input", "m z")
	b.taps("#person-exclude label", "#person-done")
	b.says(row(1, ""), "Must not draw: %s", "Kim Z")
}

func driveLeavingOut(b tab) {
	b.draws("name,exclude\nAnn,Cy\nBo,\nCy,\nDi,\nEd,\nFay,")
	b.says("#draw-outcome", "Drawn among %d people", 6)
	b.doubleTaps(row(3, ".toggle"))
	b.lists("Ann", "Bo", "Di", "Ed", "Fay")
	b.taps("#draw-mend") // though Ann's exclusion names Cy
	b.says("#draw-outcome", "Mended, among %d people", 5)
	b.taps(row(3, ".toggle"))
	b.says(row(1, ""), "Must not draw: %s", "Cy")
	b.taps(row(3, ".toggle"), "#draw-forget")
	b.counts("#draw-people li", 5)
	b.says("#draw-outcome", "Mended, among %d people", 5)

	// Ann and Bo have drawn each other. No question gives that away when one of them drops out.
	b.imports("name,exclude\nAnn,Cy;Di\nBo,Cy;Di\nCy,\nDi,")
	b.agrees("#draw-go", true)
	b.imports("Bo\nCy\nDi")
	b.taps("#draw-mend")
	b.says("#draw-outcome", "Mended, among %d people", 3)

	// An import says whom it would take for somebody on the list.
	b.pastes("cy\nEve")
	b.says("#import .notes", "Already on the list, and not added twice: %s. If that is somebody else, add a surname or an initial.", "cy")
	b.taps(accepting)
	b.lists("Bo", "cy", "Di", "Eve")
}

func driveReplacing(b tab) {
	b.taps("#draw-example", "#draw-undo-list button")
	b.lists()
	b.draws(threePeople)
	b.taps("#draw .reveal")
	b.counts("#draw-example", 0)
	isWhole := func() {
		b.Helper()
		b.lists("Zoë", markup, "constructor")
		b.says("#draw-outcome", "Drawn among %d people", 3)
		b.counts("#draw-givers .done", 1)
		b.seesNoSecret()
	}
	b.agrees("#draw-go", false)
	b.agrees("#draw-discard", false)
	b.pastes("Ida\nJon")
	b.taps("#import-cancel")
	isWhole()

	b.agrees("#draw-go", true)
	b.taps("#draw-undo-draw button")
	isWhole()
	b.imports("Ida\nJon")
	b.taps("#draw-undo-list button")
	isWhole()

	// A mend of another list would destroy the draw.
	b.imports("Ida\nJon")
	b.agrees("#draw-mend", false)
	b.agrees("#draw-mend", true)
	b.taps("#draw-undo-draw button")
	b.reload()
	b.says("#draw-outcome", "The earlier draw, among %d people", 3)
	b.taps("#draw-take-back")
	isWhole()
	b.agrees("#draw-discard", true)
	b.holds(`Object.keys(localStorage).every(key => !key.includes("draw"))`)
	b.counts("#draw-drawn", 0)
}

func driveImpossible(b tab) {
	b.draws("name,family\nAnn,Lee\n" + markup + ",Lee\nCy,")
	b.says("#draw-outcome", "No draw is possible")
	b.sees(".cause li", "Ann | "+markup+" | Cy")
	b.counts("#draw img", 0)

	// The diagram names the people of the sentence.
	b.draws("name,exclude\nAnn,Ed\nBo,Ed\nCy,Ed\nDi,Ed\nEd,")
	b.says("#draw-outcome h2", "nobody can draw %s", "Ed")
	b.sees(".cause li", "Ed | "+b.words("nobody"))

	b.imports("name,exclude\nbo,\ncy,bo\ndi,")
	b.taps("#draw-form summary", `[name="both_ways"]`, "#draw-go")
	b.says("#draw-outcome", "No draw is possible")
	b.taps(`[name="both_ways"]`)
	b.write("#draw-each", "x"+kb.Enter)
	b.counts("#draw-each[aria-invalid]", 1)
	b.write("#draw-each", kb.Backspace+kb.Enter)
	b.says("#draw-outcome", "Drawn among %d people", 3)
	b.taps("#draw-form summary")
}
