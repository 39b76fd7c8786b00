package main

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// asProgram makes the test binary run main, since Ebitengine starts only once in a process.
const asProgram = "COMPARE_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	m.Run()
}

func mustMeasure(t *testing.T, set settings) *scores {
	t.Helper()
	measured, err := measure(set)
	require.NoError(t, err)
	return &measured
}

func TestEachLaneDoesWhatItsLabelSays(t *testing.T) {
	s := mustMeasure(t, settings{rate: 10, fps: 100})

	// Nine frames stand still (-1) and the tenth moves for all ten (+9).
	assert.InDelta(t, 3, s[plain].unevenness[straight].rms(), 0.01)
	assert.InDelta(t, 9, s[plain].unevenness[straight].worst, 1e-6)
	for l, lag := range map[int]float64{interpolated: 0.1, hermite: 0.1, extrapolated: 0} {
		assert.InDelta(t, 0, s[l].unevenness[straight].worst, 1e-6, lanes[l].name)
		assert.InDelta(t, lag, s[l].lag, 1e-6, lanes[l].name)
	}

	// A chord of 30 degrees falls short of its arc by the radius times 1 - cos 15.
	assert.InDelta(t, 1.363, s[interpolated].miss[orbit].worst, 0.001)
	assert.Less(t, s[hermite].miss[orbit].worst, s[interpolated].miss[orbit].worst/100)
	assert.Greater(t, s[extrapolated].miss[bounce].worst, 2*s[interpolated].miss[bounce].worst)
}

func TestHowFarEachLaneSinksIntoTheFloor(t *testing.T) {
	s, err := newScene(settings{rate: 5})
	require.NoError(t, err)
	var depth [len(lanes)]float64
	for _, f := range s.play(2*loopSeconds, 144) {
		for l := range lanes {
			depth[l] = max(depth[l], f.drawn[l][bounce].Y-floorY)
		}
	}
	assert.Zero(t, depth[interpolated])
	assert.Less(t, depth[hermite], 3.0, "a cubic can dip a little beside an impact")
	assert.Greater(t, depth[extrapolated], 50.0)
}

func TestTheRingStaysTrueThroughEveryRateAndAHitch(t *testing.T) {
	s, err := newScene(settings{rate: 7})
	require.NoError(t, err)
	w := &window{scene: s, settings: settings{rate: 7, fps: minFPS}}

	var visited []int
	for _, direction := range []int{-1, -1, -1, -1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1} {
		require.NoError(t, w.setRate(nextRate(w.settings.rate, direction)))
		visited = append(visited, w.settings.rate)
		s.plugin.Advance(time.Second)
		s.play(0.7, 60)
		assert.InDelta(t, straightSpeed*s.now, s.frame().drawn[extrapolated][straight].X, 1e-3, "at %d", w.settings.rate)
	}
	assert.Equal(t, []int{5, 3, 2, 2, 3, 5, 8, 10, 15, 20, 30, 60, 120, 240, 240}, visited)
}

func TestTheManualQuotesTheFigures(t *testing.T) {
	file, err := os.ReadFile("../../docs/choosing.md")
	require.NoError(t, err)
	page := strings.ReplaceAll(string(file), "\r\n", "\n")

	assert.Contains(t, page, mustMeasure(t, settings{rate: 20, fps: 144}).table())
	blended := mustMeasure(t, settings{rate: 20, fps: 144, blend: true}).table()
	_, rows, found := strings.Cut(blended, lanes[extrapolated].name)
	require.True(t, found)
	assert.Contains(t, page, rows)
}

func TestWithNoDisplayItReportsAndDrawsAPicture(t *testing.T) {
	if _, err := os.Stat("/dev/fb0"); runtime.GOOS != "linux" || err == nil {
		t.Skip("this machine's display cannot be hidden from Ebitengine")
	}
	dir := t.TempDir()
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env = append(os.Environ(), asProgram+"=1", "DISPLAY=", "WAYLAND_DISPLAY=", "TMPDIR="+dir)
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)

	assert.Contains(t, string(out), "There is no display")
	assert.Contains(t, string(out), mustMeasure(t, settings{rate: 5, fps: 144}).table())
	_, path, _ := strings.Cut(strings.TrimSpace(string(out)), "A picture of the motion is in ")
	require.Equal(t, dir, filepath.Dir(path))

	file, err := os.ReadFile(path)
	require.NoError(t, err)
	picture, err := png.Decode(bytes.NewReader(file))
	require.NoError(t, err)
	for l, look := range looks {
		cells := image.Rect(columns[0], 0, screenWidth, laneHeight).Add(image.Pt(0, lanesTop+l*(laneHeight+gap)))
		assert.Greater(t, countPixels(picture, cells, look.color), 2*bodySize*bodySize, lanes[l].name)
	}
}

func TestOtherFailuresAreNotTakenForNoDisplay(t *testing.T) {
	assert.False(t, noDisplay(nil))
	assert.False(t, noDisplay(errors.New("glfw: egl: failed to get EGL display")))
	assert.True(t, noDisplay(errors.New("glfw: x11: failed to open display :0")))
}

func TestBadFlagsAreNamed(t *testing.T) {
	require.EqualError(t, run([]string{"-rate", "0"}), "-rate is 0; it must be from 2 to 240")
	require.EqualError(t, run([]string{"-fps", "-1"}), "-fps is -1; it must be from 10 to 1000")
	require.EqualError(t, run([]string{"headless"}), `"headless" is not a flag; -help lists them`)
}

func TestTheAnimationIsSmallAndStuttersOnlyAtTheLeft(t *testing.T) {
	path := filepath.Join(t.TempDir(), "compare.gif")
	require.NoError(t, run([]string{"-gif", path}))
	file, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Less(t, len(file), 1_000_000)
	movie, err := gif.DecodeAll(bytes.NewReader(file))
	require.NoError(t, err)

	// A frame holds only what changed, so a body's full colour shows where it moved.
	moves := map[int]int{}
	for _, frame := range movie.Image[1 : 1+animationFPS] {
		for l, left := range map[int]int{plain: margin, interpolated: 2*margin + sideWidth} {
			if countPixels(frame, image.Rect(left, 0, left+sideWidth, animationHeight), looks[l].color) > 2*bodySize {
				moves[l]++
			}
		}
	}
	assert.Equal(t, map[int]int{plain: animationRate, interpolated: animationFPS}, moves)
}

func countPixels(img image.Image, area image.Rectangle, want color.NRGBA) (count int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if color.NRGBAModel.Convert(img.At(x, y)) == want {
				count++
			}
		}
	}
	return count
}
