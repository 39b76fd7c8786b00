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
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/examples/internal/paint"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

// asGame makes the test binary render, since Ebitengine needs the main thread.
const asGame = "SMOOTH_TEST_AS_GAME"

const noWindow = "no window opened"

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

// A shot is what the pixels of one frame show.
type shot struct {
	Holes    int         // pixels that no tile covers
	Hero     image.Point // the middle of it on the screen
	Joint    int         // the first joint between tiles in the top row
	Bat      float64     // where it is in the world
	Wrapped  bool        // in the latest step
	CameraX  float64     // where the camera should be
	TrueBatX float64
}

// A film is the game with one bat, drawn four times in each step.
type film struct {
	world  *world
	art    *art
	frames int

	lastCameraX float64
	wrapped     bool
}

func (f *film) NewStepper(time.Duration) (timestep.Stepper, error) { return f, nil }

func (f *film) Advance(time.Duration) timestep.Plan {
	f.frames++
	return timestep.Plan{Steps: max(1-f.frames%4, 0), Step: time.Second / stepsPerSecond, Alpha: f.alpha()}
}

func (f *film) alpha() float64 { return float64(f.frames%4)/4 + 0.125 }

func (f *film) step(donburi.World, schedules.Time) {
	before := f.world.bats[0].x
	f.lastCameraX = f.world.camera.x
	f.world.step(false, false)
	f.wrapped = f.world.bats[0].x < before
}

func (*film) Update() error               { return nil }
func (f *film) Draw(screen *ebiten.Image) { f.art.draw(screen, f.world, &loop) }
func (*film) Layout(int, int) (int, int)  { return width, height }

func (f *film) read(screen *ebiten.Image) shot {
	img := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(img.Pix)
	s := shot{Wrapped: f.wrapped, TrueBatX: f.world.bats[0].x}
	s.CameraX = f.lastCameraX + (f.world.camera.x-f.lastCameraX)*f.alpha()
	var hero, bat image.Rectangle
	for y := range height {
		for x := range width {
			pixel := image.Rect(x, y, x+1, y+1)
			switch ink := img.RGBAAt(x, y); {
			case ink.A != 0xff:
				s.Holes++
			case ink.B > 170:
				hero = hero.Union(pixel)
			case ink == color.RGBA(paint.Red):
				bat = bat.Union(pixel)
			}
		}
	}
	for img.RGBAAt(s.Joint, 0) == img.RGBAAt(0, 0) {
		s.Joint++
	}
	s.Hero = hero.Min.Add(hero.Max).Div(2)
	s.Bat = float64(bat.Min.X+bat.Max.X)/2 + s.CameraX
	return s
}

// A photographer renders a film, and prints its shots.
type photographer struct{ started bool }

func (p *photographer) Update() error {
	p.started = true
	f := &film{world: newWorld(), art: newArt()}
	f.world.bats = map[batID]bat{0: {vec{400, 30}, 16}}
	plugin, err := inbetween.New(donburi.NewWorld(), inbetween.Options{Policy: f})
	if err != nil {
		return err
	}
	plugin.AddSystem(schedules.FixedUpdate, f.step)
	game, screen := loop.Drive(f, plugin, nil), ebiten.NewImage(width, height)

	var shots []shot
	for range 48 {
		if err := game.Update(); err != nil {
			return err
		}
		game.Draw(screen)
		shots = append(shots, f.read(screen))
	}
	if err := json.NewEncoder(os.Stdout).Encode(shots[3:]); err != nil { // from the first step on
		return err
	}
	return ebiten.Termination
}

func (*photographer) Draw(*ebiten.Image)         {}
func (*photographer) Layout(int, int) (int, int) { return width, height }

func TestInMidStepThereIsNoSeamNoStreakAndNoWobble(t *testing.T) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env, cmd.Stderr = append(os.Environ(), asGame+"=1"), &stderr
	out, err := cmd.Output()
	if strings.Contains(stderr.String(), noWindow) && os.Getenv("INBETWEEN_NO_SKIP") == "" {
		t.Skip("needs a display; try xvfb-run")
	}
	require.NoError(t, err, stderr.String())
	var shots []shot
	require.NoError(t, json.Unmarshal(out, &shots))

	wraps := 0
	for i, s := range shots {
		assert.Zero(t, s.Holes, "a seam in frame %d", i)
		assert.Equal(t, image.Pt(width/2, height/2), s.Hero, "a wobble in frame %d", i)
		assert.InDelta(t, 0, math.Remainder(float64(s.Joint)+s.CameraX, tile), 0.5, "the floor in frame %d", i)

		behind := 16 * (0.875 - float64(i%4)/4)
		if s.Wrapped {
			behind = 0
			wraps++
		}
		assert.InDelta(t, s.TrueBatX-behind, s.Bat, 1, "the bat in frame %d", i)
	}
	assert.Equal(t, 4, wraps)
}
