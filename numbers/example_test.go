package numbers_test

import (
	"context"
	"fmt"
	"log"

	"github.com/reckon/reckon"
	"github.com/reckon/reckon/numbers"
)

func ExampleSolve() {
	puzzle := numbers.Puzzle{Target: 602, Tiles: []int64{25, 100, 9, 6, 2, 5}}
	best, err := numbers.Solve(context.Background(), puzzle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(best.Value(), "=", best)
	fmt.Printf("%q\n", best.Steps())
	// Output:
	// 602 = 100 * 6 + 2
	// ["100 * 6 = 600" "600 + 2 = 602"]
}

func ExampleExtras() {
	rules := numbers.Rules{UseAll: true, InOrder: true, With: numbers.Root | numbers.Factorial | numbers.Concat}
	best, err := numbers.Solve(context.Background(), numbers.Puzzle{Target: 19, Tiles: []int64{4, 4, 4, 4}, Rules: rules})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(best)
	fmt.Println(best.Steps()[0])
	// Output:
	// 4! - 4 - 4 / 4
	// 4! = 24
}

func ExampleNewPuzzle() {
	tiles := []numbers.Fraction{{Num: 1, Den: 3}, {Num: -2, Den: 1}}
	puzzle := numbers.NewPuzzle(numbers.Fraction{Num: -1, Den: 6}, tiles, numbers.Rules{Values: numbers.Rational})
	best, err := numbers.Solve(context.Background(), puzzle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(best.Value(), "=", best)
	// Output: -1/6 = (1/3) / (-2)
}

func ExampleAll() {
	rules := numbers.Rules{UseAll: true, Values: numbers.Rational}
	all, err := numbers.All(context.Background(), numbers.Puzzle{Target: 24, Tiles: []int64{1, 4, 5, 6}, Rules: rules})
	if err != nil {
		log.Fatal(err)
	}
	for _, solution := range all {
		fmt.Println(solution)
	}
	// Unordered output:
	// 4 / (1 - 5 / 6)
	// 6 / (5 / 4 - 1)
}

func ExampleReach() {
	made, err := numbers.Reach(context.Background(), []int64{2, 3, 7}, numbers.Rules{}, numbers.Range{Min: 20, Max: 45})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(made)
	// Output: [20 21 23 27 35 42]
}

func ExampleDifficulty() {
	game, _ := numbers.GameNamed("24")
	for _, tiles := range [][]int64{{1, 1, 4, 6}, {3, 3, 8, 8}} {
		difficulty, err := numbers.Difficulty(context.Background(), numbers.Puzzle{Target: 24, Tiles: tiles, Rules: game.Rules})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(tiles, difficulty)
	}
	// Output:
	// [1 1 4 6] 0.11
	// [3 3 8 8] 0.8
}

func ExampleGenerate() {
	game, _ := numbers.GameNamed("rl")
	for deal, err := range numbers.Generate(context.Background(), game, 2, reckon.Seed("example"), nil) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(deal.Target, "from", deal.Tiles)
	}
	// Output:
	// 89 from [31 15 48 25]
	// 99 from [58 58 35 52]
}

func ExampleCensus() {
	game, _ := numbers.GameNamed("24")
	result, err := numbers.Census(context.Background(), game, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Plain.Solvable, "of", result.Plain.Hands, "hands make 24")
	// Output: 1362 of 1820 hands make 24
}

func ExampleMoves() {
	p := numbers.Puzzle{Target: 24, Tiles: []int64{3, 3, 8, 8}, Rules: numbers.Rules{UseAll: true, Values: numbers.Rational}}
	for from, made := "", false; !made; {
		moves, err := numbers.Moves(context.Background(), p, from)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(moves[0].Step(), moves[0].Left(), "is the first of", len(moves))
		from, made = moves[0].Position(), moves[0].Made
	}
	// Output:
	// 8 / 3 = 8/3 [8/3 3 8] is the first of 14
	// 3 - (8/3) = 1/3 [1/3 8] is the first of 18
	// 8 / (1/3) = 24 [24] is the first of 6
}
