package web

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"html"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"
)

// unmet matches the files whose sentences the page cannot meet: it calls no such
// route, sends no such key, or sends nothing that is so malformed.
var unmet = regexp.MustCompile(`^(combin/|derange/multiset|draw/count|numbers/|` +
	`internal/(reply/|game/(census/|check/options|rules|range|game)|disk/|web/guard|table/(jsonl|text/encodings)|count/(arrange/items|formula|modular)|` +
	`service/(puzzlerow/|census|json|service|check|additions|deal|targets|arrangements_(rank|list|lines|range))))`)

// A use is where a format stands in the source.
type use struct {
	place   string
	options []int // the arguments, from 1, that name an option
}

// TestCatalogue prints the lines that the page's catalogue lacks, each ready to be filled in.
func TestCatalogue(t *testing.T) {
	formats, entries := pageFormats(t), readCatalogue(t)
	maps.Copy(formats, serviceFormats(t))
	var missing []string
	for format, used := range formats {
		if _, ok := entries[format]; !ok {
			missing = append(missing, fmt.Sprintf("%s\x00  %s: \"\",", used.place, quoteJS(format)))
		}
	}
	if slices.Sort(missing); len(missing) > 0 {
		t.Errorf("add these to page/words-*.js, with the Chinese or, if the page cannot meet one, null:\n%s", byPlace(missing))
	}
	for _, format := range slices.Sorted(maps.Keys(entries)) {
		if formats[format].place == "" {
			t.Errorf("take %q out of page/words-*.js: nothing uses it", format)
		}
		checkEntry(t, format, formats[format].options, entries[format])
	}
}

func quoteJS(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	encoder.Encode(text)
	return strings.TrimSpace(quoted.String())
}

func byPlace(lines []string) (text string) {
	last := ""
	for _, line := range lines {
		place, entry, _ := strings.Cut(line, "\x00")
		if place != last {
			text, last = text+"  // "+place+"\n", place
		}
		text += entry + "\n"
	}
	return text
}

var verb = regexp.MustCompile(`%(?:\[(\d+)\])?[a-z]`)

var flagOrOddVerb = regexp.MustCompile(`--[a-z%]|%[^sdv]`)

// checkEntry asks that an entry has Chinese, uses only values that there are, and names no option,
// since the page has none.
func checkEntry(t *testing.T, format string, options []int, entry map[string]string) {
	if entry == nil {
		return
	}
	if entry["zh"] == "" {
		t.Errorf("%q has no Chinese", format)
	}
	if entry["en"] == "" {
		entry["en"] = format
	}
	for _, text := range entry {
		next, values := 1, len(verb.FindAllString(format, -1))
		for _, match := range verb.FindAllStringSubmatch(text, -1) {
			if match[1] != "" {
				next, _ = strconv.Atoi(match[1])
			}
			if next++; next-1 > values {
				t.Errorf("%q takes a value that %q does not give", text, format)
			} else if slices.Contains(options, next-1) {
				t.Errorf(`%q names an option: reword it with "en"`, text)
			}
		}
	}
}

func readCatalogue(t *testing.T) map[string]map[string]string {
	var body string
	files, _ := filepath.Glob("page/words-*.js")
	for _, file := range files {
		body += readText(t, file)
	}
	entries := map[string]map[string]string{}
	for line := range strings.Lines(body) {
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, `"`) {
			continue
		}
		object := []byte("{" + strings.TrimSuffix(line, ",") + "}")
		var plain map[string]string
		var entry map[string]map[string]string
		if json.Unmarshal(object, &entry) == nil {
			maps.Copy(entries, entry)
		} else if err := json.Unmarshal(object, &plain); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		for format, chinese := range plain {
			entries[format] = map[string]string{"zh": chinese}
		}
	}
	return entries
}

