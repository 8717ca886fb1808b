package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A workload is one comparison. Its first contender is reckon; the others are
// given as multiples of its time.
type workload struct {
	name       string
	contenders func(*lab) []contender
}

// A contender is a program that does a workload.
//
// Its time is that of the whole process, unless its last line on stderr is
// "seconds S": then it has timed the work itself, leaving out its start-up.
type contender struct {
	name    string
	command []string
	env     []string
	stdin   string // a file's path
	units   int    // times the work is repeated in one process; 0 means once
	runs    int    // at most this many runs, for a slow one; 0 means no cap

	// answer reduces stdout to what all contenders must agree on. If nil, that
	// is all of it.
	answer func(stdout string) string
	// alone exempts a contender that does other work, and is there for scale.
	alone bool
}

// oneCore is the environment of a Go contender that may use one core.
var oneCore = []string{"GOMAXPROCS=1"}

// Most processors have no AVX-512, so it is off unless a contender's own environment turns it on.
var withoutAVX512, withAVX512 = []string{"GODEBUG=cpu.avx512f=off"}, []string{"GODEBUG="}

type sample struct {
	wall, cpu time.Duration
	peakBytes int64
}

// race runs the contenders in turns and returns the samples of each. One that has
// had its share of time gets no more turns, unless a headline needs them.
func race(name string, contenders []contender, runs int, share time.Duration) ([][]sample, error) {
	samples, spent := make([][]sample, len(contenders)), make([]time.Duration, len(contenders))
	var want string
	for run := range runs {
		for i, c := range contenders {
			hadItsShare := c.runs > 0 && run >= c.runs || run > 0 && spent[i] >= share
			if hadItsShare && (run >= headlineRuns || !isHeadlined(name, contenders, samples, i)) {
				continue
			}
			start := time.Now()
			s, answer, err := c.run()
			spent[i] += time.Since(start)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", c.name, err)
			}
			if run == 0 && i == 0 {
				want = answer
			}
			if answer != want && !c.alone {
				return nil, fmt.Errorf("%s answers %.80q, but %s answers %.80q", c.name, answer, contenders[0].name, want)
			}
			samples[i] = append(samples[i], s)
		}
	}
	return samples, nil
}

func (c contender) run() (s sample, answer string, err error) {
	// Stdout goes to a file: reading a pipe would take a core from the contender.
	stdout, err := os.CreateTemp("", "reckon-bench")
	if err != nil {
		return s, "", err
	}
	defer os.Remove(stdout.Name())
	defer stdout.Close()
	var stderr bytes.Buffer
	// A child started from here would count this process's peak memory as its
	// own. GNU time is small, and reports on the line after the child's last.
	cmd := exec.Command("time", append([]string{"--format=%M"}, c.command...)...)
	cmd.Env, cmd.Stdout, cmd.Stderr = slices.Concat(os.Environ(), withoutAVX512, c.env), stdout, &stderr
	if c.stdin != "" {
		stdin, err := os.Open(c.stdin)
		if err != nil {
			return s, "", err
		}
		defer stdin.Close()
		cmd.Stdin = stdin
	}

	start := time.Now()
	if err := cmd.Run(); err != nil {
		return s, "", fmt.Errorf("%w\n%s", err, &stderr)
	}
	s = sample{time.Since(start), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), 0}
	said := strings.Split("\n"+strings.TrimSpace(stderr.String()), "\n")
	if _, err := fmt.Sscan(said[len(said)-1], &s.peakBytes); err != nil {
		return s, "", fmt.Errorf("GNU time said %q: %w", said, err)
	}
	s.peakBytes <<= 10
	var seconds float64
	if _, err := fmt.Sscanf(said[len(said)-2], "seconds %g", &seconds); err == nil {
		s.wall = time.Duration(seconds * float64(time.Second))
	}
	s.wall /= time.Duration(max(c.units, 1))
	s.cpu /= time.Duration(max(c.units, 1))

	answer, err = c.readAnswer(stdout)
	return s, answer, err
}

func (c contender) readAnswer(stdout *os.File) (string, error) {
	if _, err := stdout.Seek(0, io.SeekStart); err != nil {
		return "", err
	}
	if c.answer != nil {
		text, err := io.ReadAll(stdout)
		return c.answer(string(text)), err
	}
	hash := sha256.New()
	_, err := io.Copy(hash, stdout)
	return fmt.Sprintf("output with SHA-256 %x", hash.Sum(nil)), err
}
