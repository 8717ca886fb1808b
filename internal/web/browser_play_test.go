package web

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	puzzle602 = "#play?target=602&tiles=25,100,9,6,2,5"
	puzzle952 = "#play?target=952&tiles=100,75,50,25,6,3"
)

// drivePlay plays on a phone. Each scenario begins with no round kept, and with a clock that moves only when told to.
func drivePlay(language string) func(tab) {
	return func(b tab) {
		run(b, chromedp.EmulateViewport(375, 667))
		b.open("#derange")
		if language == "zh" {
			b.click("#language")
		}
		b.until("document.documentElement.lang", language)
		for _, scenario := range []scenario{
			{"Tapping", driveTapping}, {"Fours", driveFours}, {"Slips", driveSlips}, {"Typing", driveTyping}, {"SecondTries", driveSecondTries},
			{"Hints", driveHints}, {"TimeOuts", driveTimeOuts}, {"Slow", driveSlow}, {"Dealing", driveDealing}, {"Release", driveKeptRounds},
		} {
			b.TB.(*testing.T).Run(scenario.name, func(t *testing.T) {
				b := tab{t, b.host, b.ctx}
				b.keepsRounds("[]")
				scenario.drive(b)
			})
		}
	}
}

// keepsRounds loads the page again on another view, with these rounds in the tab's storage.
func (b tab) keepsRounds(rounds string) {
	b.Helper()
	b.do(fmt.Sprintf(`history.pushState(null, "", "#derange"); sessionStorage.setItem(%s, %s)`, storageKey("rounds"), literal(rounds)))
	b.reload()
	b.do("wait(0)")
}

func tile(place int) string     { return fmt.Sprintf("#play-hand :nth-child(%d)", place) }
func sign(symbol string) string { return fmt.Sprintf("#play-keys [value=%q]", symbol) }

// presses taps the tiles at some places, counted from 1, and some signs: "2 × 4".
func (b tab) presses(keys string) {
	b.Helper()
	for key := range strings.FieldsSeq(keys) {
		if '1' <= key[0] && key[0] <= '9' {
			b.click(tile(int(key[0] - '0')))
		} else {
			b.click(sign(key))
		}
	}
}

// settles waits until all that the player has done is dealt with.
func (b tab) settles() {
	b.Helper()
	b.holds(`document.querySelector("#play-board").ariaBusy === "false"`)
}

// seesTiles waits for the whole row, with _ for a place that is empty.
func (b tab) seesTiles(want string) {
	b.Helper()
	b.until(`"<" + [...document.querySelectorAll("#play-hand button")].map(tile => tile.textContent || "_").join(" ") + ">"`, "<"+want+">")
}

func (b tab) plays(address, tiles string) {
	b.Helper()
	b.goTo(address)
	b.seesTiles(tiles)
}

func (b tab) answers(text string) {
	b.Helper()
	b.paste("#play-answer", text)
	b.press(kb.Enter)
}

func (b tab) seesInBox(want string) {
	b.Helper()
	b.until(`"<" + document.querySelector("#play-answer").value + ">"`, "<"+want+">")
}

// isTold waits for the headlines of the verdict, whose parts are formats or, for points, numbers.
func (b tab) isTold(parts ...string) {
	b.Helper()
	var want []string
	for _, part := range parts {
		if '0' <= part[0] && part[0] <= '9' {
			want = append(want, b.words("%d points", part))
		} else {
			want = append(want, b.words(part))
		}
	}
	b.until(`"<" + `+shown("#play-verdict b")+`.replaceAll("|", "·") + ">"`, "<"+strings.Join(want, " · ")+">")
}

// isRefused waits for a step to be shown with a reason, which is a format and its values.
func (b tab) isRefused(step, reason string, values ...any) {
	b.Helper()
	b.says("#play-verdict b", "%s is not allowed", step)
	b.until(shown("#play-verdict p")+".toLowerCase()", strings.ToLower(b.words(reason, values...)))
}

