package service

import (
	"crypto/rand"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/service/typed"
	"github.com/reckon/reckon/internal/table/jsonl"
)

// Options are the options of one request. A front hands them text or JSON, and
// [Options.Read] then reads that in the order in which they were declared.
//
// An option with help is a flag of the command and a key in JSON. One without
// is a key alone, which the command may fill from its arguments.
type Options struct {
	All    []*Option
	Style  message.Style // in which the front shows messages
	checks []func() error
	spare  []Option // a server declares them for each request, so they are made many at a time
}

// An Option is an argument, a flag or a key.
type Option struct {
	Name       string // as a flag has it
	Help       string // with the name of its value in `backquotes`
	IsSwitch   bool
	isRepeated bool
	isRequired bool
	isLong     bool // a list that maxListBytes does not bind

	texts []string
	json  json.RawMessage
	read  func(*Option) error
}

// Set gives the option a value, or one more.
func (p *Option) Set(text string) error {
	if !p.isRepeated {
		p.texts = nil
	}
	p.texts = append(p.texts, text)
	return nil
}

// Given reports whether the option has a value.
func (p *Option) Given() bool { return p.texts != nil || p.json != nil }

// Required makes JSON without the option an error.
func (p *Option) Required() *Option {
	p.isRequired = true
	return p
}

// Repeated lets the flag of a list be given several times.
func (p *Option) Repeated() *Option {
	p.isRepeated = true
	return p
}

func (p *Option) key() string { return strings.ReplaceAll(p.Name, "-", "_") }

// label names the option in a message.
func (p *Option) label() message.Message {
	if p.Help == "" {
		return message.Literal(p.key())
	}
	return message.Option(p.Name)
}

// Named returns an option, or nil.
func (o *Options) Named(name string) *Option {
	if i := slices.IndexFunc(o.All, func(p *Option) bool { return p.Name == name }); i >= 0 {
		return o.All[i]
	}
	return nil
}

// Given reports whether there is such an option, and it has a value.
func (o *Options) Given(name string) bool {
	p := o.Named(name)
	return p != nil && p.Given()
}

