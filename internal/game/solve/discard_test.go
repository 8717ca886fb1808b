package solve

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A product that overflowed once entered a table, because the flag that said so was
// assigned to _. No code of the solver may drop the flag of a value or of a form.
func TestNoFailureIsDiscarded(t *testing.T) {
	positions := token.NewFileSet()
	var files []*ast.File
	for _, folder := range strings.Fields("expr extended rational reach search sixtile solve trees") {
		paths, _ := filepath.Glob(filepath.Join("..", folder, "*.go"))
		for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
			file, err := parser.ParseFile(positions, path, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file)
		}
	}
	fallible := map[string]bool{}
	for _, file := range files {
		for _, declaration := range file.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok && mayFail(f.Type.Results) {
				fallible[f.Name.Name] = true
			}
		}
	}
	if !fallible["Apply"] || !fallible["Work"] || !fallible["play"] {
		t.Fatalf("the functions that may fail were not found: %v", fallible)
	}
	for _, file := range files {
		ast.Inspect(file, func(node ast.Node) bool {
			if s, ok := node.(*ast.AssignStmt); ok && len(s.Lhs) == 2 && lastName(s.Lhs[1]) == "_" {
				if call, ok := s.Rhs[0].(*ast.CallExpr); ok && fallible[lastName(call.Fun)] {
					t.Errorf("%v: the failure of %s is discarded", positions.Position(s.Pos()), lastName(call.Fun))
				}
			}
			return true
		})
	}
}

func mayFail(results *ast.FieldList) bool {
	if results.NumFields() != 2 || len(results.List) != 2 {
		return false
	}
	pair := fmt.Sprint(lastName(results.List[0].Type), " ", lastName(results.List[1].Type))
	return pair == "Value bool" || pair == "Value Foul" || pair == "Form bool"
}

// lastName returns Apply for expr.Apply.
func lastName(e ast.Expr) string {
	text := types.ExprString(e)
	return text[strings.LastIndex(text, ".")+1:]
}
