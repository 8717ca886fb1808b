package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

const (
	pagePath  = "docs/performance.md"
	chartPath = "docs/performance.svg"
	// The page's opening table stands between these.
	tableStart = "<!-- written by go run ./bench -write -->\n"
	tableEnd   = "<!-- end -->\n"
)

// A headline sets one of reckon's rows in a workload against the fastest of the other programs.
type headline struct{ workload, row, job string }

// headlines are at most 17, so that the table can be taken in at a glance.
var headlines = []headline{
	{"six", "reckon", "Best solution, six tiles"},
	{"six-unsolvable", "reckon", "Nearest result, six tiles, no exact one"},
	{"all", "reckon", "Every solution, six tiles"},
	{"four", "reckon", "Four tiles with fractions, in process"},
	{"four", "reckon solve --input", "Four tiles with fractions, from a file"},
	{"nine", "reckon", "Nearest result, nine tiles"},
	{"reach", "reckon", "900 targets of one hand"},
	{"census", "reckon", "Census of Countdown"},
	{"check-replies", "reckon, one core", "Checking a reply of 1 KB"},
	{"reward", "reckon.Reward", "Rewarding such a reply, from Python"},
	{"!10^6", "reckon", "!1,000,000, printed"},
	{"!10^7", "reckon", "!10,000,000, printed"},
	{"C(10^7,5*10^6)", "reckon", "C(10,000,000, 5,000,000), printed"},
	{"iterate", "reckon", "Every derangement of 11"},
	{"iterate-comb", "reckon", "Every combination of 12 from 32"},
	{"list-word", "reckon", "Listing the orders of a word"},
	{"permanent", "reckon", "Counting the draws of 26 people"},
}

// headlineRuns is the fewest turns that the two programs of a headline have.
const headlineRuns = 5

func isOurs(program string) bool { return strings.HasPrefix(program, "reckon") }

// isHeadlined reports whether contender i of a workload is in a headline: as reckon's
// row, or as the fastest other program so far. Every contender must have had a turn.
func isHeadlined(workload string, contenders []contender, samples [][]sample, i int) bool {
	fastest := !isOurs(contenders[i].name)
	for other, c := range contenders {
		fastest = fastest && (isOurs(c.name) || median(samples[i]).wall <= median(samples[other]).wall)
	}
	return slices.ContainsFunc(headlines, func(h headline) bool { return h.workload == workload && (fastest || h.row == contenders[i].name) })
}

// A comparison is a headline with its figures.
type comparison struct {
	job, rival   string
	ours, theirs time.Duration
}

func (c comparison) ratio() float64 { return float64(c.theirs) / float64(c.ours) }

// compare reports false if reckon's row or every other program's is missing.
func (h headline) compare(all results) (c comparison, ok bool, err error) {
	c.job = h.job
	for line := range strings.Lines(all[h.workload]) {
		row := cells(line)
		wall, err := parseDuration(row[2])
		switch program := row[1]; {
		case err != nil:
			return c, false, fmt.Errorf("%s: %w", resultsPath, err)
		case program == h.row:
			c.ours = wall
		case !isOurs(program) && (c.rival == "" || wall < c.theirs):
			c.rival, c.theirs = program, wall
		}
	}
	return c, c.ours > 0 && c.theirs > 0, nil
}

func writeHeadlines(all results, heading string) error {
	var comparisons []comparison
	table := "\n| job | reckon | fastest other program measured | its time | ratio |\n|---|--:|---|--:|--:|\n"
	for _, h := range headlines {
		c, ok, err := h.compare(all)
		if err != nil {
			return err
		}
		if ok {
			comparisons = append(comparisons, c)
			table += fmt.Sprintf("| %s | %s | %s | %s | %s× |\n", c.job, duration(c.ours), c.rival, duration(c.theirs), threeFigures(c.ratio()))
		}
	}
	page, err := os.ReadFile(pagePath)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(page), tableStart)
	_, after, found := strings.Cut(rest, tableEnd)
	if !found {
		return fmt.Errorf("%s lacks the lines %q and %q", pagePath, tableStart, tableEnd)
	}
	if err := os.WriteFile(pagePath, []byte(before+tableStart+table+"\n"+heading+"\n\n"+tableEnd+after), 0o666); err != nil {
		return err
	}
	return os.WriteFile(chartPath, chart(comparisons), 0o666)
}