// Read reads the values that were given, and then checks them together.
func (o *Options) Read() error {
	for _, p := range o.All {
		if !p.Given() {
			continue
		}
		if err := p.read(p); err != nil {
			return err
		}
	}
	for _, check := range o.checks {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// Then adds a step to the end of Read.
func (o *Options) Then(check func() error) { o.checks = append(o.checks, check) }

// Exclusive refuses a request that gives more than one of the named options, which must have been
// declared already. A switch that is off does not count.
func (o *Options) Exclusive(names ...string) {
	options := make([]*Option, len(names))
	for _, p := range o.All { // a flag may follow an argument of the same name
		if i := slices.Index(names, p.Name); i >= 0 {
			options[i] = p
		}
	}
	o.Then(func() error {
		given := slices.DeleteFunc(options, func(p *Option) bool { return p == nil || !p.Given() || p.IsSwitch && !p.isOn() })
		if len(given) > 1 {
			return fault.Conflict(given[1].key(), "%s does not go with %s", given[1].label(), given[0].label())
		}
		return nil
	})
}

// Excludes refuses an option beside any of the others.
func (o *Options) Excludes(name string, others ...string) {
	for _, other := range others {
		o.Exclusive(other, name)
	}
}

func (p *Option) isOn() bool {
	on, _ := strconv.ParseBool(p.texts[0])
	return on
}

func (o *Options) add(name, help string, read func(*Option) error) *Option {
	if len(o.spare) == 0 {
		const usual = 16
		o.spare, o.All = make([]Option, usual), slices.Grow(o.All, usual)
	}
	p := &o.spare[0]
	*p, o.spare, o.All = Option{Name: name, Help: help, read: read}, o.spare[1:], append(o.All, p)
	return p
}

// Func declares an option whose text is read by parse.
func (o *Options) Func(name, help string, parse func(text string) error) *Option {
	return o.add(name, help, func(p *Option) error {
		text, err := p.text()
		if err != nil {
			return err
		}
		return parse(text)
	})
}

// List declares an option with several values. A list in JSON has them apart.
// Other text is cut up by split, unless that is nil.
func (o *Options) List(name, help string, split func(string) []string, parse func(words []string) error) *Option {
	return o.add(name, help, func(p *Option) error {
		words, err := p.words(split)
		if err != nil {
			return err
		}
		return parse(words)
	})
}

// JSON declares a key whose value is left for the request to read.
func (o *Options) JSON(to *json.RawMessage, name string) *Option {
	return o.add(name, "", func(p *Option) error {
		*to = p.json
		return nil
	})
}

// Switch declares an option that is true or false.
func (o *Options) Switch(to *bool, name, help string) *Option {
	p := o.add(name, help, func(p *Option) (err error) {
		if p.json != nil {
			p.texts = []string{excerpt(p.json).String()}
		}
		if *to, err = strconv.ParseBool(p.texts[0]); err != nil {
			return fault.Malformed(p.key(), "%s must be true or false, not %s", p.label(), p.texts[0])
		}
		return nil
	})
	p.IsSwitch = true
	return p
}

// Value declares an option that parse reads, as the functions of package typed do.
func Value[T any](o *Options, to *T, name, help string, parse func(of typed.Subject, text string) (T, error)) (p *Option) {
	p = o.Func(name, help, func(text string) (err error) {
		*to, err = parse(typed.Subject{Field: p.key(), Name: p.label()}, text)
		return err
	})
	return p
}

// Optional makes a way to parse a value into one for a pointer, which is nil
// while the option is not given.
func Optional[T int | int64](parse func(of typed.Subject, text string) (T, error)) func(of typed.Subject, text string) (*T, error) {
	return func(of typed.Subject, text string) (*T, error) {
		n, err := parse(of, text)
		return &n, err
	}
}

// AtLeast makes a way to parse a number refuse one that is too small.
func AtLeast[T int | int64](least T, parse func(of typed.Subject, text string) (T, error)) func(of typed.Subject, text string) (T, error) {
	return func(of typed.Subject, text string) (T, error) {
		n, err := parse(of, text)
		if err == nil && n < least {
			err = fault.Invalid(of.Field, "%s must be %d or more, not %d", of.Name, least, n)
		}
		return n, err
	}
}

// Text declares an option that is taken as it is.
func (o *Options) Text(to *string, name, help string) *Option {
	return Value(o, to, name, help, func(_ typed.Subject, text string) (string, error) { return text, nil })
}

// TextOrJSON is [Options.Text] for an option that may also be a JSON list or object,
// which is left for the request to read.
func (o *Options) TextOrJSON(text *string, structure *jsonl.Value, name, help string) *Option {
	return o.add(name, help, func(p *Option) (err error) {
		if len(p.json) > 0 && (p.json[0] == '[' || p.json[0] == '{') {
			*structure = jsonl.Value(p.json)
			return nil
		}
		*text, err = p.text()
		return err
	})
}

// Texts declares a list that is taken as it is.
func (o *Options) Texts(to *[]string, name, help string) *Option {
	return o.List(name, help, nil, func(texts []string) error {
		*to = texts
		return nil
	})
}

// Duration declares a length of time above 0.
func (o *Options) Duration(to *time.Duration, name, help string) *Option {
	return Value(o, to, name, help, func(of typed.Subject, text string) (time.Duration, error) {
		d, err := time.ParseDuration(typed.Plain(text))
		if err != nil || d <= 0 {
			return 0, fault.Hint(fault.Malformed(of.Field, "%s %s is not a length of time above 0", of.Name, fault.Quote(text)), "write it as 500ms or 2m")
		}
		return d, nil
	})
}

// Tiles declares a list of tiles.
func (o *Options) Tiles(to *[]int64, name, help string) *Option {
	return o.List(name, help, typed.Words, func(words []string) (err error) {
		*to, err = typed.Tiles(name, words)
		return err
	})
}

// Seed declares the seed of a request. Without one it is 130 bits from the
// operating system, as text that repeats the run.
func (o *Options) Seed(to *string) {
	p := o.Text(to, "seed", "")
	o.Then(func() error {
		if !p.Given() {
			*to = rand.Text()
		}
		return nil
	})
}
