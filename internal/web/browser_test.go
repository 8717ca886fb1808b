package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	cdpage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

const markup = `Al <img src=x onerror=alert(1)>`

// A test waits for so many looks at the page, not for a time, which a busy machine would use up.
const maxLooks = 1000

// maxAction ends a test whose page hangs, so that the others still run.
const maxAction = time.Minute

// TestPage drives the page of "reckon serve" in Chromium, and TestSite that of a static host.
func TestPage(t *testing.T) {
	chromium := startChromium(t)
	for _, scenario := range []scenario{
		{"Solve", driveSolve}, {"SolveKeepsWork", driveSolveKeepsWork}, {"SolveTellsTruth", driveSolveTellsTruth}, {"LostServer", driveLostServer},
		{"Addresses", driveAddresses}, {"Reach", driveReach}, {"Unloaded", driveUnloaded},
		{"Numbers", driveNumbers("en")}, {"Play", drivePlay("en")}, {"LostRound", driveLostRound},
		{"Draw", driveDraws("en")},
		{"Phone", drivePhone}, {"Chinese", driveChinese},
	} {
		t.Run(scenario.name, func(t *testing.T) {
			host := newHost(t)
			host.serve(guard(host.server.Listener.Addr(), "127.0.0.1", newMux(patientAPI())))
			scenario.drive(newTab(t, chromium, host))
		})
	}
}

type scenario struct {
	name  string
	drive func(tab)
}

func startChromium(t testing.TB) context.Context {
	if testing.Short() {
		t.Skip("Chromium is not started with -short")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(need(t, "chromium", "chromium-browser", "google-chrome")), chromedp.DisableGPU, chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("force-prefers-reduced-motion", true),
		chromedp.Flag("accept-lang", "en"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium will not start as root with one
	}
	allocator, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(cancel)
	chromium, cancel := chromedp.NewContext(allocator)
	t.Cleanup(cancel)
	if err := chromedp.Do(chromium); err != nil {
		t.Fatal(err)
	}
	return chromium
}

// A host serves one test, under a prefix. It can be stopped, and can keep requests waiting.
type host struct {
	server  *httptest.Server
	mu      sync.Mutex
	stopped bool
	held    map[string]chan struct{} // by the end of the path
}

const prefix = "/under/here"

func newHost(t testing.TB) *host {
	h := &host{server: httptest.NewUnstartedServer(nil), held: map[string]chan struct{}{}}
	t.Cleanup(func() {
		h.server.CloseClientConnections() // or Close would wait for requests that are held
		h.server.Close()
	})
	return h
}

func (h *host) serve(handler http.Handler) {
	h.server.Config.Handler = http.StripPrefix(prefix, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		stopped, held := h.stopped, h.held[filepath.Base(r.URL.Path)]
		h.mu.Unlock()
		if stopped {
			panic(http.ErrAbortHandler)
		}
		if held != nil {
			body, _ := io.ReadAll(r.Body) // only then does the server notice a client that goes
			r.Body = io.NopCloser(strings.NewReader(string(body)))
			select {
			case <-held:
			case <-r.Context().Done():
				return
			}
		}
		handler.ServeHTTP(w, r)
	}))
	h.server.Start()
}

func (h *host) stop(stopped bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.stopped = stopped
}

// hold keeps the requests for a route or a file waiting, until release is called.
func (h *host) hold(name string) (release func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	held := make(chan struct{})
	h.held[name] = held
	return func() { close(held) }
}

// A tab acts as a user does, and ends its test at the first failure.
type tab struct {
	testing.TB
	*host
	ctx context.Context
}

