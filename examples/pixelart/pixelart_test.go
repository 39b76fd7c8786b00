package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/examples/internal/paint"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

// asGame makes the test binary render, since Ebitengine needs the main thread.
const asGame = "PIXELART_TEST_AS_GAME"

const (
	scale, frameTime = 6, time.Second / 144
	noWindow         = "no window opened"
)

func TestMain(m *testing.M) {
	if os.Getenv(asGame) == "" {
		m.Run()
		return
	}
	var p photographer
	if err := ebiten.RunGame(&p); err != nil {
		if !p.started {
			fmt.Fprintln(os.Stderr, noWindow)
		}
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// settled returns a scene that Advance runs, whose camera has caught up.
func settled(naive bool) (*scene, error) {
	s, err := newScene()
	if err != nil {
		return nil, err
	}
	s.setNaive(naive)
	s.plugin.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) { s.step() })
	err = s.plugin.SetPolicy(timestep.Fixed(time.Second / stepsPerSecond))
	for range 3 * time.Second / frameTime {
		s.plugin.Advance(frameTime)
	}
	return s, err
}

// A film has, for each frame, the screen pixel at which the knight begins, and the first joint in the floor.
type film struct{ Knight, Joint []int }

// A photographer renders the scene both ways, and prints the films.
type photographer struct{ started bool }

func (p *photographer) Update() error {
	p.started = true
	films, r := map[string]film{}, newRenderer()
	for name, naive := range map[string]bool{"right": false, "naive": true} {
		s, err := settled(naive)
		if err != nil {
			return err
		}
		var f film
		for range 72 {
			s.plugin.Advance(frameTime)
			picture := r.render(s, scale)
			f.Knight = append(f.Knight, edge(picture, (floorY-9)*scale, paint.Blue))
			f.Joint = append(f.Joint, edge(picture, (floorY+8)*scale, paint.Dim))
		}
		films[name] = f
	}
	if err := json.NewEncoder(os.Stdout).Encode(films); err != nil {
		return err
	}
	return ebiten.Termination
}

func (*photographer) Draw(*ebiten.Image)         {}
func (*photographer) Layout(int, int) (int, int) { return width, height }

// edge returns the first x at which a row of pixels turns to a colour, or -1.
func edge(picture *ebiten.Image, y int, ink color.NRGBA) int {
	row := image.NewRGBA(image.Rect(0, y, width*scale, y+1))
	picture.SubImage(row.Rect).(*ebiten.Image).ReadPixels(row.Pix)
	for x := 1; x < width*scale; x++ {
		if row.RGBAAt(x, y) == color.RGBA(ink) && row.RGBAAt(x-1, y) != color.RGBA(ink) {
			return x
		}
	}
	return -1
}

func TestOnlyTheRightWayHoldsTheKnightStillAndScrollsEvenly(t *testing.T) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env, cmd.Stderr = append(os.Environ(), asGame+"=1"), &stderr
	out, err := cmd.Output()
	if strings.Contains(stderr.String(), noWindow) && os.Getenv("INBETWEEN_NO_SKIP") == "" {
		t.Skip("needs a display; try xvfb-run")
	}
	require.NoError(t, err, stderr.String())
	var films map[string]film
	require.NoError(t, json.Unmarshal(out, &films))

	type figures struct{ wobble, leastScroll, mostScroll int } // in screen pixels
	for name, want := range map[string]figures{"right": {0, 3, 4}, "naive": {6, 0, 6}} {
		f := films[name]
		require.NotContains(t, slices.Concat(f.Knight, f.Joint), -1, name)
		var scrolls []int
		for i := 1; i < len(f.Joint); i++ {
			scrolls = append(scrolls, (f.Joint[i-1]-f.Joint[i]+tile*scale)%(tile*scale))
		}
		assert.Equal(t, want, figures{slices.Max(f.Knight) - slices.Min(f.Knight), slices.Min(scrolls), slices.Max(scrolls)}, name)
	}
}

func TestTheSlimeGlidesAndStaysOnTheGrid(t *testing.T) {
	const framesPerStep = float64(time.Second/stepsPerSecond) / float64(frameTime)

	for naive, steps := range map[bool]float64{false: stepsPerMove, true: 1} {
		s, err := settled(naive)
		require.NoError(t, err)
		fastest := 0.0
		for range 144 {
			before, _ := s.cells.Drawn(s.slime.Entity())
			s.plugin.Advance(frameTime)
			after, _ := s.cells.Drawn(s.slime.Entity())
			fastest = max(fastest, after.Distance(before))

			truth, _ := s.cells.True(s.slime.Entity())
			require.Zero(t, math.Mod(truth.X, tile))
		}
		assert.InDelta(t, tile/steps/framesPerStep, fastest, 1e-6)
	}
}
