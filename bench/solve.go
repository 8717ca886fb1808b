package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/reckon/reckon/internal/game/hands"
	"github.com/reckon/reckon/numbers"
)

const (
	sixTiles  = "952 100 75 50 25 6 3\n"
	hutton    = "765 1 3 7 10 25 50\n"
	nineTiles = "987654321 100 75 50 25 6 3 9 8 7"
)

func solveWorkloads() []workload {
	return []workload{
		sixWorkload("six", func(numbers.Puzzle, numbers.Solution) bool { return true }),
		sixWorkload("six-easy", func(p numbers.Puzzle, s numbers.Solution) bool {
			return s.Value().Num == p.Target && s.TilesUsed() <= 4
		}),
		sixWorkload("six-unsolvable", func(p numbers.Puzzle, s numbers.Solution) bool { return s.Value().Num != p.Target }),
		repeatedWorkload("all", hutton, "panzi"),
		repeatedWorkload("reach", sixTiles, "hknrx", "hknrx-plain"),
		largeWorkload("nine", nineTiles, true),
		largeWorkload("ten", nineTiles+" 4", false),
		commandWorkload("eleven", "solve --json 98765432123 100 97 89 83 79 73 71 67 61 59 53", field("distance")),
		manyTilesWorkload("twelve", 12, "release"),
		manyTilesWorkload("fifty", 50),
		{"census", censusContenders},
		{"census-larger", largerCensuses},
		commandWorkload("census-large", "census --json --pool "+poolWith(71, 90), func(stdout string) string { return stdout }),
		{"census-four", fourLargeContenders},
		{"start-up", startUpContenders},
		{"census-growth", func(l *lab) []contender {
			return []contender{
				{name: "900 targets", command: l.reckon("census", "--json")},
				{name: "9,000 targets", command: l.reckon("census", "--json", "--targets", "100..9099"), alone: true},
			}
		}},
		{"generate-growth", func(l *lab) []contender {
			return []contender{
				{name: "10,000 puzzles", command: l.reckon("generate", "--game", "rl", "--seed", "1", "--count", "10000")},
				{name: "100,000 puzzles", command: l.reckon("generate", "--game", "rl", "--seed", "1", "--count", "100000"), alone: true},
			}
		}},
	}
}

func (l *lab) forward() []string {
	return []string{l.build("forward", "g++", "-O2", "bench/baselines/forward.cc")}
}

