package main

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

var (
	//go:embed pages static
	siteFiles embed.FS
	pages     = template.Must(template.ParseFS(siteFiles, "pages/*.html"))
)

// A demo is an example on the page that runs it.
type demo struct {
	example
	Next string // the name of the next, if there is one
}

// buildSite fills dir with static files: an index, and each example's source, page and program.
func buildSite(ctx context.Context, dir string) error {
	if err := writePages(ctx, dir); err != nil {
		return err
	}
	examples, err := listExamples(ctx)
	if err != nil {
		return err
	}
	for _, e := range examples {
		if _, err := goCommand(ctx, "build", "-buildvcs=false", "-ldflags=-s", "-o", filepath.Join(dir, e.Name+".wasm"), examplesPath+"/"+e.Name); err != nil {
			return err
		}
	}
	return nil
}

func writePages(ctx context.Context, dir string) error {
	examples, err := listPrograms(ctx)
	if err != nil {
		return err
	}
	next := ""
	for _, e := range slices.Backward(examples) {
		err = errors.Join(err, writePage(filepath.Join(dir, e.Name+"-source.html"), "source.html", e))
		if !e.Server {
			err = errors.Join(err, writePage(filepath.Join(dir, e.Name+".html"), "play.html", demo{e, next}))
			next = e.Name
		}
	}
	return errors.Join(err, writePage(filepath.Join(dir, "index.html"), "index.html", examples), copyAssets(ctx, dir))
}

func writePage[T example | demo | []example](file, name string, data T) error {
	var page bytes.Buffer
	if err := pages.ExecuteTemplate(&page, name, data); err != nil {
		return err
	}
	return os.WriteFile(file, page.Bytes(), 0o644)
}

// copyAssets copies the files that the pages load.
func copyAssets(ctx context.Context, dir string) error {
	goRoot, rootErr := goCommand(ctx, "env", "GOROOT")
	checkout, moduleErr := goCommand(ctx, "list", "-m", "-f", "{{.Dir}}", path.Dir(examplesPath))
	static, staticErr := fs.Sub(siteFiles, "static")
	if err := errors.Join(rootErr, moduleErr, staticErr); err != nil {
		return err
	}
	for _, file := range []string{
		filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"), // from the Go that builds the programs
		filepath.Join(checkout, "docs", "images", "compare.gif"),
	} {
		content, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, filepath.Base(file)), content, 0o644); err != nil {
			return err
		}
	}
	return os.CopyFS(dir, static)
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
