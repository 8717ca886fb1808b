package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/reckon/reckon/internal/game/hands"
	"github.com/reckon/reckon/internal/service"
	"github.com/reckon/reckon/numbers"
)

// The load goes only to a server that the job starts on loopback, and shares the
// cores with it. It is bounded in count and in time.
const (
	webConnections = 64
	webRequests    = 40_000
	webDeadline    = time.Minute
	webHardPuzzle  = `{"target":987654321987,"tiles":[100,75,50,25,6,3,9,8,7,4,11,13],"timeout":"500ms"}`
)

// The row's times are for one request, and its CPU and memory include the
// client's. The figures that the table has no column for go in the row's name.
func webWorkloads() []workload {
	return []workload{{"web", func(l *lab) []contender {
		contenders := make([]contender, 2)
		for i, c := range []struct {
			name        string
			hardClients int
		}{{"six-tile solves, 64 connections", 0}, {"beside 4 clients of 12 tiles", 4}} {
			var runs []webFigures
			contenders[i] = contender{
				name: c.name, command: l.job("web", l.reckon(strconv.Itoa(c.hardClients))...), units: webRequests,
				answer: func(stdout string) string {
					var figures webFigures
					l.fail(json.Unmarshal([]byte(stdout), &figures))
					runs = append(runs, figures)
					slices.SortFunc(runs, func(a, b webFigures) int { return a.PerSecond - b.PerSecond })
					contenders[i].name = fmt.Sprintf("%s: %v", c.name, runs[len(runs)/2])
					return "" // the job has checked every answer
				},
			}
		}
		return contenders
	}}}
}

func webJobs() []job { return []job{{"web", prepareWebLoad}} }

type webFigures struct {
	PerSecond       int
	P99             time.Duration
	EarlyMB, LateMB int // the server's peak, after a quarter of the requests and after all
	TimedOut        int64
}

func (f webFigures) String() string {
	text := fmt.Sprintf("%d a second, 99%% within %s, server %d MB then %d MB", f.PerSecond, duration(f.P99), f.EarlyMB, f.LateMB)
	if f.TimedOut > 0 {
		text += fmt.Sprintf(", %d timed out", f.TimedOut)
	}
	return text
}

// A webLoad is a server, and the puzzles of the workload "six" with their answers.
type webLoad struct {
	server       *exec.Cmd
	url          string
	client       http.Client
	asked, wants [][]byte
}

// prepareWebLoad takes the path of reckon and the number of clients of hard puzzles.
func prepareWebLoad(args []string) (func() (string, error), error) {
	hardClients, err := strconv.Atoi(args[1])
	if err != nil {
		return nil, err
	}
	load := &webLoad{client: http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: webConnections + hardClients}}}
	if err := load.deal(); err != nil {
		return nil, err
	}
	if err := load.start(args[0]); err != nil {
		return nil, err
	}
	return func() (string, error) {
		defer load.stop()
		figures, err := load.run(hardClients)
		text, _ := json.Marshal(figures)
		return string(text), err
	}, nil
}

func (w *webLoad) deal() error {
	game, err := numbers.GameNamed("countdown")
	if err != nil {
		return err
	}
	hands := hands.New(game.Pool, false, 6, 6)
	for i := range hands.Len() {
		tiles, _ := json.Marshal(hands.Tiles(hands.At(nil, i)))
		asked := fmt.Appendf(nil, `{"target":%d,"tiles":%s}`, 100+577*i%900, tiles)
		var want bytes.Buffer
		if failure := service.Call(context.Background(), "solve", asked, &want); failure != nil {
			return failure
		}
		w.asked, w.wants = append(w.asked, asked), append(w.wants, want.Bytes())
	}
	return nil
}

func (w *webLoad) start(reckon string) error {
	w.server = exec.Command(reckon, "serve", "--addr", "127.0.0.1:0", "--json", "--timeout", (2 * webDeadline).String())
	stdout, err := w.server.StdoutPipe()
	if err == nil {
		err = w.server.Start()
	}
	if err != nil {
		return err
	}
	var announced struct{ URL string }
	err = json.NewDecoder(stdout).Decode(&announced)
	w.url = announced.URL + "api/v1/solve"
	return err
}

func (w *webLoad) stop() {
	w.client.CloseIdleConnections()
	w.server.Process.Signal(syscall.SIGTERM)
	w.server.Wait()
}

func (w *webLoad) run(hardClients int) (f webFigures, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), webDeadline)
	defer cancel()
	hardCtx, stopHard := context.WithCancel(ctx)
	defer stopHard()
	var hard, easy errgroup.Group
	var next, timedOut atomic.Int64
	for range hardClients {
		hard.Go(func() error { return w.askHard(hardCtx, &timedOut) })
	}

	latencies, start := make([]time.Duration, webRequests), time.Now()
	for range webConnections {
		easy.Go(func() error {
			for i := int(next.Add(1) - 1); i < webRequests; i = int(next.Add(1) - 1) {
				if i == webRequests/4 {
					f.EarlyMB = w.peakMB()
				}
				sent, want := time.Now(), w.wants[i%len(w.wants)]
				if got, err := w.post(ctx, w.asked[i%len(w.asked)]); err != nil || !bytes.Equal(got, want) {
					return fmt.Errorf("got %s (error: %v), want %s", got, err, want)
				}
				latencies[i] = time.Since(sent)
			}
			return nil
		})
	}
	if err := easy.Wait(); err != nil {
		return f, err
	}
	f.PerSecond, f.LateMB, f.TimedOut = int(webRequests/time.Since(start).Seconds()), w.peakMB(), timedOut.Load()
	stopHard()
	slices.Sort(latencies)
	f.P99 = latencies[webRequests*99/100]
	switch {
	case hardClients > 0 && f.TimedOut == 0:
		return f, fmt.Errorf("no hard puzzle timed out during the load")
	case hardClients == 0 && f.LateMB > f.EarlyMB*3/2:
		return f, fmt.Errorf("the server's memory grew from %d MB to %d MB", f.EarlyMB, f.LateMB)
	}
	return f, hard.Wait()
}

// askHard sends one hard puzzle after another until ctx ends.
func (w *webLoad) askHard(ctx context.Context, timedOut *atomic.Int64) error {
	for {
		got, err := w.post(ctx, []byte(webHardPuzzle))
		switch {
		case ctx.Err() != nil:
			return nil
		case !bytes.Contains(got, []byte(`"proven":false`)):
			return fmt.Errorf("a hard puzzle got %s (error: %v)", got, err)
		}
		timedOut.Add(1)
	}
}

func (w *webLoad) post(ctx context.Context, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := w.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(response.Body)
}

// peakMB is the most memory that the server has held so far, or 0 off Linux.
func (w *webLoad) peakMB() int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", w.server.Process.Pid))
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kB int
	fmt.Sscan(peak, &kB)
	return kB << 10 / 1e6
}
