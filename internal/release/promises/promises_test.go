package promises

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/reckon/reckon/internal/cli"
)

const module = "github.com/reckon/reckon"

var update = flag.Bool("update", false, "write the present names to promised.txt")

func TestPromisesAreKept(t *testing.T) {
	current := slices.Sorted(slices.Values(slices.Concat(goNames(t), flags(cli.Commands()))))
	if *update {
		if err := os.WriteFile("promised.txt", []byte(strings.Join(current, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	record, err := os.ReadFile("promised.txt")
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(record), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range promised {
		if !slices.Contains(current, line) {
			t.Errorf("gone or changed; if users gain by that, give the upgrade step in CHANGELOG.md and use -update: %s", line)
		}
	}
	for _, line := range current {
		if !slices.Contains(promised, line) {
			t.Errorf("new, and promised once it is recorded with -update: %s", line)
		}
	}
}

func flags(cmd *cobra.Command) []string {
	lines := []string{"command " + cmd.CommandPath()}
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		line := fmt.Sprintf("command %s --%s", cmd.CommandPath(), f.Name)
		if f.NoOptDefVal == "" {
			line += " VALUE"
		}
		lines = append(lines, line)
		if f.Shorthand != "" {
			lines = append(lines, fmt.Sprintf("command %s -%s is --%s", cmd.CommandPath(), f.Shorthand, f.Name))
		}
	})
	for _, sub := range cmd.Commands() {
		lines = append(lines, flags(sub)...)
	}
	return lines
}

// goNames describes all that the module's public packages export.
func goNames(t *testing.T) []string {
	listing, err := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}}={{.Name}}={{.Export}}", module+"/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	exports, public := map[string]string{}, []string(nil)
	for line := range strings.Lines(string(listing)) {
		fields := strings.SplitN(strings.TrimSpace(line), "=", 3)
		path := fields[0]
		exports[path] = fields[2]
		if strings.HasPrefix(path, module) && !strings.Contains(path, "/internal/") && fields[1] != "main" && fields[2] != "" {
			public = append(public, path)
		}
	}
	loader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	var lines []string
	for _, path := range public {
		pkg, err := loader.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				lines = append(lines, describe(pkg.Name()+"."+name, object)...)
			}
		}
	}
	return lines
}

func describe(name string, object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", name, typeText(object.Type()), object.Val())}
	case *types.Var:
		return []string{"var " + name + " " + typeText(object.Type())}
	case *types.Func:
		return []string{"func " + name + typeText(object.Type())}
	}
	named := object.Type()
	lines := []string{"type " + typeText(named) + " " + typeText(named.Underlying())}
	if fields, ok := named.Underlying().(*types.Struct); ok {
		lines[0] = "type " + typeText(named) + " struct"
		for field := range fields.Fields() {
			if field.Exported() {
				lines = append(lines, "type "+name+" field "+field.Name()+" "+typeText(field.Type()))
			}
		}
	}
	if types.Comparable(named) {
		lines = append(lines, "type "+name+" is comparable")
	}
	for receiver, of := range map[string]types.Type{"": named, "pointer ": types.NewPointer(named)} {
		for method := range types.NewMethodSet(of).Methods() {
			onValue := types.NewMethodSet(named).Lookup(method.Obj().Pkg(), method.Obj().Name()) != nil
			if method.Obj().Exported() && onValue == (receiver == "") {
				lines = append(lines, "type "+name+" "+receiver+"method "+method.Obj().Name()+typeText(method.Type()))
			}
		}
	}
	return lines
}

// typeText leaves out the names of parameters, which may change.
func typeText(t types.Type) string {
	signature, ok := t.(*types.Signature)
	if !ok {
		return types.TypeString(t, (*types.Package).Name)
	}
	list := func(tuple *types.Tuple, variadic bool) string {
		var texts []string
		for v := range tuple.Variables() {
			texts = append(texts, typeText(v.Type()))
		}
		if variadic {
			texts = append(texts, "...")
		}
		return "(" + strings.Join(texts, ", ") + ")"
	}
	return list(signature.Params(), signature.Variadic()) + " " + list(signature.Results(), false)
}
