package inbetween_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// hidesAssignment allows one thing in a header: an if that declares the results of one expression.
func hidesAssignment(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.IfStmt:
		a, assigns := n.Init.(*ast.AssignStmt)
		declares := assigns && a.Tok == token.DEFINE && len(a.Rhs) == 1
		return n.Init != nil && !declares
	case *ast.SwitchStmt:
		return n.Init != nil
	case *ast.TypeSwitchStmt:
		return n.Init != nil
	}
	return false
}

func TestNoHeaderHidesAnAssignment(t *testing.T) {
	files := token.NewFileSet()
	require.NoError(t, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, 0)
		if err != nil {
			return err
		}
		for n := range ast.Preorder(file) {
			if hidesAssignment(n) {
				assert.Fail(t, "give the assignment a line of its own", files.Position(n.Pos()).String())
			}
		}
		return nil
	}))
}
