package reason

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"strconv"
	"strings"
	"testing"
)

// The compiler cannot count the arguments of message.Fill, nor see a code that the manual lacks.
func TestFormatsFitAndCodesAreDocumented(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "reason.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	manual, err := os.ReadFile("../../../docs/checking.md")
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		call, ok := node.(*ast.CallExpr)
		if !ok || types.ExprString(call.Fun) != "because" {
			continue
		}
		if format := call.Args[1].(*ast.BasicLit).Value; strings.Count(format, "%") != len(call.Args)-2 {
			t.Errorf("%s has %d arguments", format, len(call.Args)-2)
		}
		literal, ok := call.Args[0].(*ast.BasicLit)
		if !ok {
			continue
		}
		if code, _ := strconv.Unquote(literal.Value); !strings.Contains(string(manual), "`"+code+"`") {
			t.Errorf("the manual lacks the code %s", code)
		}
	}
}