func driveTapping(b tab) {
	b.plays(puzzle602, "25 100 9 6 2 5")
	b.presses("1 2 + × 4") // with two changes of mind
	b.seesTiles("25 _ 9 600 2 5")
	b.says("#play-points", "%d points", 7)
	b.presses("− 1")
	b.seesTiles("575 _ 9 _ 2 5")
	b.click("#play-undo")
	b.seesTiles("25 _ 9 600 2 5")
	b.presses("+")
	b.seesInBox("600 + ")
	b.reload()
	b.seesInBox("600 + ")
	b.presses("5")
	b.isTold("Correct", "10")

	// Of equal tiles, the one that was tapped goes, and a fraction is a tile like any other.
	b.plays("#play?game=24&tiles=3,3,8,8", "3 3 8 8")
	b.presses("4 ÷ 2")
	b.seesTiles("3 8/3 8 _")
	b.presses("1 − 2 3 ÷ 2")
	b.isTold("Correct")
	b.plays("#play?game=24&tiles=1,25", "1 25")
	b.presses("1 − 2")
	b.seesTiles("_ −24")
	b.settles()
	b.isTold() // one number is left, but it can still become the target
	b.presses("± 2")
	b.isTold("Correct")

	// A good first step is not called wrong, though it is near enough to score. A last step that misses is.
	b.plays("#play?pool=6&target=9&tiles=1,3,5", "1 3 5")
	b.presses("1 + 2")
	b.says("#play-points", "%d points", 7)
	b.isTold()
	b.presses("× 3")
	b.isTold("Not the target", "0")

	b.goTo(puzzle602) // an earlier round is as it was left
	b.isTold("Correct", "10")
}

func driveFours(b tab) {
	b.plays("#play?game=fours&target=64&tiles=4,4,4,4", "4 4 4 4")
	b.presses("1 + 2 3 + 4")
	b.seesTiles("_ 8 _ 8")
	b.presses("× 2")
	b.isTold("Correct")

	// A root takes the next tile, and not the last result. It may stand in the middle of a step.
	b.plays("#play?game=fours&target=20&tiles=4,4,4,4", "4 4 4 4")
	b.presses("1 ! √ 2")
	b.seesTiles("24 2 4 4")
	b.presses("× √ 3")
	b.seesTiles("24 _ 4 4")

	// A number that is written with tiles ends at the next sign, or at Check.
	b.plays("#play?game=fours&target=34&tiles=4,4,4,4", "4 4 4 4")
	b.presses("1 2 − 3")
	b.seesTiles("_ _ 40 4")
	b.click("#play-undo")
	b.presses("3 ÷ . 4")
	b.seesInBox("4 ÷ .4")
	b.click("#play-check")
	b.seesTiles("_ 44 _ 10")
	b.presses("2 − 4")
	b.isTold("Correct")
	b.sees("#play-steps li", "44 | .4 | 4 ÷ .4 = 10 | 44 − 10 = 34")
}

func driveSlips(b tab) {
	b.plays("#play?game=krypto&target=17&tiles=2,5,8,13,21", "2 5 8 13 21")
	b.click("#play-check")
	b.isTold("Your turn")
	b.presses("2 ÷ 1")
	b.isRefused("5 ÷ 2 = 5/2", "%s is not a whole number", "5 ÷ 2")
	b.onScreen("#play-verdict .verdict")
	b.answers("8 + 5 = 13, 13 x 2 = 27")
	b.isRefused("13 × 2 = 27", "%s is %s, not %s", "13 × 2", "26", "27")
	b.seesInBox("8 + 5 = 13, 13 x 2 = 27")
	b.answers("8 +")
	b.isTold("That cannot be read")
	b.presses("3 + 2") // which replaces the text that was refused
	b.seesTiles("2 13 _ 13 21")

	b.plays("#play?game=train&tiles=6,4,3,2", "6 4 3 2")
	b.presses("1 × 3")
	b.isRefused("6 × 3 = 18", "every number must be used in order, so a step takes numbers that lie side by side")
	b.presses("2 + 1")
	b.isRefused("4 + 6 = 10", "the tiles must appear in the order %s", "6, 4, 3, 2")
	b.seesTiles("6 4 3 2")
}