// distances keeps the first word of each line.
func distances(stdout string) string {
	var words []string
	for line := range strings.Lines(stdout) {
		word, _, _ := strings.Cut(strings.TrimSpace(line), " ")
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// sixWorkload times some of the standard hands, each with a target of its own.
func sixWorkload(name string, keep func(numbers.Puzzle, numbers.Solution) bool) workload {
	return workload{name, func(l *lab) []contender {
		game, err := numbers.GameNamed("countdown")
		l.fail(err)
		hands := hands.New(game.Pool, false, 6, 6)
		var lines []string
		for i := range hands.Len() {
			p := numbers.Puzzle{Target: 100 + 577*i%900, Tiles: hands.Tiles(hands.At(nil, i))}
			best, err := numbers.Solve(context.Background(), p)
			if l.fail(err); keep(p, best) {
				lines = append(lines, fmt.Sprintln(p.Target, strings.Trim(fmt.Sprint(p.Tiles), "[]")))
			}
		}
		puzzles, count := l.file(name, strings.Join(lines, "")), len(lines)
		contenders := []contender{
			{name: "reckon", command: l.job("solve", puzzles), env: oneCore, units: count, answer: distances},
			{name: "forward.cc", command: l.forward(), stdin: puzzles, units: count, answer: distances, runs: 3},
		}
		return append(contenders, l.given(contender{stdin: puzzles, units: count, answer: distances}, "hknrx", "hknrx-plain")...)
	}}
}

// repeatedWorkload times one puzzle many times over. Its peers do other work,
// so the job checks reckon's answer itself.
func repeatedWorkload(name, puzzle string, peers ...string) workload {
	const repeats = 2000
	return workload{name, func(l *lab) []contender {
		puzzles := l.file(name, strings.Repeat(puzzle, repeats))
		contenders := []contender{{name: "reckon", command: l.job(name, puzzles), env: oneCore, units: repeats}}
		return append(contenders, l.given(contender{stdin: puzzles, units: repeats, alone: true}, peers...)...)
	}}
}

// largeWorkload times one hard hand. The baseline takes minutes on more than nine tiles.
func largeWorkload(name, puzzle string, withBaseline bool) workload {
	return workload{name, func(l *lab) []contender {
		puzzles, args := l.file(name, puzzle+"\n"), append([]string{"solve", "--json"}, strings.Fields(puzzle)...)
		contenders := []contender{
			{name: "reckon", command: l.reckon(args...), answer: field("distance")},
			{name: "reckon, one core", command: l.reckon(args...), env: oneCore, answer: field("distance")},
		}
		if withBaseline {
			contenders = append(contenders, contender{name: "forward.cc", command: l.forward(), stdin: puzzles, answer: distances})
		}
		return append(contenders, l.given(contender{command: args, answer: field("distance")}, "release")...)
	}}
}

// manyTilesWorkload times ordinary targets for hands of tiles from 1 to 99, all of which must be used.
func manyTilesWorkload(name string, tiles int, peers ...string) workload {
	const count = 300
	return workload{name, func(l *lab) []contender {
		random, rows := rand.New(rand.NewPCG(1, 1)), []byte("target,nums")
		for range count {
			rows = fmt.Appendf(rows, "\n%d,", 100+random.IntN(900))
			for range tiles {
				rows = fmt.Append(rows, " ", 1+random.IntN(99))
			}
		}
		args := []string{"solve", "--use-all", "--exact", "--input", l.file(name+".csv", string(rows))}
		ours := contender{name: "reckon", command: l.reckon(args...), env: oneCore, units: count, answer: field("distance")}
		theirs := ours
		theirs.command = args
		return append([]contender{ours}, l.given(theirs, peers...)...)
	}}
}

func censusContenders(l *lab) []contender {
	contenders := []contender{{name: "reckon", command: l.reckon("census", "--json"), answer: field("solvable")}}
	return append(contenders, l.given(contender{answer: strings.TrimSpace}, "census")...)
}

// poolWith lists Countdown's small tiles and some large ones, without the ranges that the last release cannot read.
func poolWith(lowest, highest int) string {
	pool := strings.Repeat(",1,2,3,4,5,6,7,8,9,10", 2)
	for tile := lowest; tile <= highest; tile++ {
		pool += fmt.Sprint(",", tile)
	}
	return pool[1:]
}

// fourLargeContenders gives the time for each hand, beside that in television's census. An answer is the
// mistakes in it: television's total must be the published one, and sampled rows those of a census of just their tiles.
func fourLargeContenders(l *lab) []contender {
	const hands, televisionHands, televisionSolvable = 5_026_450, 13_243, "10871986"
	four := contender{name: "reckon", units: hands, answer: wrongSets}
	four.command = l.reckon("census", "--pool", "1..10,1..10,61..100", "--large", "4", "--by", "large")
	television := contender{name: "reckon, television's census", command: []string{"census", "--json"}, units: televisionHands}
	television.answer = func(stdout string) string { return strings.TrimPrefix(field("solvable")(stdout), televisionSolvable) }
	release := l.given(television, "release")
	television.command = l.reckon(television.command...)
	return append([]contender{four, television}, release...)
}

func wrongSets(stdout string) (wrong string) {
	const sets, sampled = 91_390, 5000
	lines := slices.Collect(strings.Lines(stdout))
	if len(lines) != sets {
		return fmt.Sprint(len(lines), " rows")
	}
	game, _ := numbers.GameNamed("countdown")
	for chunk := range slices.Chunk(lines, sampled) {
		var row numbers.LargeSet
		err := json.Unmarshal([]byte(chunk[0]), &row)
		game.Pool = append(game.Pool[:20], row.Large...)
		alone, censusErr := numbers.Census(context.Background(), game, nil)
		if err != nil || censusErr != nil || alone.ByLarge[4].Plain.Solvable != row.Solvable {
			wrong += chunk[0]
		}
	}
	return wrong
}

func largerCensuses(l *lab) (contenders []contender) {
	for _, flags := range []string{"--game countdown", "--game 24", "--game krypto", "--size 7", "--size 8", "--size 7 --targets 1000..9999"} {
		command := l.reckon(append([]string{"census", "--json"}, strings.Fields(flags)...)...)
		contenders = append(contenders, contender{name: "reckon census " + flags, command: command, alone: true})
	}
	return contenders
}

func startUpContenders(l *lab) []contender {
	const repeats = 200
	source := l.file("empty.go", "package main\n\nimport \"fmt\"\n\nfunc main() { fmt.Println() }\n")
	loop := func(command []string) []string {
		return l.job("repeat", append([]string{strconv.Itoa(repeats)}, command...)...)
	}
	return []contender{
		{name: "an empty Go program", command: loop([]string{l.build("empty", "go", "build", source)}), units: repeats},
		{name: "reckon 952 ...", command: loop(l.reckon(strings.Fields(sixTiles)...)), units: repeats},
	}
}

func solveJobs() []job {
	ctx := context.Background()
	return []job{
		puzzleJob("solve", appendNearest),
		puzzleJob("all", func(p numbers.Puzzle, out []byte) ([]byte, error) {
			solutions, err := numbers.All(ctx, p)
			for _, s := range solutions {
				out = append(append(out, s.String()...), '\n')
			}
			return out, cmp.Or(err, expect(len(solutions), 12))
		}),
		puzzleJob("reach", func(p numbers.Puzzle, out []byte) ([]byte, error) {
			made, err := numbers.Reach(ctx, p.Tiles, p.Rules, numbers.Range{Min: 100, Max: 999})
			return out, cmp.Or(err, expect(len(made), 832))
		}),
		{"repeat", func(args []string) (func() (string, error), error) {
			times, err := strconv.Atoi(args[0])
			return func() (string, error) {
				for range times {
					if err := exec.Command(args[1], args[2:]...).Run(); err != nil {
						return "", err
					}
				}
				return "", nil
			}, err
		}},
	}
}

// appendNearest appends a line with the best solution's distance and text.
func appendNearest(p numbers.Puzzle, out []byte) ([]byte, error) {
	best, err := numbers.Solve(context.Background(), p)
	if err != nil {
		return nil, err
	}
	out = strconv.AppendInt(out, max(best.Value().Num-p.Target, p.Target-best.Value().Num), 10)
	return append(append(append(out, ' '), best.String()...), '\n'), nil
}

func expect(got, want int) error {
	if got != want {
		return fmt.Errorf("found %d, not %d", got, want)
	}
	return nil
}

// puzzleJob answers each line, "TARGET TILE...", of a file.
func puzzleJob(name string, answer func(p numbers.Puzzle, out []byte) ([]byte, error)) job {
	return job{name, func(args []string) (func() (string, error), error) {
		text, err := os.ReadFile(args[0])
		var puzzles []numbers.Puzzle
		for line := range strings.Lines(string(text)) {
			var values []int64
			for word := range strings.FieldsSeq(line) {
				value, parseErr := strconv.ParseInt(word, 10, 64)
				values, err = append(values, value), cmp.Or(err, parseErr)
			}
			puzzles = append(puzzles, numbers.Puzzle{Target: values[0], Tiles: values[1:]})
		}
		return func() (_ string, err error) {
			var out []byte
			for i := 0; i < len(puzzles) && err == nil; i++ {
				out, err = answer(puzzles[i], out)
			}
			return string(out), err
		}, err
	}}
}
