package main

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"html/template"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const examplesPath = "github.com/inbetween/inbetween/examples"

// servers are the examples that listen on a port, which a browser cannot do.
var servers = []string{"gallery", "network"}

var (
	//go:embed index.html play.html
	pageFiles embed.FS
	pages     = template.Must(template.ParseFS(pageFiles, "*.html"))
)

// An example is a program, and the first sentence of its doc comment.
type example struct{ Name, About string }

func listExamples(ctx context.Context) ([]example, error) {
	out, err := goCommand(ctx, "list", "-find", "-f", `{{if eq .Name "main"}}{{.ImportPath}} {{.Doc}}{{end}}`, examplesPath+"/...")
	if err != nil {
		return nil, err
	}
	var examples []example
	for line := range strings.Lines(out) {
		importPath, about, _ := strings.Cut(strings.TrimSpace(line), " ")
		if name := path.Base(importPath); path.Dir(importPath) == examplesPath && !slices.Contains(servers, name) {
			examples = append(examples, example{name, about})
		}
	}
	if len(examples) == 0 {
		return nil, fmt.Errorf("found nothing in %s; run this inside the checkout", examplesPath)
	}
	return examples, nil
}

// buildSite fills dir with static files: an index, and a page and a program for each example.
func buildSite(ctx context.Context, dir string) error {
	examples, err := listExamples(ctx)
	if err != nil {
		return err
	}
	for _, e := range examples {
		if _, err := goCommand(ctx, "build", "-buildvcs=false", "-ldflags=-s", "-o", filepath.Join(dir, e.Name+".wasm"), examplesPath+"/"+e.Name); err != nil {
			return err
		}
		if err := writePage(filepath.Join(dir, e.Name+".html"), "play.html", e); err != nil {
			return err
		}
	}

	// The loader must come from the Go that built the programs.
	root, err := goCommand(ctx, "env", "GOROOT")
	if err != nil {
		return err
	}
	loader, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "wasm_exec.js"), loader, 0o644); err != nil {
		return err
	}
	return writePage(filepath.Join(dir, "index.html"), "index.html", examples)
}

func writePage[T example | []example](file, name string, data T) error {
	var page bytes.Buffer
	if err := pages.ExecuteTemplate(&page, name, data); err != nil {
		return err
	}
	return os.WriteFile(file, page.Bytes(), 0o644)
}

// goCommand runs the go command for WebAssembly, and returns what it prints.
func goCommand(ctx context.Context, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.TrimSpace(string(out)), nil
}