func driveTyping(b tab) {
	b.plays(puzzle602, "25 100 9 6 2 5")
	b.presses("2") // after a click on a tile, the keyboard goes on from it
	b.press("*6" + kb.Enter)
	b.isTold("Keep going", "7")
	b.seesTiles("25 _ 9 600 2 5")
	b.answers("+2")
	b.isTold("Correct", "10")

	b.plays("#play?target=603&tiles=100,6,2,5,7,1", "100 6 2 5 7 1")
	b.answers("100x6\n600+2\n602+1")
	b.isTold("Correct", "10")

	b.plays("#play?game=24&tiles=7,5,9,6", "7 5 9 6")
	b.answers("7-5=2x9=18\n+6=24")
	b.sees("#play-steps", "7 − 5 = 2 2 × 9 = 18 18 + 6 = 24")
	b.isTold("Correct")
}

func driveSecondTries(b tab) {
	b.plays(puzzle952, "100 75 50 25 6 3")
	b.answers("100*6+75")
	b.sees("#play-verdict", "675")
	b.answers("100*3+75")
	b.sees("#play-verdict", "375")
	b.sees("#play-steps li", "100 × 3 = 300 | 300 + 75 = 375")
	b.counts("#play-steps li", 2)

	// A new try with a slip is told of that slip, and so is a step on from the last.
	b.answers("100*6=601")
	b.isRefused("100 × 6 = 601", "%s is %s, not %s", "100 × 6", "600", "601")
	b.answers("375/6")
	b.isRefused("375 ÷ 6 = 125/2", "%s is not a whole number", "375 ÷ 6")
	b.answers("((100+6)*3*75-50)/25")
	b.isTold("Correct", "10")
}

func driveHints(b tab) {
	b.plays(puzzle602, "25 100 9 6 2 5")
	b.answers("301*2")
	b.seesInBox("301*2")
	b.click("#play-hint")
	b.sees("#play-steps", "100 × 6 = 600")

	// The hint is within 5 of the target, but earns nothing however it is handed in.
	b.click("#play-check")
	b.isTold("Keep going")
	b.answers("600")
	b.settles()
	b.counts("#play-points:not(:empty)", 0)
	b.answers("600+2")
	b.isTold("Correct", "8")
	b.click("#play-hint")
	b.settles()
	b.isTold("Correct", "8")

	b.plays("#play?target=605&tiles=25,100,9,6,2,5", "25 100 9 6 2 5")
	b.click("#play-hint", "#play-hint")
	b.isTold("Correct", "0")
	b.click("#play-undo")
	b.answers("600+5")
	b.isTold("Correct", "0")

	// A hint goes on from the player's own step, or says that there is no way on.
	b.plays("#play?game=24&tiles=1,2,3,4", "1 2 3 4")
	b.paste("#play-answer", "1+3\n4*")
	b.click("#play-hint")
	b.sees("#play-steps li", "1 + 3 = 4 | 4 + 2 = 6")
	b.plays("#play?game=24&tiles=3,3,8,8", "3 3 8 8")
	b.answers("3+3+8")
	b.click("#play-hint")
	b.says("#play-verdict", "Since step %d the target cannot be made. Undo that step.", 1)

	// Above six numbers no position is searched, so a hint follows the best solution.
	b.plays("#play?target=56&tiles=1,1,1,1,1,7,8", "1 1 1 1 1 7 8")
	b.click("#play-hint")
	b.isTold("Correct", "0")

	b.plays("#play?target=999&tiles=1,2,3,4,5,6", "1 2 3 4 5 6")
	b.click("#play-hint")
	b.isTold("Out of reach")
	b.counts("#play-steps li", 1)
}

