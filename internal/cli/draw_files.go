package cli

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/roster"
	"github.com/reckon/reckon/internal/service"
	"github.com/reckon/reckon/internal/table"
)

// drawFiles are the flags that name the files of a draw, or describe them.
type drawFiles struct {
	avoid, keep     []string
	encoding, sheet string
}

func (f *drawFiles) declare(o *service.Options) {
	o.Texts(&f.avoid, "avoid", "repeat no pair of the earlier draw in `FILE` (repeatable)").Repeated()
	o.Text(&f.encoding, "encoding", "the `NAME` of the files' encoding, if they are not UTF-8 and have no mark")
	o.Text(&f.sheet, "sheet", "the `NAME` of the workbook's sheet that has the people (default the first)")
}

// rosterCommand makes cmd read its options and files into r, and say what it read, before body.
func (a *app) rosterCommand(cmd *cobra.Command, declare func(*service.Options), r *service.DrawRules, body func(context.Context) error) *cobra.Command {
	var files drawFiles
	o := addFlags(cmd.Flags(), declare, files.declare)
	cmd.RunE = a.run(func(ctx context.Context, args []string) error {
		if err := a.readDrawOptions(o); err != nil {
			return err
		}
		if err := a.readDraw(ctx, args[0], &files, r); err != nil {
			return err
		}
		a.sayWhatWasRead(r.Roster, r.Notes())
		return body(ctx)
	})
	return cmd
}

func (a *app) readDrawOptions(o *service.Options) error {
	return cmp.Or(a.read(o, nil), a.checkDrawExtension())
}

// readDraw reads the roster at path and the draws to avoid.
func (a *app) readDraw(ctx context.Context, path string, f *drawFiles, r *service.DrawRules) error {
	_, err := a.inputs(false, path)
	if err != nil {
		return err
	}
	r.Roster, err = readFile(ctx, a, path, func(file io.Reader) (*roster.Roster, error) {
		source, err := a.readSource(file, f.sheet, f.encoding)
		if err != nil {
			return nil, err
		}
		name := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(path), ".gz"), ".zst")
		source.IsTable = source.IsTable || extensionOf(name) == ".csv" || extensionOf(name) == ".tsv"
		return roster.Read(source, r.Reading)
	})
	if err != nil {
		return err
	}
	if r.Earlier, err = a.readEarlier(ctx, f.avoid, f.encoding); err != nil {
		return err
	}
	return r.Match(r.Earlier)
}

func (a *app) readSource(file io.Reader, sheet, encoding string) (*roster.Source, error) {
	content, err := table.Unpack(file, sheet)
	if err != nil {
		return nil, err
	} else if content.Text != nil {
		return roster.FromText(content.Text, encoding)
	}
	if note := content.Note(); !note.IsZero() {
		a.note(note)
	}
	return roster.FromSheet(content.Records())
}

func (a *app) readEarlier(ctx context.Context, paths []string, encoding string) (draws []service.EarlierDraw, err error) {
	if paths, err = a.inputs(false, paths...); err != nil {
		return nil, err
	}
	for _, path := range paths {
		earlier, err := readFile(ctx, a, path, func(file io.Reader) (roster.Earlier, error) {
			source, err := a.readSource(file, "", encoding)
			if err != nil {
				return roster.Earlier{}, err
			}
			return roster.ReadPairs(source)
		})
		if err != nil {
			return nil, err
		}
		draws = append(draws, service.EarlierDraw{Name: path, Earlier: earlier})
	}
	return draws, nil
}

func (a *app) sayWhatWasRead(people *roster.Roster, notes []message.Message) {
	a.tell("%s", message.Join(people.Summary(), "; "))
	a.note(notes...)
}

// checkDrawExtension refuses an --output whose name promises another format.
func (a *app) checkDrawExtension() error {
	extension := extensionOf(a.output)
	if format, err := table.FormatOf(a.output); err != nil || format == table.Parquet || format == table.TSV {
		return fault.Hint(fault.Invalid("output", "a draw cannot be written as a %s file", extension), "end the name with .csv")
	}
	if strings.HasPrefix(extension, ".json") && !a.json {
		return fault.Hint(fault.Invalid("output", "--output %s would not hold JSON", a.output), "add --json, or end the name with .csv")
	}
	return nil
}

func (a *app) noteDrawFormat() {
	if a.json {
		a.noteMisnamed("JSON", jsonExtensions)
	} else {
		a.noteMisnamed("CSV", []string{".csv", ".txt"})
	}
}
