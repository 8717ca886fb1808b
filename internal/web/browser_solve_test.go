package web

import (
	"fmt"

	"github.com/chromedp/chromedp/kb"
)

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
	b.until(shown("#solve-hand")+"+'.'", "4 6.")
	b.sees("#reach", "The server did not answer")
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
	release()
	b.click("#solve-best .retry")
	b.sees("#solve-best", "10 = 5 × 2")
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
