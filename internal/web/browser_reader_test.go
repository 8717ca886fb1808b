package web

import (
	"fmt"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// everyView has an address for each view, and something that shows when the view is ready.
var everyView = [][2]string{{"#solve", "#reach-grid td"}, {"#play", "#play-hand button"}, {"#sheet", ".puzzles"}, {"#derange", ".ball"}, {"#draw", "#draw-go"}}

// drivePhone asks that what a tap brings can be seen, that no view scrolls sideways, and that every control has a name.
func drivePhone(b tab) {
	run(b, chromedp.EmulateViewport(375, 667))
	b.open("#solve?target=1000&tiles=100,75,50,25,6,3")
	b.onScreen("#solve-best .equation")
	unclipped := func(selector string) {
		b.Helper()
		b.holds(fmt.Sprintf(`(e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight)(document.querySelector(%s))`, literal(selector)))
	}
	unclipped("#solve-target")
	b.click("#reach-hundreds :nth-child(2)", `[data-target="299"]`, "#reach-next")
	b.sees("#reach-way", "300 =")
	b.holds(`document.querySelector('[data-target="300"][aria-selected]').offsetWidth >= 24`)

	b.goTo("#play?target=952&tiles=100,75,50,25,6,3&clock=true")
	b.paste("#play-answer", "((((100 + 6) × 3) × 75) − 50) ÷ 25 × 1000 ÷ 1000")
	unclipped("#play-answer")
	b.click("#play-check")
	b.onScreen("#play-verdict .verdict")
	b.onScreen("#play-clock")
	b.click("#play-undo")
	const hintPlace = `document.querySelector("#play-hint").getBoundingClientRect().top`
	place := b.value(hintPlace)
	for steps := range 3 {
		b.click("#play-hint")
		b.counts("#play-steps li", steps+1)
		b.until(hintPlace, place)
	}
	b.holds(`new Set([...document.querySelectorAll("#play-hand button")].map(tile => tile.offsetTop)).size === 1`)

	b.goTo("#draw")
	b.click("#draw-example", "#draw-go")
	b.onScreen("#draw .reveal")

	run(b, chromedp.EmulateViewport(320, 640))
	for _, view := range everyView {
		b.goTo(view[0])
		b.middle(view[1])
		b.holds(`document.documentElement.scrollWidth <= document.documentElement.clientWidth`)
		b.holds(`[...document.querySelectorAll("input, textarea, select, button")].filter(e => e.checkVisibility()).every(e => e.labels.length || e.textContent || e.ariaLabel || e.ariaHidden)`)
	}
}

// driveNarrow asks, at 320 px and with text of twice the size, that nothing sticks out and no number is cut or broken.
func driveNarrow(b tab) {
	const stickingOut = `"<" + [...document.querySelectorAll("html, header *, .card, .paper, .steps, button, td, .segments span, #solve-target")]
		.filter(e => e.checkVisibility() && !e.matches(".brand span") && e.scrollWidth > e.clientWidth + 1).map(e => e.id || e.textContent.slice(0, 30)) + ">"`
	const brokenNumbers = `"<" + [...document.querySelectorAll(".equation, .equation b, .steps li *")].flatMap(e => [...e.childNodes])
		.filter(node => node.data).flatMap(node => [...node.data.matchAll(/\d+/g)].filter(match => {
			const range = new Range();
			range.setStart(node, match.index);
			range.setEnd(node, match.index + match[0].length);
			return range.getClientRects().length > 1 })) + ">"`
	run(b, chromedp.EmulateViewport(320, 640))
	for _, size := range []string{"100%", "200%"} {
		b.do(fmt.Sprintf("document.documentElement.style.fontSize = %q", size))
		for _, view := range [][2]string{
			{"#solve?target=123456789&tiles=123456,1000,789", ".equation"}, {"#solve?game=krypto&target=17&tiles=2,5,8,13,21", "#reach-grid"},
			{"#solve?target=952&tiles=100,75,50,25,6,3", "#reach-hundreds button"}, {"#sheet?seed=1&count=2", ".puzzles"}, {"#derange?n=52", ".ball"},
			{"#play?target=952&tiles=100,75,50,25,6,3&clock=true", "#play-clock"},
		} {
			b.goTo(view[0])
			b.do(`document.querySelectorAll("section:not([hidden]) details").forEach(e => e.open = true)`)
			b.click(view[1])
			b.until(stickingOut, "<>")
			b.until(brokenNumbers, "<>")
		}
	}
}

func driveChinese(b tab) {
	if _, err := chromedp.Call(b.ctx, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "test", AcceptLanguage: "fr,zh-CN,en"}); err != nil {
		b.Fatal(err)
	}
	noEnglish := func() {
		b.Helper()
		b.until(`"<" + (document.querySelector("main").innerText.replace(/Krypto|CSV|http\S+/g, "").match(/[A-Za-z]{2,}.*/) ?? "") + ">"`, "<>")
	}
	b.open("#draw")
	for _, view := range everyView {
		b.goTo(view[0])
		b.middle(view[1])
		noEnglish()
	}

	// So are the service's errors and reasons, but what the user typed stays.
	b.draws("name,family\n甲,李\n乙,李\n丙,")
	b.sees("#draw-outcome h2", `"李"`)
	b.sees("#draw-count", "3")
	b.until(`/[a-z]/.test(`+shown("#draw-outcome")+`)`, "false")
	b.goTo("#solve?target=3&tiles=0,3")
	b.counts("#solve .error", 1)
	noEnglish()
	b.goTo(puzzle602)
	b.answers("100*6")
	b.sees("#play-verdict", "继续算")
	noEnglish()

	// The switch loses nothing, and is remembered.
	b.click("#language")
	b.sees("#play-verdict", "Keep going · 7 points It makes 600, not 602.")
	b.reload()
	b.sees("nav", "Solve Play")
	b.until("document.documentElement.lang", "en")
}