// helpers stand in for what a headless browser lacks, and let a test move the clock.
const helpers = `
	window.replies = [];
	window.confirm = (question) => { if (replies.length === 0) throw new Error("asked " + question); return replies.shift() };
	navigator.clipboard.writeText = async (text) => { window.copied = text };
	{ const now = Date.now; let held; window.wait = (seconds) => { held = (held ?? now()) + 1000 * seconds }; Date.now = () => held ?? now() }
	// A click that misses, because the page has just moved, is swallowed and made again.
	// So is its press, which would open a menu that takes all later clicks.
	addEventListener("mousedown", (event) => { if (window.aim && !event.target.closest(aim)) event.preventDefault() }, true);
	addEventListener("click", (event) => {
		if (!window.aim || !event.isTrusted) return;
		if (event.target.closest(aim)) window.aim = null;
		else event.preventDefault(), event.stopPropagation();
	}, true)`

func newTab(t testing.TB, chromium context.Context, h *host) tab {
	ctx, cancel := chromedp.NewContext(chromium)
	t.Cleanup(cancel)
	if err := chromedp.Do(ctx); err != nil { // a tab lives as long as the context of its first action
		t.Fatal(err)
	}
	b, console := tab{t, h, ctx}, chromedp.Console(ctx)
	run(b, chromedp.EmulateViewport(1280, 800))
	if _, err := chromedp.Call(ctx, cdpage.AddScriptToEvaluateOnNewDocument, cdpage.AddScriptToEvaluateOnNewDocumentParams{Source: helpers}); err != nil {
		t.Fatal(err)
	}
	// An exception or a breach of the policy shows in the console. So does a request that fails, which is meant.
	t.Cleanup(func() {
		b.do(`console.log("end")`)
		for message, err := range console {
			if err != nil || message.Text == "end" {
				break
			}
			if !strings.HasPrefix(message.Text, "Failed to load resource") || strings.Contains(message.Text, "404") {
				t.Errorf("console: %v", message)
			}
		}
	})
	return b
}

func run[T any](b tab, action chromedp.Action[T]) T {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, maxAction)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		b.Fatal(err)
	}
	return value
}

func (b tab) do(script string) {
	b.Helper()
	run(b, chromedp.Evaluate[chromedp.Void](script))
}

func (b tab) value(expression string) string {
	b.Helper()
	return run(b, chromedp.Evaluate[string]("String("+expression+")"))
}

// open loads the page, and goTo changes its address without that.
func (b tab) open(address string) {
	b.Helper()
	run(b, chromedp.Navigate(b.server.URL+prefix+"/"+address))
}

func (b tab) goTo(address string) {
	b.Helper()
	run(b, chromedp.Evaluate[chromedp.Void](fmt.Sprintf(`new Promise(done => { addEventListener("hashchange", () => done(), {once: true}); location.hash = %s })`, literal(address)), chromedp.EvalAwaitPromise))
}

func (b tab) reload() {
	b.Helper()
	run(b, chromedp.Reload())
}

// middle waits for an element to be on show, and scrolls it into view if need be.
func (b tab) middle(selector string) (x, y float64) {
	b.Helper()
	var point []float64
	b.eventually(func() bool {
		point = run(b, chromedp.Evaluate[[]float64](fmt.Sprintf(`[...document.querySelectorAll(%s)].filter(e => e.checkVisibility()).slice(0, 1).flatMap(e => {
			e.scrollIntoView({block: "nearest"});
			const box = e.getBoundingClientRect();
			return [box.x + box.width / 2, box.y + box.height / 2] })`, literal(selector))))
		return len(point) == 2
	}, func() string { return fmt.Sprintf("%s is not on show in %.900q", selector, b.texts("main")) })
	return point[0], point[1]
}

func (b tab) click(selectors ...string) {
	b.Helper()
	for _, selector := range selectors {
		b.hit(selector)
	}
}

// hit clicks until a click lands on the element, and returns where that was.
func (b tab) hit(selector string) (x, y float64) {
	b.Helper()
	b.do(fmt.Sprintf("window.aim = %s", literal(selector)))
	b.eventually(func() bool {
		x, y = b.middle(selector)
		run(b, chromedp.MouseClickXY(x, y))
		return b.value("window.aim") != selector
	}, func() string { return selector + " cannot be clicked" })
	return x, y
}

