package service

import (
	"strings"

	"github.com/reckon/reckon/internal/fault"
)

// Additions are what --add asks of solve and generate.
type Additions struct{ Steps, Solutions, Difficulty bool }

// Declare declares --add.
func (a *Additions) Declare(o *Options) {
	o.List("add", "also give `LIST`: some of steps, solutions (how many are distinct) and difficulty", nil, func(lists []string) error {
		return setNamed(lists, map[string]*bool{"steps": &a.Steps, "solutions": &a.Solutions, "difficulty": &a.Difficulty}, func(name string) error {
			return fault.Hint(fault.Unknown("add", "%s cannot be added", fault.Quote(name)), "choose from steps, solutions and difficulty")
		})
	}).Repeated()
}

// setNamed turns on the switches that lists name.
func setNamed(lists []string, switches map[string]*bool, unknown func(name string) error) error {
	for _, name := range CommaWords(strings.Join(lists, ",")) {
		on := switches[strings.ToLower(name)]
		if on == nil {
			return unknown(name)
		}
		*on = true
	}
	return nil
}
