package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"

	"github.com/reckon/reckon/internal/table"
	"github.com/reckon/reckon/internal/table/jsonl"
	"github.com/reckon/reckon/numbers"
)

func dataJobs() []job {
	untimed := func(name string, work func(args []string) (string, error)) job {
		return job{name, func(args []string) (func() (string, error), error) {
			return func() (string, error) { return work(args) }, nil
		}}
	}
	return []job{untimed("write-rows", writeRows), untimed("digest-column", digestColumn), {"solve-dealt", solveDealt}}
}

// writeRows takes KIND COUNT PATH. The kinds are "puzzles" of six tiles;
// "answers", in a tag and no more; and "replies", with a kilobyte of thought before the tag.
func writeRows(args []string) (string, error) {
	kind, path := args[0], args[2]
	count, countErr := strconv.Atoi(args[1])
	format, formatErr := table.FormatOf(path)
	file, fileErr := os.Create(path)
	if err := errors.Join(countErr, formatErr, fileErr); err != nil {
		return "", err
	}
	defer file.Close()
	w := table.NewWriter(file, format, []table.Column{
		{Name: "id", Like: "0"}, {Name: "nums", Like: "[0]"}, {Name: "target", Like: "0"}, {Name: "answer", Like: `""`},
	})
	random := rand.New(rand.NewPCG(1, 2))
	for id := range int64(count) {
		tiles, target, answer := modelAnswer(random)
		switch kind {
		case "puzzles":
			puzzle := dealCountdown(id)
			tiles, target, answer = puzzle.Tiles, puzzle.Target, ""
		case "replies":
			answer = "<think>\n" + strings.Repeat("If I try 79 - 60 = 19 and then add 17, that gives 36. Not that.\n", 16) + "</think>\n" + answer
		}
		list, _ := json.Marshal(tiles)
		w.Append(func(text []byte) []byte { return strconv.AppendInt(text, id, 10) })
		w.Append(func(text []byte) []byte { return append(text, list...) })
		w.Append(func(text []byte) []byte { return strconv.AppendInt(text, target, 10) })
		w.Append(func(text []byte) []byte { return jsonl.AppendString(text, answer) })
		if err := w.EndRow(); err != nil {
			return "", err
		}
	}
	return "", w.Close()
}

// dealCountdown returns the same puzzle for the same id.
func dealCountdown(id int64) numbers.Puzzle {
	game, _ := numbers.GameNamed("countdown")
	random, pool := rand.New(rand.NewPCG(6, uint64(id))), game.Pool
	random.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
	return numbers.Puzzle{Target: 100 + random.Int64N(900), Tiles: pool[:6]}
}

// solveDealt takes COUNT, and solves the rows of "puzzles" with no file.
func solveDealt(args []string) (func() (string, error), error) {
	count, err := strconv.Atoi(args[0])
	var puzzles []numbers.Puzzle
	for id := range int64(count) {
		puzzles = append(puzzles, dealCountdown(id))
	}
	return func() (string, error) {
		hash := sha256.New()
		for _, puzzle := range puzzles {
			solution, err := numbers.Solve(context.Background(), puzzle)
			if err != nil {
				return "", err
			}
			io.WriteString(hash, solution.String()+"\n")
		}
		return fmt.Sprintf("%x", hash.Sum(nil)), nil
	}, err
}

// modelAnswer deals four tiles and answers: rightly half of the time, and
// otherwise with the wrong value, the wrong tiles or no tag.
func modelAnswer(random *rand.Rand) (tiles []int64, target int64, answer string) {
	a, b, c, d := 1+random.Int64N(99), 1+random.Int64N(99), 1+random.Int64N(9), 1+random.Int64N(9)
	tiles, target = []int64{a, b * d, c, d}, a*c+b
	form := "<answer> (%d * %d) + (%d / %d) </answer>"
	switch random.IntN(10) {
	case 0, 1, 2:
		form = "<answer> (%d * %d) - (%d / %d) </answer>"
	case 3:
		a++
	case 4:
		form = "I think that it is %d * %d + %d / %d."
	}
	return tiles, target, fmt.Sprintf(form, a, c, b*d, d)
}

// digestColumn takes PATH COLUMN. Of a verdict, only whether it is "correct"
// counts: the Python grader knows no more.
func digestColumn(args []string) (string, error) {
	rows, err := table.Open(context.Background(), args[:1], table.Options{Columns: [][]string{{args[1]}}})
	if err != nil {
		return "", err
	}
	defer os.Remove(args[0]) // so that the next contender must write its own
	defer rows.Close()
	hash := sha256.New()
	err = rows.Each(context.Background(), func(row *table.Row) error {
		text := row.Find(args[1]).Text()
		if args[1] == "verdict" && text != "correct" {
			text = "wrong"
		}
		_, err := io.WriteString(hash, text+"\n")
		return err
	})
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}