// confirm clicks something that must ask first, and gives the reply.
func (b tab) confirm(selector string, reply bool) {
	b.Helper()
	b.do(fmt.Sprintf("replies.push(%v)", reply))
	b.click(selector)
	b.holds("replies.length === 0")
}

// download returns what the file holds that an action saves, and its path.
func (b tab) download(action func()) (content, path string) {
	b.Helper()
	dir := b.TempDir()
	if _, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir,
	}); err != nil {
		b.Fatal(err)
	}
	action()
	b.eventually(func() bool {
		saved, _ := filepath.Glob(filepath.Join(dir, "*"))
		if len(saved) != 1 || !strings.Contains(".csv .txt", filepath.Ext(saved[0])) {
			return false
		}
		data, _ := os.ReadFile(saved[0])
		content, path = string(data), saved[0]
		return content != ""
	}, func() string { return "nothing was downloaded" })
	return content, path
}

func (b tab) press(keys string) {
	b.Helper()
	run(b, chromedp.KeyEvent(keys))
}

func (b tab) selectAll(selector string) {
	b.Helper()
	b.middle(selector)
	b.do(fmt.Sprintf(`document.querySelector(%s).focus(); document.activeElement.select()`, literal(selector)))
}

// write types over what a field holds.
func (b tab) write(selector, keys string) {
	b.Helper()
	b.selectAll(selector)
	b.press(keys)
}

// paste is write for text with tabs and line breaks.
func (b tab) paste(selector, text string) {
	b.Helper()
	b.selectAll(selector)
	run(b, chromedp.Evaluate[bool](fmt.Sprintf(`document.execCommand("insertText", false, %s)`, literal(text))))
}

func (b tab) eventually(done func() bool, failure func() string) {
	b.Helper()
	for looks := 1; !done(); looks++ {
		if looks > maxLooks {
			b.Fatal(failure())
		}
		time.Sleep(time.Duration(min(2*looks, 30)) * time.Millisecond)
	}
}

// until waits for a JavaScript expression to give text that contains want.
func (b tab) until(expression, want string) {
	b.Helper()
	b.eventually(func() bool { return strings.Contains(b.value(expression), want) },
		func() string {
			return fmt.Sprintf("%s is %.700q, want %q in it", expression, b.value(expression), want)
		})
}

func (b tab) holds(condition string) {
	b.Helper()
	b.until("Boolean("+condition+")", "true")
}

// shown is an expression for the text of the visible elements that match, with
// single spaces, and " | " between elements.
func shown(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%s)].filter(e => e.checkVisibility()).map(e => e.innerText.replace(/\s+/g, " ").trim()).join(" | ")`, literal(selector))
}

func (b tab) sees(selector, want string) {
	b.Helper()
	b.until(shown(selector), want)
}

func (b tab) texts(selector string) []string {
	b.Helper()
	return strings.Split(run(b, chromedp.Evaluate[string](shown(selector))), " | ")
}

// counts waits for a number of elements to be on show.
func (b tab) counts(selector string, want int) {
	b.Helper()
	b.until(fmt.Sprintf(`"<" + [...document.querySelectorAll(%s)].filter(e => e.checkVisibility()).length + ">"`, literal(selector)), fmt.Sprintf("<%d>", want))
}

// onScreen waits for an element to be wholly in the window, with nothing over it.
func (b tab) onScreen(selector string) {
	b.Helper()
	b.holds(fmt.Sprintf(`(e => { const box = e?.getBoundingClientRect();
		return box?.top >= 0 && box.bottom <= innerHeight && e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)) })(document.querySelector(%s))`, literal(selector)))
}

// seesError waits for an error that is tied to a field, as a screen reader finds it.
func (b tab) seesError(id, want string) {
	b.Helper()
	b.until(fmt.Sprintf(`document.querySelector("#%s[aria-invalid]")?.getAttribute("aria-describedby").split(" ").map(id => document.getElementById(id).innerText)`, id), want)
}

func literal[T any](value T) []byte {
	quoted, _ := json.Marshal(value)
	return quoted
}
