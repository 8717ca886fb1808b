package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/reckon/reckon/internal/naive"
	"github.com/reckon/reckon/numbers"
)

// operatorWorkloads time the games with more rules beside the plain twin, as we know no peer that plays them exactly.
func operatorWorkloads() []workload {
	beside := func(name string, hands int) workload {
		same := func(stdout string) string { return stdout }
		return workload{name, func(l *lab) []contender {
			return []contender{
				{name: "reckon", command: l.job(name), env: oneCore, units: hands, answer: same},
				{name: "plain twin", command: l.job(name + "-twin"), env: oneCore, units: hands, answer: same, runs: 3},
			}
		}}
	}
	return []workload{beside("fours", 1), beside("train", trainHands)}
}

const trainHands = 10_000

func operatorJobs() []job {
	ctx, fours, targets := context.Background(), []int64{4, 4, 4, 4}, numbers.Range{Min: 0, Max: 1000}
	gameJob := func(name, game string, work func(numbers.Rules) (string, error)) job {
		return job{name, func([]string) (func() (string, error), error) {
			g, err := numbers.GameNamed(game)
			return func() (string, error) { return work(g.Rules) }, err
		}}
	}
	return []job{
		gameJob("fours", "fours", func(rules numbers.Rules) (string, error) {
			made, err := numbers.Reach(ctx, fours, rules, targets)
			return fmt.Sprint(made), err
		}),
		gameJob("fours-twin", "fours", func(rules numbers.Rules) (string, error) {
			var made []int64
			for tree := range twinOf(fours, rules).Results() {
				if v := tree.Value.Num().Int64(); targets.Min <= v && v <= targets.Max {
					made = append(made, v)
				}
			}
			slices.Sort(made)
			return fmt.Sprint(slices.Compact(made)), nil
		}),
		gameJob("train", "train", func(rules numbers.Rules) (string, error) {
			return solvableTrains(func(digits []int64) error {
				_, err := numbers.SolveExact(ctx, numbers.Puzzle{Target: 10, Tiles: digits, Rules: rules})
				return err
			})
		}),
		gameJob("train-twin", "train", func(rules numbers.Rules) (string, error) {
			return solvableTrains(func(digits []int64) error {
				for tree := range twinOf(digits, rules).Results() {
					if tree.Value.Num().Int64() == 10 {
						return nil
					}
				}
				return numbers.ErrNoSolution
			})
		}),
	}
}

func twinOf(tiles []int64, rules numbers.Rules) naive.Game {
	return naive.Game{
		Tiles: tiles, UseAll: rules.UseAll, Values: rules.Values.String(), Ops: "+-*/", With: rules.With.String(), InOrder: rules.InOrder,
		Negate: !rules.NoNegation, // both games have rational values
	}
}

func solvableTrains(solve func(digits []int64) error) (string, error) {
	solvable := 0
	for n := range int64(trainHands) {
		if err := solve([]int64{n / 1000, n / 100 % 10, n / 10 % 10, n % 10}); err == nil {
			solvable++
		} else if !errors.Is(err, numbers.ErrNoSolution) {
			return "", err
		}
	}
	return strconv.Itoa(solvable), nil
}
