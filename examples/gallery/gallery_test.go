package main

import (
	"context"
	"flag"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var withBrowser = flag.Bool("browser", false, "build the gallery and open it in Chromium")

func TestEveryExampleThatNeedsNoServerIsListed(t *testing.T) {
	examples, err := listExamples(t.Context())
	require.NoError(t, err)

	var names []string
	for _, e := range examples {
		names = append(names, e.Name)
		assert.NotEmpty(t, e.About, e.Name)
	}
	assert.Subset(t, names, []string{"compare", "custom", "minimal", "physics", "pixelart", "plain", "platformer", "prediction", "smooth", "timestep"})
	assert.NotContains(t, names, "network")
	assert.NotContains(t, names, "gallery")
}

func TestTheIndexLeadsToEachDemoAndItsSource(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, writePages(t.Context(), dir))
	read := func(name string) string {
		page, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		return string(page)
	}

	assert.Regexp(t, `(?s)Go library.*Ebitengine.*donburi.*minimal\.html.*platformer\.html.*custom\.html.*examples/network`, read("index.html"))
	assert.Contains(t, read("minimal-source.html"), "ebitenloop.Wrap(g, p)")
	files, err := fs.Glob(os.DirFS(dir), "*.html")
	require.NoError(t, err)
	for _, file := range files {
		for _, link := range regexp.MustCompile(`(?:href|src)="([^":#]+)"`).FindAllStringSubmatch(read(file), -1) {
			assert.FileExists(t, filepath.Join(dir, link[1]), file)
		}
		if file != "index.html" {
			assert.Contains(t, read(file), `href="index.html"`, "%s has no way back", file)
		}
	}
}

func TestAnImpossiblePortIsRefused(t *testing.T) {
	assert.EqualError(t, run(t.Context(), 65536, nil), "-port is 65536; it must be from 0 to 65535")
}

func TestEveryPageMovesInChromiumWithNoError(t *testing.T) {
	if !*withBrowser && os.Getenv("INBETWEEN_NO_SKIP") == "" {
		t.Skip("building for WebAssembly is slow; to run this: go test ./examples/gallery -browser")
	}
	chromium, found := findChromium()
	require.True(t, found, "there is no Chromium on PATH")
	examples, err := listExamples(t.Context())
	require.NoError(t, err)
	site, b := serveGallery(t), startBrowser(t, chromium)

	pages := []string{"index.html"}
	for _, e := range examples {
		pages = append(pages, e.Name+".html")
	}
	for _, page := range pages {
		t.Run(page, func(t *testing.T) {
			b.open(t, site+page)
			moves := keepsMoving(t, b)
			require.Empty(t, b.problems)
			assert.True(t, moves, "the scene stands still")
		})
	}

	t.Run("a missing page is noticed", func(t *testing.T) {
		b.open(t, site+"missing.html")
		assert.False(t, keepsMoving(t, b))
		assert.NotEmpty(t, b.problems)
	})

	// These share the site, since it is slow to build.
	t.Run("with a mouse and a keyboard", func(t *testing.T) { visitAtADesk(t, b, site) })
	t.Run("on a phone", func(t *testing.T) { visitOnAPhone(t, b, site, examples) })
	t.Run("with no WebGL", func(t *testing.T) {
		b := startBrowser(t, chromium, "--disable-3d-apis")
		b.open(t, site+"compare.html")
		b.waitForText(t, "#note", "needs WebGL 2")
	})
}

func serveGallery(t *testing.T) (url string) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	ready, ended := make(chan string, 1), make(chan error, 1)
	go func() { ended <- run(ctx, 0, func(url string) { ready <- url }) }()

	select {
	case url = <-ready:
		t.Cleanup(func() { stop(); assert.NoError(t, <-ended) })
	case err := <-ended:
		stop()
		require.FailNow(t, "the gallery did not start", "%v", err)
	}
	return url
}

// keepsMoving watches until the picture has changed more often than loading a
// page explains, each time by more than a counter's digits would.
func keepsMoving(t *testing.T, b *browser) bool {
	t.Helper()
	const changesWanted, pixelsWanted = 8, 500

	changes, before := 0, b.screenshot(t)
	for deadline := time.Now().Add(time.Minute); changes < changesWanted && len(b.problems) == 0 && time.Now().Before(deadline); {
		if after := b.screenshot(t); differingPixels(before, after) >= pixelsWanted {
			changes, before = changes+1, after
		}
	}
	return changes == changesWanted
}

func differingPixels(a, b image.Image) (count int) {
	area := a.Bounds().Intersect(b.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if a.At(x, y) != b.At(x, y) {
				count++
			}
		}
	}
	return count
}