func readText(t testing.TB, path string) string {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// pageFormats finds the texts of index.html, and those that a script gives to t or phrase.
func pageFormats(t *testing.T) map[string]use {
	formats := map[string]use{}
	_, body, _ := strings.Cut(readText(t, "page/index.html"), "<body>")
	body = regexp.MustCompile(`<!--.*-->|translate="no">[^<]*`).ReplaceAllString(body, ">")
	for _, match := range regexp.MustCompile(`>([^<>]*\pL[^<>]*)<|(?:aria-label|placeholder)="([^"]+)"`).FindAllStringSubmatch(body, -1) {
		formats[html.UnescapeString(strings.TrimSpace(match[1]+match[2]))] = use{place: "index.html"}
	}
	scripts, _ := filepath.Glob("page/*.js")
	for _, script := range append(scripts, "../site/files/backend.js") {
		for _, match := range regexp.MustCompile(`\b(?:t|phrase)\(("(?:[^"\\]|\\.)*")`).FindAllStringSubmatch(readText(t, script), -1) {
			format, _ := strconv.Unquote(match[1])
			formats[format] = use{place: filepath.Base(script)}
		}
	}
	return formats
}

// serviceFormats finds, in this package and those under it, the constants that are
// given as the parameter "format" of a function of theirs. It holds each to the rules of package message.
func serviceFormats(t *testing.T) map[string]use {
	const listing = `{{if .Module}}{{if .Module.Main}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}{{end}}`
	paths, err := exec.Command("go", "list", "-deps", "-f", listing, ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	root, _ := filepath.Abs("../..")
	files, constants, formatAt := map[string]*ast.File{}, map[string]ast.Expr{}, map[string]int{} // the last two by package.name
	for path := range strings.Lines(string(paths)) {
		path = strings.TrimSpace(path)
		file, err := parser.ParseFile(token.NewFileSet(), path, readText(t, path), parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		name, _ := filepath.Rel(root, path)
		files[filepath.ToSlash(name)] = file
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.ValueSpec:
				for i, value := range node.Values {
					constants[file.Name.Name+"."+node.Names[i].Name] = value
				}
			case *ast.FuncDecl:
				var parameters []string
				for _, field := range node.Type.Params.List {
					for _, name := range field.Names {
						parameters = append(parameters, name.Name)
					}
				}
				if at := slices.Index(parameters, "format"); at >= 0 && at == len(parameters)-2 {
					formatAt[file.Name.Name+"."+node.Name.Name] = at
				}
			}
		}
	}

	formats := map[string]use{}
	for name, file := range files {
		// A method counts as a function of the package in which it is called.
		qualified := func(e ast.Expr) string {
			if selector, ok := e.(*ast.SelectorExpr); ok {
				other := fmt.Sprint(selector.X, ".", selector.Sel)
				if _, ok := formatAt[other]; ok || constants[other] != nil || strings.HasPrefix(other, "fmt.") || other == "message.Option" {
					return other
				}
				e = selector.Sel
			}
			return fmt.Sprint(file.Name, ".", e)
		}
		var text func(ast.Expr) string
		text = func(e ast.Expr) string {
			switch e := e.(type) {
			case *ast.BasicLit:
				value, _ := strconv.Unquote(e.Value)
				return value
			case *ast.BinaryExpr:
				return text(e.X) + text(e.Y)
			}
			if value := constants[qualified(e)]; value != nil {
				return text(value)
			} else if !strings.HasSuffix(qualified(e), ".format") {
				t.Errorf("%s has a format that is no constant, so that the page cannot translate it", name)
			}
			return ""
		}
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok {
				continue
			}
			at, ok := formatAt[qualified(call.Fun)]
			if !ok || at >= len(call.Args) {
				continue
			}
			format, used := text(call.Args[at]), use{place: name}
			if flagOrOddVerb.MatchString(format) {
				t.Errorf("%s: %q must name an option by message.Option, and use only %%s, %%d and %%v", name, format)
			}
			for i, arg := range call.Args[at+1:] {
				if inner, ok := arg.(*ast.CallExpr); ok && qualified(inner.Fun) == "message.Option" {
					used.options = append(used.options, i+1)
				}
			}
			if !unmet.MatchString(name) && name > formats[format].place {
				formats[format] = used
			}
		}
	}
	maps.DeleteFunc(formats, func(format string, _ use) bool {
		return !strings.ContainsFunc(verb.ReplaceAllString(format, ""), unicode.IsLetter)
	})
	return formats
}
