package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/census"
	"github.com/reckon/reckon/internal/service"
)

func (a *app) printCensus(w io.Writer, c *census.Result) {
	targets := c.Census.Targets
	title := groupedOf(c.Hands, "hand")
	if large := c.Census.Large; large != nil {
		title += " with " + large.Brief() + " large"
	}
	title += " against " + nameTargets(targets)
	if c.Shard != nil {
		title += fmt.Sprintf(" (shard %v)", c.Shard)
	}
	fmt.Fprintln(w, a.paint(bold, title))
	if c.Hands == 0 {
		return
	}
	fmt.Fprintf(w, "%s of %s can be solved.\n\n", grouped(c.Solvable), groupedOf(c.Hands*targets.Len(), "puzzle"))
	printByLarge(w, c)
	if targets.Len() > 1 {
		fmt.Fprintf(w, "\n%s\n", a.paint(bold, "Share of hands that make the target"))
		printChart(w, c.Tally)
		fmt.Fprintln(w)
		printNotables(w, c)
	}
}

func nameTargets(targets game.Range) string {
	if targets.Len() == 1 {
		return fmt.Sprint("the target ", targets.Min)
	}
	return fmt.Sprint("the targets ", targets)
}

// groupedOf counts things: 1 hand, 13,243 hands.
func groupedOf(n int64, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return grouped(n) + " " + thing
}

func printByLarge(w io.Writer, c *census.Result) {
	table, targets := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight), c.Census.Targets.Len()
	fmt.Fprintln(table, "large tiles\thands\tperfect\tsolvable\tshare\tchance of deal\tshare as dealt\t")
	row := func(label string, t *census.Totals) {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s\t\n", label, grouped(t.Hands), grouped(t.PerfectHands), grouped(t.Solvable),
			percent(t.Solvable, t.Hands*targets), percent(t.Weighted.Hands, c.Weighted.Hands), percent(t.Weighted.Solvable, t.Weighted.Hands*targets))
	}
	for _, large := range slices.Sorted(maps.Keys(c.ByLarge)) {
		row(fmt.Sprint(large), c.ByLarge[large])
	}
	row("all", &c.Totals)
	table.Flush()
}

// percent says 0% and 100% only where they are true.
func percent(part, whole int64) string {
	share := 100 * float64(part) / float64(whole)
	if 0 < part && part < whole {
		share = min(max(share, 0.01), 99.99)
	}
	return fmt.Sprintf("%.2f%%", share)
}

// printChart draws a bar for each stretch of targets.
func printChart(w io.Writer, t census.Tally) {
	const maxBars, width = 25, 50
	hands, first := t.ByTarget.Hands, t.ByTarget.First
	stretch := 1
	for step := 0; len(hands) > stretch*maxBars; step++ { // 1, 2, 5, 10, 20...
		stretch = stretch * [...]int{4, 5, 4}[step%3] / 2
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	for counts := range slices.Chunk(hands, stretch) {
		var made int64
		for _, count := range counts {
			made += count
		}
		tried := t.Hands * int64(len(counts))
		eighths := int(made * 8 * width / tried)
		bar := strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
		label := fmt.Sprint(first)
		if first += int64(len(counts)); len(counts) > 1 {
			label += fmt.Sprint("..", first-1)
		}
		fmt.Fprintf(table, "%s\t%s\t %s\n", label, percent(made, tried), bar)
	}
	table.Flush()
}

func printNotables(w io.Writer, c *census.Result) {
	hands := c.ByTarget.Hands
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, list := range []struct {
		title     string
		direction int
	}{{"Hardest targets", 1}, {"Easiest targets", -1}} {
		order := make([]int, len(hands))
		for i := range order {
			order[i] = i
		}
		slices.SortStableFunc(order, func(x, y int) int { return list.direction * cmp.Compare(hands[x], hands[y]) })
		for _, i := range order[:min(len(order)/2, 5)] {
			fmt.Fprintf(table, "%s\t%d\tmade by %s of the hands\n", list.title, c.ByTarget.First+int64(i), grouped(hands[i]))
			list.title = ""
		}
	}
	printHands := func(title string, list []census.Hand) {
		for _, hand := range list {
			fmt.Fprintf(table, "%s\t%s\tmakes %s of the targets\n", title, service.Spaced(hand.Tiles), grouped(int64(hand.Reachable)))
			title = ""
		}
	}
	printHands("Best hands", c.BestHands)
	printHands("Worst hands", c.WorstHands)
	table.Flush()
}
