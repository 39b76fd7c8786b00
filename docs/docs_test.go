// Package docs_test keeps the manual true: its code compiles and its links lead somewhere.
package docs_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// read returns the repository's files with one extension, by path.
func read(t *testing.T, extension string) map[string]string {
	t.Helper()
	files := map[string]string{}
	require.NoError(t, filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != extension {
			return err
		}
		text, err := os.ReadFile(path)
		files[path] = strings.ReplaceAll(string(text), "\r\n", "\n")
		return err
	}))
	return files
}

var (
	goBlock     = regexp.MustCompile("(?s)```go\n(.*?)```")
	link        = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInAnchor = regexp.MustCompile(`[^a-z0-9 _-]`)
)

// squeeze evens out what gofmt changes with the context.
func squeeze(code string) string { return " " + strings.Join(strings.Fields(code), " ") + " " }

func TestEveryGoBlockIsQuotedFromCodeThatCompiles(t *testing.T) {
	var source strings.Builder
	for _, code := range read(t, ".go") {
		source.WriteString(squeeze(code))
	}
	blocks := 0
	for page, text := range read(t, ".md") {
		for _, block := range goBlock.FindAllStringSubmatch(text, -1) {
			blocks++
			found := strings.Contains(source.String(), squeeze(block[1]))
			assert.True(t, found, "%s shows code that is in no Go file:\n%s", page, block[1])
		}
	}
	assert.NotZero(t, blocks)
}

func TestNoGoBlockStandsInTwoPlaces(t *testing.T) {
	seen := map[string]string{}
	for page, text := range read(t, ".md") {
		for _, block := range goBlock.FindAllStringSubmatch(text, -1) {
			code := squeeze(block[1])
			assert.NotContains(t, seen, code, "%s repeats %s", page, seen[code])
			seen[code] = page
		}
	}
}

func anchors(text string) (all []string) {
	for _, title := range heading.FindAllStringSubmatch(text, -1) {
		all = append(all, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-"))
	}
	return all
}

func TestEveryLinkLeadsToAFileAndItsHeading(t *testing.T) {
	pages := read(t, ".md")
	for page, text := range pages {
		for _, target := range link.FindAllStringSubmatch(goBlock.ReplaceAllString(text, ""), -1) {
			path := page
			if target[1] != "" {
				path = filepath.Join(filepath.Dir(page), target[1])
			}
			_, err := os.Stat(path)
			if assert.NoError(t, err, page) && target[2] != "" {
				assert.Contains(t, anchors(pages[path]), target[2], "%s links to %s", page, path)
			}
		}
	}
}