func driveTimeOuts(b tab) {
	timed := func(target int) {
		b.Helper()
		b.goTo(fmt.Sprintf("#play?target=%d&tiles=25,100,9,6,2,5&clock=true", target))
		b.sees("#play-target", fmt.Sprint(target))
		b.sees("#play-clock", "30")
	}

	// Work that is finished keeps its points, whatever has been begun after it.
	timed(602)
	b.presses("2 × 4 + 1 1 ×")
	b.do("wait(31)")
	b.isTold("Time is up", "7")
	for _, c := range []struct {
		target       int
		text, points string
	}{{603, "100*6=600\n600+", "7"}, {606, "100*6+(9-", "5"}, {610, "100*6=600\n600+5=60", "7"}, {607, "100*6, 2", "5"},
		{604, "100*6=600\n9+2=11\n11", "7"}} {
		timed(c.target)
		b.paste("#play-answer", c.text)
		b.do("wait(31)")
		b.isTold("Time is up", c.points)
		b.seesInBox(c.text)
	}

	timed(599)
	b.answers("100*6\n9+2")
	b.seesTiles("25 _ _ 600 11 5")
	b.do("wait(31)")
	b.isTold("Keep going", "Time is up", "7")

	// Typing on does not hide that, and no change to the clock makes a late answer count.
	timed(598)
	b.paste("#play-answer", "100*6")
	b.do("wait(31)")
	b.press("-2")
	b.isTold("Time is up", "7")
	b.click(`[name="clock"]`)
	b.click("#play-check")
	b.isTold("Correct", "after the clock", "Time is up", "7")
	b.click(`[name="clock"]`)
	b.reload()
	b.click("#play-check")
	b.settles()
	b.isTold("Correct", "after the clock", "Time is up", "7")

	// A correct answer that is still in the box is in time.
	b.do("wait(0)")
	timed(595)
	b.paste("#play-answer", "100*6-5")
	b.do("wait(31)")
	b.isTold("Correct", "10")
	b.press("=")
	b.isTold("Correct", "10")
}

// stalls keeps every question from the server or the worker, until the page calls goOn.
const stalls = `{
	const [send, post, held] = [fetch, Worker.prototype.postMessage, Promise.withResolvers()];
	window.fetch = (...request) => held.promise.then(() => send(...request));
	Worker.prototype.postMessage = function (...message) { held.promise.then(() => post.apply(this, message)) };
	window.goOn = held.resolve }`

func driveSlow(b tab) {
	// Quick taps are all played, and are in time, however late the replies come.
	b.plays(puzzle602+"&clock=true", "25 100 9 6 2 5")
	b.do(stalls)
	b.presses("2 × 4 + 6")
	b.click("#play-undo")
	b.presses("+ 5")
	b.counts("#play-waiting progress", 1)
	b.do("wait(31)")
	b.isTold("Time is up")
	b.do("goOn()")
	b.isTold("Correct", "10")

	// Nor does a reload lose them, or what was handed in after them.
	b.plays("#play?game=24&tiles=1,2,3,4", "1 2 3 4")
	b.do(stalls)
	b.presses("1 × 2 × 3")
	b.answers("6*4")
	b.reload()
	b.isTold("Correct")

	// A tile that was touched, and could not yet be shown in the box, is no digit of what is typed next.
	b.plays("#play?target=50&tiles=1,2,5,10", "1 2 5 10")
	b.do(stalls)
	b.presses("1 + 2 3")
	b.answers("5*10")
	b.do("goOn()")
	b.isTold("Correct", "10")

	// A hint can be stopped, and the game goes on without it.
	b.plays(puzzle952, "100 75 50 25 6 3")
	b.do(stalls)
	b.click("#play-hint", "#play-waiting .stop")
	b.do("goOn()")
	b.presses("1 + 2")
	b.seesTiles("_ 175 50 25 6 3")
}

// driveLostRound loses the server in the middle of a step.
func driveLostRound(b tab) {
	b.open(puzzle602)
	b.seesTiles("25 100 9 6 2 5")
	b.stop(true)
	b.presses("2 × 4")
	b.sees("#play-waiting", "The server did not answer")
	b.stop(false)
	b.click("#play-waiting .retry")
	b.seesTiles("25 _ 9 600 2 5")
}

