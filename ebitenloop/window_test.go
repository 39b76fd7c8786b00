package ebitenloop_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

// Ebitengine runs one game in a process, on its main thread. So each test here
// starts the test binary again, which plays a game and prints what it saw as JSON.
const gameVariable = "INBETWEEN_TEST_GAME"

const noWindow = "no window opened"

func TestMain(m *testing.M) {
	play, ok := map[string]func() (any, error){
		"pixels": playPixels, "input": playInput, "evenness": playEvenness, "xray": playXRay,
		"tests": func() (any, error) { return playTests(m) },
	}[os.Getenv(gameVariable)]
	if !ok {
		os.Exit(m.Run())
	}
	result, err := play()
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(result)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runGame(g ebiten.Game, p *inbetween.Plugin) error {
	err := ebiten.RunGame(g)
	if err != nil && p.Stats() == (inbetween.Stats{}) {
		return fmt.Errorf("%s: %w", noWindow, err)
	}
	return err
}

func skip(tb testing.TB, reason string) {
	tb.Helper()
	if os.Getenv("INBETWEEN_NO_SKIP") != "" {
		tb.Fatal(reason)
	}
	tb.Skip(reason)
}

func inWindow[Result any](tb testing.TB, name string, launcher ...string) (result Result) {
	tb.Helper()
	stdout := runSelf(tb, name, launcher)
	require.NoError(tb, json.Unmarshal(stdout, &result), string(stdout))
	return result
}

// onGPU reports whether the calling test can read pixels. If not, it runs the
// test again inside the Update of a real game, where it can.
func onGPU(t *testing.T) bool {
	t.Helper()
	if os.Getenv(gameVariable) == "tests" {
		return true
	}
	t.Log(string(runSelf(t, "tests", nil, "-test.run=^"+t.Name()+"$", "-test.v")))
	return false
}

func playTests(m *testing.M) (any, error) {
	status := -1
	err := ebiten.RunGame(&game{update: func() error { status = m.Run(); return ebiten.Termination }})
	switch {
	case status < 0:
		return nil, fmt.Errorf("%s: %w", noWindow, err)
	case status > 0:
		return nil, errors.New("the test failed")
	}
	return nil, err
}

func runSelf(tb testing.TB, name string, launcher []string, flags ...string) []byte {
	tb.Helper()
	self, err := os.Executable()
	require.NoError(tb, err)
	ctx, cancel := context.WithTimeout(tb.Context(), 2*time.Minute)
	defer cancel()

	args := slices.Concat(launcher, []string{self}, flags)
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Env, cmd.WaitDelay = append(os.Environ(), gameVariable+"="+name), time.Second
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr

	err = cmd.Run()
	if strings.Contains(stderr.String(), noWindow) {
		skip(tb, "needs a display; try xvfb-run: "+stderr.String())
	}
	require.NoError(tb, err, "%s%s", &stdout, &stderr)
	return stdout.Bytes()
}

func oneEntity(options inbetween.Options) (*inbetween.Plugin, *donburi.Entry, error) {
	world := donburi.NewWorld()
	p, err := inbetween.New(world, options)
	return p, world.Entry(world.Create(transform.Transform, inbetween.TransformInterpolation)), err
}

const stride = 40

// A sighting is where one frame's pixels show the sprite and the overlay's marks.
type sighting struct{ True, Sprite, Start, End, Drawn int }

func playPixels() (any, error) {
	p, entry, err := oneEntity(inbetween.Options{})
	if err != nil {
		return nil, err
	}
	position := &transform.GetTransform(entry).LocalPosition
	position.X, position.Y = stride, 100
	sprite := ebiten.NewImage(1, 20)
	sprite.Fill(color.White)
	var camera ebiten.GeoM
	camera.Translate(0, 50)

	var seen []sighting
	trueX := stride
	ebiten.SetTPS(4)
	err = runGame(ebitenloop.Wrap(&game{
		update: func() error {
			if position.X >= 7*stride {
				return ebiten.Termination
			}
			position.X += stride
			trueX = int(position.X)
			return nil
		},
		draw: func(screen *ebiten.Image) {
			screen.DrawImage(sprite, &ebiten.DrawImageOptions{GeoM: ebitenloop.GeoM(entry)})
			ebitenloop.DrawOverlay(screen, p, &ebitenloop.OverlayOptions{Camera: camera})
			seen = append(seen, sighting{
				True:   trueX,
				Sprite: find(screen, 110, color.RGBA{0xff, 0xff, 0xff, 0xff}),
				Start:  find(screen, 150, color.RGBA{0x4d, 0xa6, 0xff, 0xff}),
				End:    find(screen, 150, color.RGBA{0xff, 0x8c, 0x1a, 0xff}),
				Drawn:  find(screen, 150, color.RGBA{0x33, 0xff, 0x77, 0xff}),
			})
		},
	}, p), p)
	return seen, err
}

// find returns the middle of the pixels of one colour in a row, or -1.
func find(screen image.Image, y int, want color.RGBA) int {
	var xs []int
	for x := range screen.Bounds().Dx() {
		if screen.At(x, y) == want {
			xs = append(xs, x)
		}
	}
	if len(xs) == 0 {
		return -1
	}
	return xs[len(xs)/2]
}

func TestARealGameDrawsItsSpriteBetweenTwoSteps(t *testing.T) {
	var between int
	for _, s := range inWindow[[]sighting](t, "pixels") {
		require.InDelta(t, s.True-stride/2, s.Sprite, stride/2, "%+v", s)
		if s.Sprite > s.True-stride+8 && s.Sprite < s.True-8 {
			between++
			assert.InDeltaSlice(t, []int{s.True - stride, s.True, s.Sprite}, []int{s.Start, s.End, s.Drawn}, 1, "the overlay: %+v", s)
		}
	}
	assert.Positive(t, between)
}

// A tally is what the steps saw of the input.
type tally struct {
	Presses, Releases, Clicks int
	Wheel                     float64
	Text                      string
}

// playInput sends itself real events at five steps a second, and again at 500.
func playInput() (any, error) {
	p, _, err := oneEntity(inbetween.Options{})
	if err != nil {
		return nil, err
	}
	var input ebitenloop.Input
	var seen tally
	var quietSteps int
	p.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) {
		before := seen
		if input.Key(ebiten.KeyF5).JustPressed {
			seen.Presses++
		}
		if input.Key(ebiten.KeyF5).JustReleased {
			seen.Releases++
		}
		if input.MouseButton(ebiten.MouseButtonLeft).JustPressed {
			seen.Clicks++
		}
		_, wheel := input.Wheel()
		seen.Wheel += wheel
		seen.Text += string(input.Chars())
		if quietSteps++; seen != before {
			quietSteps = 0
		}
	})

	xdotool := func(args ...string) func() error { return exec.Command("xdotool", args...).Run }
	var script []func() error
	for _, step := range []time.Duration{200 * time.Millisecond, 2 * time.Millisecond} {
		script = append(script, func() error { return p.SetPolicy(timestep.Fixed(step)) })
		for range 3 {
			// Each command runs within one frame.
			script = append(script,
				xdotool("key", "--delay", "0", "F5"), xdotool("keydown", "F5"), xdotool("keyup", "F5"),
				xdotool("mousemove", "320", "240", "click", "--delay", "0", "1", "click", "--delay", "0", "4"),
				xdotool("type", "--delay", "0", "ab"))
		}
	}

	var frames int
	ebiten.SetWindowPosition(0, 0)
	err = runGame(ebitenloop.Drive(&game{update: func() error {
		// Events take a frame or two to arrive, and must not run into the next command's.
		if frames++; frames%4 != 0 || frames < 12 {
			return nil
		}
		if len(script) > 0 {
			next := script[0]
			script, quietSteps = script[1:], 0
			return next()
		}
		if quietSteps > 100 {
			return ebiten.Termination
		}
		return nil
	}}, p, &input), p)
	return seen, err
}

