package expr

import (
	"slices"
	"testing"
)

func TestPrintingAndParsing(t *testing.T) {
	for _, c := range []struct{ ascii, value, forPeople string }{
		{"8 / (3 - 8 / 3)", "24", "8 ÷ (3 − 8 ÷ 3)"},
		{"(-4) * (1/3)", "-4/3", "(−4) × (1/3)"},
		{"2 ^ 3 ^ 2", "512", "2^3²"},
		{"(2 ^ 3) ^ 10", "1073741824", "(2³)¹⁰"},
		{"2 ^ 3! * 3", "192", "2^3! × 3"},
		{"2 ^ 2.0", "4", "2^2.0"},
		{"4! ^ (1 - 2)", "1/24", "4!^(1 − 2)"},
		{"(-1) ^ 9007199254740991", "-1", "(−1)⁹⁰⁰⁷¹⁹⁹²⁵⁴⁷⁴⁰⁹⁹¹"},
		{"(sqrt(9)!)!", "720", "((√9)!)!"},
		{"sqrt(4) ^ sqrt(4)", "4", "(√4)^√4"},
		{"sqrt(sqrt(16)) + sqrt(0!)", "3", "√√16 + √(0!)"},
		{"sqrt(sqrt(4) * sqrt(4))", "2", "√(√4 × √4)"},
		{"sqrt(1/4)", "1/2", "√(1/4)"},
		{"sqrt(.4~) + .9~", "5/3", "√.4\u0305 + .9\u0305"},
		{"-2 + 6", "4", "−2 + 6"},
		{"-(3 + 4)", "-7", "−(3 + 4)"},
		{"-(3 * 4) + -3 * -4", "0", "−(3 × 4) + −3 × −4"},
		{"2 ^ -3 * 4", "1/2", "2^−3 × 4"},
		{"2 ^ -3! / 2 ^ -2 ^ 2", "1/4", "2^−3! ÷ 2^−2²"},
		{"-2 ^ 2 - (-2) ^ 2", "-8", "−2² − (−2)²"},
		{"-(-3) + -(1/3) + -.4", "34/15", "−(−3) + −(1/3) + −.4"},
		{"sqrt(-(3 - 7))", "2", "√(−(3 − 7))"},
		{".04 + 0.40 + 4.4", "121/25", ".04 + 0.40 + 4.4"},
	} {
		if tree := Parse(c.ascii); tree == nil || tree.Value.String() != c.value || ForPeople(c.ascii) != c.forPeople {
			t.Errorf("%s: got %#v, shown as %s", c.ascii, tree, ForPeople(c.ascii))
		}
	}
	for _, text := range []string{"", "1+2", "(1)", "(1 + 2", "1 +", "1 / 0", "0 ^ 0", "2 ^ 53", "sqrt(2)", "sqrt(", "19!", "3!!", "2/4", "010", ".44~", "~", "4.", "-", "--4", "- 4", "-(4)", "(-4) ^ -(2)", "-4 - (-(3 + 4))"} {
		if tree := Parse(text); tree != nil {
			t.Errorf("%q is read as %v", text, tree)
		}
	}
}

func TestStepsOfNegations(t *testing.T) {
	got := Parse("-(-.2 * (-30) + 4 ^ -1)").AppendSteps(nil)
	want := []string{"-(.2) = -.2", "(-1/5) * (-30) = 6", "-(1) = -1", "4 ^ (-1) = 1/4", "6 + (1/4) = 25/4", "-(25/4) = -25/4"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("(sqrt(9)!)! - .4~ * 2 ^ (-1) / 0.40")
	f.Add("-(-2 + 2 ^ -3 + 7)")
	f.Fuzz(func(t *testing.T, text string) {
		if tree := Parse(text); tree != nil {
			if moved := Parse(tree.LargeFirst().String()); moved == nil || moved.Value != tree.Value || tree.Core() == "" || ForPeople(text) == "" {
				t.Errorf("%s becomes %v", text, tree.LargeFirst())
			}
		}
	})
}

func TestLargeFirst(t *testing.T) {
	for text, want := range map[string]string{
		"25 - 4 + 100 * 8":                    "100 * 8 + 25 - 4",
		"(3 - 2 + 50) * 7":                    "(50 + 3 - 2) * 7",
		"100 - 4 + 25":                        "100 - 4 + 25",
		"5 - 4 + 9007199254740990":            "5 - 4 + 9007199254740990",
		"sqrt(3 - 2 + 8) - (6 - 5 + 7) + 100": "100 + sqrt(8 + 3 - 2) - (7 + 6 - 5)",
	} {
		if got := Parse(text).LargeFirst().String(); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestCore(t *testing.T) {
	groups := [][]string{
		{"13 + 11", "(13 + 1) * 1 + 11 - 1", "(11 + 13) / (1 / 1)", "13 + 11 ^ 1 + 0 * 7"},
		{"6 * 4", "(6 + 5 - 5) * 4", "6 * 5 * 4 / 5", "(1 - 7 + 7 - 1 + 4) * 6"},
		{"23 + (2 + 3) / 5", "23 + 5 / (3 + 2)"},
		{"23 + 3 - 2"},
		{"25 - 5 / (3 + 2)", "25 - (3 + 2) / 5"},
		{"(4 - 7) * (1 - 9)", "(7 - 4) * (9 - 1) * 1"},
		{"-(3 + 4)", "-3 - 4", "-(3 + 4) * 1", "-(3 + 5) - 4 + 5"},
		{"2 ^ -1 * 8", "-2 ^ -1 * -8"},
		{"2 ^ 4"}, {"4 ^ 2"}, {"3 - 5"}, {"5 - 3"},
	}
	seen := map[string]int{}
	for i, group := range groups {
		for _, text := range group {
			core := Parse(text).Core()
			if first, known := seen[core]; known && first != i || core != Parse(group[0]).Core() {
				t.Errorf("%s has the core %s", text, core)
			}
			seen[core] = i
		}
	}
}