func driveDealing(b tab) {
	b.plays(puzzle602, "25 100 9 6 2 5")
	b.click(`#play [value="24"]`, `[value="hard"]`, `[name="clock"]`, "#play-next")
	b.counts("#play-hand button", 4)
	b.click("#play-link")
	b.until("window.copied", "&difficulty=hard&clock=true")
	b.click("#play-hint")
	b.counts("#play-steps li", 1)

	// A reload on another view keeps the round and the form.
	b.goTo("#derange")
	b.reload()
	b.click(`nav [href="#play"]`)
	b.counts("#play-steps li", 1)
	b.counts(`#play [value="24"]:checked, [value="hard"]:checked, [name="clock"]:checked`, 3)
	b.click("#play-next")
	b.counts("#play-steps li", 0)
	b.do("history.back()")
	b.counts("#play-steps li", 1)

	// A bookmark of today's puzzle moves on, and a link to it does not.
	b.click(`[name="clock"]`, "#play-daily")
	b.sees("#play-day", "20")
	day, bookmark := b.texts("#play-day")[0], b.value("location.hash")
	b.click("#play-link")
	link := b.value("new URL(window.copied).hash")
	b.plays(puzzle602, "25 100 9 6 2 5")
	b.do(`{ const Real = Date; window.Date = class extends Real { constructor(time = Real.now() + 2 * 86400e3) { super(time) } } }`)
	b.goTo(bookmark)
	b.holds(fmt.Sprintf(`(text => text && text !== %s)(%s)`, literal(day), shown("#play-day")))
	b.goTo(link)
	b.sees("#play-day", day)

	b.plays("#play?pool=6&difficulty=easy&target=3&tiles=1,2", "1 2")
	b.click("#play-next")
	b.holds(`/^[1-6] [1-6] [1-6]$/.test(` + shown("#play-hand") + `)`)
}

// inheritsRounds gives the page the rounds that the release 94c07cf kept, and opens the address that it had then.
func (b tab) inheritsRounds(name string) {
	b.Helper()
	var stored struct {
		Address string
		Now     int64
		Rounds  json.RawMessage
	}
	b.readStored("round-1-"+name+".json", &stored)
	b.keepsRounds(string(stored.Rounds))
	b.do(fmt.Sprintf("wait((%d - Date.now()) / 1000)", stored.Now))
	b.goTo(stored.Address)
}

func driveKeptRounds(b tab) {
	b.inheritsRounds("tapping")
	b.seesTiles("25 _ _ 600 2 4")
	b.sees("#play-clock", "20")
	b.sees("#play-steps .hinted", "100 × 6 = 600")
	b.seesInBox("600 + ")
	b.presses("5")
	b.isTold("Correct", "8")

	b.inheritsRounds("late")
	b.isTold("Correct", "after the clock", "Time is up", "7")

	b.inheritsRounds("refused")
	b.isRefused("3 + 7 = 10", "%s is not one of the tiles", "7")
	b.seesInBox("3+7")
	b.seesTiles("8/3 3 _ 8")
	b.click("#play-undo", "#play-undo")
	b.seesTiles("3 3 8 8")

	b.inheritsRounds("games")
	b.says("#play-day", "Puzzle of %s", "2026-12-29")
	b.seesTiles("_ 12 2 1")
	b.plays("#play?game=krypto&target=17&tiles=2,5,8,13,21", "2 5 8 _ 273")
	b.says("#play-verdict", "Since step %d the target cannot be made. Undo that step.", 1)
	b.plays("#play?target=605&tiles=25,100,9,6,2,5", "25 _ 9 _ 2 605")
	b.isTold("Correct", "0")
	b.plays("#play?game=train&tiles=8,1,1,5", "8 1 _ 1/5")
	b.presses("2 − 4 1 ÷ 4")
	b.isTold("Correct")

	// The 3 has passed over the 2, and the last 4 is a result, which cannot be joined.
	b.plays("#play?target=5&tiles=1,2,2,9&in_order=true", "_ 2 3 9")
	b.isTold("Keep going", "7")
	b.presses("2 + 3")
	b.says("#play-verdict b", "%s is not allowed", "2 + 3 = 5")
	b.plays("#play?game=fours&target=48&tiles=4,4,4,4", "4 4 _ 4")
	b.presses("2 4 1 2 + 4")
	b.isTold("Correct")
}
