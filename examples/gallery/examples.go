package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const examplesPath = "github.com/inbetween/inbetween/examples"

// order goes from simple to advanced. An example that is not named here comes last.
var order = []string{
	"minimal", "smooth", "plain", "compare", "platformer", "scenes", "diagnose",
	"pixelart", "physics", "timestep", "custom", "prediction", "network",
}

// servers are the examples that listen on a port, which a browser cannot do.
var servers = []string{"network"}

// An example is a program, and the first sentence of its doc comment.
type example struct {
	Name, About string
	Server      bool
	Files       []sourceFile
}

type sourceFile struct{ Name, Text string }

// listPrograms returns every example but the gallery, in order.
func listPrograms(ctx context.Context) ([]example, error) {
	out, err := goCommand(ctx, "list", "-find", "-json=Name,ImportPath,Doc,Dir,GoFiles", examplesPath+"/...")
	if err != nil {
		return nil, err
	}
	var examples []example
	for packages := json.NewDecoder(strings.NewReader(out)); packages.More(); {
		var p struct {
			Name, ImportPath, Doc, Dir string
			GoFiles                    []string
		}
		if err := packages.Decode(&p); err != nil {
			return nil, fmt.Errorf("reading go list: %w", err)
		}
		name := path.Base(p.ImportPath)
		if p.Name != "main" || path.Dir(p.ImportPath) != examplesPath || name == "gallery" {
			continue
		}
		files, err := readSource(p.Dir, p.GoFiles)
		if err != nil {
			return nil, err
		}
		examples = append(examples, example{name, p.Doc, slices.Contains(servers, name), files})
	}
	if len(examples) == 0 {
		return nil, fmt.Errorf("found nothing in %s; run this inside the checkout", examplesPath)
	}
	slices.SortStableFunc(examples, func(a, b example) int { return cmp.Compare(rank(order, a.Name), rank(order, b.Name)) })
	return examples, nil
}

// listExamples returns the examples that run in a browser.
func listExamples(ctx context.Context) ([]example, error) {
	examples, err := listPrograms(ctx)
	return slices.DeleteFunc(examples, func(e example) bool { return e.Server }), err
}

// readSource returns the named files of dir, with main.go first.
func readSource(dir string, names []string) ([]sourceFile, error) {
	first := []string{"main.go"}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(rank(first, a), rank(first, b)) })

	var files []sourceFile
	for _, name := range names {
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		files = append(files, sourceFile{name, string(text)})
	}
	return files, nil
}

// rank is the index of name in names, or their number if it is none of them.
func rank(names []string, name string) int {
	if i := slices.Index(names, name); i >= 0 {
		return i
	}
	return len(names)
}
