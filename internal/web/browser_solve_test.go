package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// driveNumbers returns a scenario that runs those of Solve, Derange and worksheets that hold in any language and in
// both ways of running. They share one tab, because the static site is slow to start in a new one.
func driveNumbers(language string) func(tab) {
	return func(b tab) {
		b.open("#derange")
		if language == "zh" {
			b.click("#language")
		}
		b.until("document.documentElement.lang", language)
		for _, scenario := range []scenario{
			{"Slips", driveSolveSlips}, {"Back", driveBack}, {"LongSearch", driveLongSearch}, {"Derange", driveDerange},
			{"Worksheet", driveWorksheet}, {"SheetSlips", driveSheetSlips}, {"StoredSheets", driveStoredSheets}, {"Narrow", driveNarrow},
		} {
			b.TB.(*testing.T).Run(scenario.name, func(t *testing.T) { scenario.drive(tab{t, b.host, b.ctx}) })
		}
	}
}

func driveSolveSlips(b tab) {
	b.goTo("#solve?game=train&tiles=6,4,3,2")
	b.paste("#solve-tiles", "8115")
	b.sees("#solve-hand", "8 1 1 5")
	b.until("location.hash", "tiles=8,1,1,5")
	b.click("#solve-hand :nth-child(4)", "#solve-palette :nth-child(1)")
	b.sees("#solve-best .equation", "10 = 8 + 1 + 1")

	b.click(`#solve [value="24"]`)
	b.paste("#solve-tiles", "（１０，１００）")
	for target, want := range map[string]string{"１，０００": "1000 = 100 × 10", "10¹": "10 = 100 ÷ 10", "−110": "−110 = −"} {
		b.paste("#solve-target", target)
		b.sees("#solve-best .equation", want)
	}
	b.paste("#solve-tiles", "10 10²")
	b.seesError("solve-tiles", "10²")
	b.counts("#reach", 0)
	b.paste("#solve-tiles", "1/2 12")
	b.says("#reach-status", "The grid is only for tiles that are whole numbers.")
	b.goTo("#solve?target=3&tiles=1,2,3,4,5,6,7,8,9,10,11,12,13")
	b.click("#reach-start")
	b.sees("#reach-status .error", "13")
}

func driveBack(b tab) {
	b.goTo("#solve?target=952&tiles=100,75,50,25,6,3")
	b.sees("#solve-best", "952 =")
	b.click(`[data-target="289"]`, "#reach-choose")
	b.sees("#solve-best", "289 =")
	b.reload()
	b.sees("#solve-best", "289 =")
	b.do("history.back()")
	b.sees("#solve-best", "952 =")

	// What has been found outlives a visit to another view.
	b.click("#solve-list")
	b.sees("#solve-solutions", "952 =")
	b.click(`nav [href="#derange"]`, `nav [href="#solve"]`)
	b.sees("#solve-solutions", "952 =")
	b.goTo("#derange")
	b.do("history.back()")
	b.sees("#solve-solutions", "952 =")
}

func driveLongSearch(b tab) {
	b.goTo("#solve?target=987654321989&tiles=101,103,107,109,113,127,131,137,139,149,151")
	b.says("#solve-best", "the best so far")
	const distance = `Math.abs(987654321989 - document.querySelector("#solve-best .equation b").innerText)`
	soFar := b.value(distance)
	b.click("#solve-longer", `nav [href="#derange"]`, `nav [href="#solve"]`, "#solve-best .stop")
	b.says("#solve-best", "Stopped.")
	b.holds(distance + " <= " + soFar)
	b.counts("#solve-best .retry:focus", 1)
	b.press(kb.Enter)
	b.counts("#solve-best .stop:focus", 1)
	b.press(kb.Enter)
	b.counts("#solve-best .retry:focus", 1)

	// A search with no time limit of its own gives an answer when it is stopped.
	b.do(`import("./query.js").then(({Query}) => window.search = new Query(() => {}))`)
	b.holds("window.search")
	b.eventually(func() bool { // on a busy machine, Stop may come before the search has begun
		return run(b, chromedp.Evaluate[bool](`new Promise(done => {
			search.ask("solve", {`+hardPuzzle+`}, answer => done(!answer.proven && answer.solutions.length === 1), {evenIfStopped: true}).then(() => done(false));
			setTimeout(() => search.status().querySelector(".stop").click(), 300) })`, chromedp.EvalAwaitPromise))
	}, func() string { return "Stop loses what the search had found" })
}

