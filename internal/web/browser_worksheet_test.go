package web

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/chromedp/chromedp"
)

// seesSheet waits for the puzzles of a worksheet, each as its tiles and then its target.
func (b tab) seesSheet(puzzles []string) {
	b.Helper()
	b.until(`"<" + [...document.querySelectorAll("#sheet-puzzles:not([hidden]) :is(.square, b)")].map(e => e.innerText).join(" ") + ">"`,
		"<"+strings.Join(puzzles, " ")+">")
}

func driveWorksheet(b tab) {
	b.goTo("#sheet?game=countdown&ops=%2B-&difficulty=easy&pool=12")
	b.counts("#sheet-puzzles li", 12)
	b.click(`#sheet [value="24"]`)
	seed := b.value(`document.querySelector("#sheet-seed").value`)
	title := strings.Join([]string{b.words("24 game"), b.words("Easy"), "1–12", b.words("No × or ÷"), b.words("Sheet %s", seed)}, " · ")
	b.sees("#sheet-puzzles h2", title)
	b.sees("#sheet-key h2", title)
	key, link := strings.Join(b.texts("#sheet-key li"), " | "), b.texts(".source")[0]
	b.click("#sheet-link")
	b.until("window.copied", link)
	b.reload()
	b.sees("#sheet-key li", key)

	b.click("#sheet-another")
	b.holds(fmt.Sprintf(`!location.hash.includes("seed=%s")`, seed))
	b.do("history.back()")
	b.sees("#sheet-key li", key)

	// The puzzles of an address stand, whatever its number would deal.
	b.goTo("#sheet?game=24&difficulty=easy&seed=1&puzzles=3,3,8,8-24.1,1,1,1-24&count=2")
	b.seesSheet([]string{"3 3 8 8 24", "1 1 1 1 24"})
	b.sees("#sheet-key li", "24 = 8 ÷ (3 − 8 ÷ 3) | "+b.words("%d is out of reach", 24))

	for rules, pages := range map[string]int{"with=all&in_order=true&ops=%2B-&pool=6&count=12": 2, "count=20": 3} {
		b.goTo("#sheet?seed=1&" + rules)
		b.counts("#sheet-key", 1)
		if targets, key := b.texts(".goal b"), b.texts("#sheet-key li b"); !slices.Equal(targets, key) {
			b.Errorf("the targets are %v, but the key has %v", targets, key)
		}
		if got := len(regexp.MustCompile(`/Type /Page\b`).FindAll(run(b, chromedp.PrintToPDF()), -1)); got != pages {
			b.Errorf("%s prints on %d pages, want %d", rules, got, pages)
		}
	}
}

func driveSheetSlips(b tab) {
	b.goTo("#sheet?game=24&seed=123&count=3")
	b.counts("#sheet-key li", 3)
	key := strings.Join(b.texts("#sheet-key li"), " | ")
	b.paste("#sheet-count", "5000")
	b.seesError("sheet-count", "1000")
	b.paste("#sheet-count", "０")
	b.seesError("sheet-count", b.words("A worksheet needs 1 puzzle or more."))
	b.paste("#sheet-seed", " １２３")
	b.paste("#sheet-count", "３")
	b.sees("#sheet-key li", key)
	b.says("#sheet-key h2", "Sheet %s", "123")

	// Only 6 + 6 + 6 + 6 makes 24 here.
	b.goTo("#sheet?game=24&ops=%2B-&pool=6&seed=1&count=12")
	b.says("#sheet-status", "Untick “No × or ÷”.")
	b.counts(".paper, #sheet-print:enabled", 0)
	b.click("#sheet [name=ops]")
	b.counts("#sheet-key li", 12)
	b.counts("#sheet .error, .advice", 0)

	b.goTo("#sheet?game=fours&difficulty=hard&pool=12&seed=1&count=500")
	b.click("#sheet-status .stop")
	b.says("#sheet-status", "Allow fewer operators.")
}

// driveStoredSheets opens the addresses that an earlier release printed, and then those that take their place.
func driveStoredSheets(b tab) {
	for line := range strings.Lines(readText(b, "testdata/stored/sheets-94c07cf.jsonl")) {
		var stored struct {
			Address      string
			Puzzles, Key []string
		}
		if err := json.Unmarshal([]byte(line), &stored); err != nil {
			b.Fatal(err)
		}
		b.goTo(stored.Address)
		b.seesSheet(stored.Puzzles)
		b.sees("#sheet-key li", strings.Join(stored.Key, " | "))
		b.until("location.hash", "&puzzles=")
		b.goTo(b.value("location.hash") + "&")
		b.seesSheet(stored.Puzzles)
		b.sees("#sheet-key li", strings.Join(stored.Key, " | "))
	}
}
