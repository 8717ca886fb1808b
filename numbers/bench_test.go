package numbers

import (
	"testing"

	"github.com/reckon/reckon"
)

func BenchmarkReach(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		Reach(b.Context(), []int64{100, 75, 50, 25, 6, 3}, Rules{}, Range{100, 999})
	}
}

func BenchmarkCensus(b *testing.B) {
	game := named(b, "countdown")
	b.ReportAllocs()
	for b.Loop() {
		Census(b.Context(), game, nil)
	}
}

// BenchmarkTrainingSet solves and rates puzzles of the game rl.
func BenchmarkTrainingSet(b *testing.B) {
	var puzzles []Puzzle
	for deal := range Generate(b.Context(), named(b, "rl"), 1000, reckon.Seed("bench"), nil) {
		puzzles = append(puzzles, deal.Puzzle)
	}
	b.Run("solve", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			Solve(b.Context(), puzzles[i%len(puzzles)])
		}
	})
	b.Run("generate", func(b *testing.B) {
		b.ReportAllocs()
		for range Generate(b.Context(), named(b, "rl"), int64(b.N), reckon.Seed("bench"), nil) {
		}
	})
}

// BenchmarkMoves lists the moves from four tiles, and solves the same puzzles. A move should cost no more than a solve.
func BenchmarkMoves(b *testing.B) {
	var solvable, unsolvable []Puzzle
	for deal := range Generate(b.Context(), named(b, "24"), 1000, reckon.Seed("bench"), nil) {
		solvable = append(solvable, deal.Puzzle)
		deal.Puzzle.Target = 1009
		if _, err := SolveExact(b.Context(), deal.Puzzle); err != nil {
			unsolvable = append(unsolvable, deal.Puzzle)
		}
	}
	b.Run("solvable", func(b *testing.B) { benchmarkMoves(b, solvable) })
	b.Run("unsolvable", func(b *testing.B) { benchmarkMoves(b, unsolvable) })
}

func benchmarkMoves(b *testing.B, puzzles []Puzzle) {
	b.Run("solve", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			SolveExact(b.Context(), puzzles[i%len(puzzles)])
		}
	})
	for _, name := range []string{"list", "list-and-print"} {
		b.Run(name, func(b *testing.B) {
			listed := 0
			for i := 0; b.Loop(); i++ {
				moves, _ := Moves(b.Context(), puzzles[i%len(puzzles)], "")
				for _, m := range moves {
					if listed++; name != "list" {
						_, _, _ = m.Step(), m.Left(), m.Position()
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(listed), "ns/move")
		})
	}
}