// The game gets a display of its own, so that no key can land in another window.
func TestStepsSeeRealInputExactlyOnce(t *testing.T) {
	_, noXvfb := exec.LookPath("xvfb-run")
	_, noXdotool := exec.LookPath("xdotool")
	if err := errors.Join(noXvfb, noXdotool); err != nil {
		skip(t, "needs xvfb-run and xdotool: "+err.Error())
	}

	assert.Equal(t, tally{Presses: 12, Releases: 12, Clicks: 6, Wheel: 6, Text: strings.Repeat("ab", 6)},
		inWindow[tally](t, "input", "xvfb-run", "-a"))
}

// A trace is each frame's movement over the ideal one, summed: with easing, and without.
type trace struct{ Eased, True []float64 }

// playEvenness runs for 10 s after 1 s of warm-up. Xvfb has no vsync, so Draw
// stands in for it by waiting for the next refresh of a 75 Hz display.
func playEvenness() (any, error) {
	const tps, refresh = 60, time.Second / 75
	p, entry, err := oneEntity(inbetween.Options{})
	if err != nil {
		return nil, err
	}
	x := &transform.GetTransform(entry).LocalPosition.X
	seen := trace{[]float64{0}, []float64{0}}
	var ticks, lastTicks, lastX float64
	var shown, lastShown time.Time

	ebiten.SetTPS(tps)
	ebiten.SetWindowSize(64, 48)
	err = runGame(ebitenloop.Wrap(&game{
		update: func() error {
			if ticks++; ticks > 11*tps {
				return ebiten.Termination
			}
			*x = ticks
			return nil
		},
		draw: func(screen *ebiten.Image) {
			vector.FillRect(screen, float32(*x)/3, 0, 8, 8, color.White, false)
			if ideal := shown.Sub(lastShown).Seconds() * tps; ticks > tps {
				last := len(seen.Eased) - 1
				seen.Eased = append(seen.Eased, seen.Eased[last]+(*x-lastX)/ideal)
				seen.True = append(seen.True, seen.True[last]+(ticks-lastTicks)/ideal)
			}
			lastTicks, lastX = ticks, *x
			lastShown, shown = shown, time.Now().Truncate(refresh).Add(refresh)
			time.Sleep(time.Until(shown))
		},
	}, p), p)
	return seen, err
}

// The figures mean something only on a machine that is otherwise idle.
func BenchmarkEvennessInARealWindow(b *testing.B) {
	for b.Loop() {
		seen := inWindow[trace](b, "evenness")
		eased, _ := unevenness(seen.Eased, 1)
		raw, _ := unevenness(seen.True, 1)
		b.ReportMetric(eased, "%-eased")
		b.ReportMetric(raw, "%-not-eased")
	}
}