func driveUnloaded(b tab) {
	release := b.hold("solve.js")
	b.do(fmt.Sprintf("location = %s", literal(b.server.URL+prefix+"/")))
	b.eventually(func() bool { // which may ask while the browser is between pages
		text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](shown("#unloaded")))
		return strings.Contains(text, "The page has not started")
	}, func() string { return "a page without its scripts does not say what to do" })
	release()
	b.sees("#solve-best", "952 =")
	b.counts("#unloaded", 0)
}

func driveSolve(b tab) {
	b.open("")
	b.sees("#solve-best", "Exact · 6 of 6 tiles 952 =")
	b.click("#solve-clear")
	b.sees("#solve-best", "Tap or type")
	b.write("#solve-target", "602")
	for _, key := range []int{14, 6, 2, 9} { // 100, 6, 2, 9
		b.click(fmt.Sprintf("#solve-palette :nth-child(%d)", key))
	}
	b.sees("#solve-best li", "100 × 6 = 600 | 600 + 2 = 602")
	b.click("#solve-link")
	b.until("window.copied", "/#solve?game=countdown&target=602&tiles=100,6,2,9")
	b.click(`[aria-label="Remove 2"]`)
	b.sees("#solve-best", "2 away from 602")

	b.paste("#solve-tiles", "1 <b>")
	b.seesError("solve-tiles", `"<b>"`)
	b.paste("#solve-tiles", "1,3,7,10,25,50")
	b.paste("#solve-target", "765")
	b.sees("#solve-best", "765 =")
	b.counts("[aria-invalid], .error", 0)
	b.click("#solve-list")
	b.sees("#solve-all", "distinct solutions, best first 765 =")

	b.click(`#solve [value="24"]`)
	b.paste("#solve-tiles", "[Q, 3, 3, A]")
	b.sees("#solve-best", "Exact · 4 of 4 tiles 24 =")
	b.click("#solve-play")
	b.sees("#play-hand", "12 3 3 1")

	b.goTo("#solve?game=fours&target=19&tiles=4,4,4,4")
	b.sees("#solve-best .equation", "19 = 4! − ")
	b.goTo("#solve?game=train&tiles=6,4,3,2")
	b.sees("#solve-best .equation", "10 = 6 + 4 ")
	b.sees("#solve-rules", "−2 + 6 is not allowed. Keep the tiles in their order.")
	b.goTo("#solve?game=24&target=-5&tiles=2,3")
	b.sees("#solve-rules", "as in −2 + 6.")
	b.sees("#solve-best .equation", "−5 = −")
	b.goTo("#solve?game=24&target=1/8&tiles=2,3&with=power")
	b.sees("#solve-best", "1/8 = 2⁻³ −(3) = −3 2⁻³ = 1/8")
	b.goTo("#solve?target=8&tiles=2,3")
	b.sees("#solve-best", "2 away")
	b.click("#solve summary", `#solve [value="power"]`)
	b.sees("#solve-best .equation", "8 = 2³")
	b.until("location.hash", "with=power")
	b.reload()
	b.sees("#solve-best .equation", "8 = 2³")
}

func driveSolveKeepsWork(b tab) {
	b.open("")
	b.paste("#solve-target", "765")
	b.click(`#solve [value="24"]`)
	b.sees("#solve-best", "24 =")
	b.click(`#solve [value="countdown"]`)
	b.sees("#solve-best", "from 765")

	b.click("#solve-deal")
	b.holds(`!location.hash.includes("target=765&tiles=100,75,50,25,6,3")`)
	b.do("history.back()")
	b.sees("#solve-best", "from 765")

	// A deal that comes late does not land in another game.
	release := b.hold("generate")
	b.click("#solve-deal")
	b.counts("#solve-dealing progress", 1)
	b.click(`#solve [value="krypto"]`)
	b.counts("#solve-dealing progress", 0)
	release()
	b.sees("#reach-title", "25 targets")
	b.sees("#solve-hand", "2 5 8 13 21")
}

func driveSolveTellsTruth(b tab) {
	b.open("#solve?target=831&tiles=1,3,7,10,25,50")
	b.click("#solve-list")
	b.sees("#solve-all h2", "No exact solution; 12 ways to come within 1")
	b.goTo("#solve?target=-9007199254740991&tiles=9007199254740990")
	b.sees("#solve-best", "18,014,398,509,481,981 away")
	b.goTo("#solve?target=3&tiles=1,2,3,4,5,6,7,8,9")
	b.sees("#solve-best", "Exact")
	b.counts("#solve-list", 0)
	b.goTo("#solve?target=3&tiles=0,3")
	b.seesError("solve-tiles", "needs tiles from 1")
}

func driveLostServer(b tab) {
	b.open("#solve?target=10&tiles=1,2,3,4,5,6,7")
	b.sees("#solve-best", "Exact")
	b.stop(true)
	b.click("#reach-start")
	b.sees("#reach", "The server did not answer")
	b.paste("#solve-tiles", "4 6")
	b.sees("#solve-best", "The server did not answer")
	b.counts("#solve-hand button, #reach", 0) // which were those of the last puzzle
	b.stop(false)
	b.press(kb.Enter)
	b.sees("#solve-best", "10 = 6 + 4")
	b.sees("#reach-title", "makes 0 of the 900")

	release := b.hold("solve")
	b.paste("#solve-tiles", "2 5")
	b.counts("#solve-best progress", 1)
	b.counts("#solve-best .equation, #solve-list", 0)
	b.click("#solve-best .stop")
	b.sees("#solve-best", "Stopped")
	b.click("#solve-best .retry")
	release()
	b.sees("#solve-best", "10 = 5 × 2")

	b.goTo("#derange?n=5")
	b.counts(".ball", 5)
	b.stop(true)
	b.click("#derange-examples button")
	b.sees("#derange-count", "did not answer")
	b.counts(".ball", 0)
	b.stop(false)
	b.click("#derange-count .retry")
	b.sees("#derange-count", "4 balls have 9 derangements")
	b.counts(".ball", 4)
}

func driveAddresses(b tab) {
	b.open("#solve?game=Krypto&target=7&tiles=7,1")
	b.sees("#solve-best", "7 = 7 × 1")
	b.goTo("#solve?game=24&tiles=3,3,8,8")
	b.sees("#solve-best li", "8 ÷ (1/3) = 24")
	b.counts("#notice", 0)
	for _, damaged := range []string{
		"#sol", "#solve?game=cou", "#solve?target=95", "#play?game=24&target=24&til", "#play?target=952&tiles=100,75,", "#play?game=chess&target=3&tiles=1,2",
		"#play?target=3&tiles=1,2&with=pow", "#sheet?game=24&difficulty=easy&seed=12",
		"#sheet?game=24&seed=12&puzzles=3,3,8,8-24.1,2,3,4-2", "#sheet?game=24&seed=12&puzzles=3,3,8,8-24.1,2,3,4-24&count=1",
	} {
		b.goTo(damaged)
		b.sees("#notice", "cut short or damaged")
		b.counts("#play-round, .paper", 0)
	}
	b.goTo("#play?target=952&tiles=100,75,5")
	b.sees("#notice", "this link has 3")
	b.goTo("#play?target=9&tiles=1,x")
	b.sees("#play-board .error", `"x"`)
	b.counts("#play-round", 0)
}

func driveReach(b tab) {
	b.open("#solve?target=952&tiles=100,75,50,25,6,3")
	b.sees("#reach-title", "832 of the 900")
	b.counts("#reach-grid td.missed", 68)
	b.click(`[data-target="289"]`)
	b.sees("#reach-way", "289 = ")
	b.onScreen(`[data-target="289"]`)
	b.onScreen("#reach-way")
	b.press(kb.ArrowDown + kb.ArrowRight)
	b.sees("#reach-way", "340 is out of reach")
	b.click("#reach-choose")
	b.sees("#solve-best:focus", "1 away from 340")
}
