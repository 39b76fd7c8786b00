package ebitenloop_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween/plain"
)

// A drawing is made from a number that is eased, and rises by 1 in each step.
type drawing func(screen *ebiten.Image, n float64)

func box(screen *ebiten.Image, x, width float64) {
	vector.FillRect(screen, float32(x), heroRow-10, float32(width), 20, color.White, false)
}

// speckled draws a picture whose every pixel differs from its neighbours.
func speckled(size int, place func(n float64) (x, y float64)) drawing {
	random, noise := rand.New(rand.NewPCG(1, 2)), image.NewGray(image.Rect(0, 0, size, size))
	for i := range noise.Pix {
		noise.Pix[i] = uint8(random.Uint32())
	}
	sprite := ebiten.NewImageFromImage(noise)
	return func(screen *ebiten.Image, n float64) {
		var op ebiten.DrawImageOptions
		op.GeoM.Translate(place(n))
		screen.DrawImage(sprite, &op)
	}
}

func requireShares(t *testing.T, want float64, drawings func() map[string]drawing) {
	t.Helper()
	underBoth(t, func(t *testing.T, start starter) {
		for name, draw := range drawings() {
			s := newStage(interpolated)
			s.game.draw = func(screen *ebiten.Image) { draw(screen, *s.x()/10) }
			start(s).run(time.Second / 2)
			share, moved := s.loop.Stutter()
			assert.True(t, moved, name)
			assert.InDelta(t, want, share, 0.01, name)
		}
	})
}

func TestTheXRaySeesALeapInsideTheStep(t *testing.T) {
	requireShares(t, 1, func() map[string]drawing {
		return map[string]drawing{
			"rounded":            func(screen *ebiten.Image, n float64) { box(screen, 8*math.Round(n), 20) },
			"by two pixels":      func(screen *ebiten.Image, n float64) { box(screen, 2*math.Round(n), 20) },
			"from tile to tile":  func(screen *ebiten.Image, n float64) { box(screen, 40*math.Round(n), 16) },
			"cut off":            func(screen *ebiten.Image, n float64) { box(screen, 8*math.Floor(n), 20) },
			"cut off, going off": func(screen *ebiten.Image, n float64) { box(screen, 8*math.Floor(30-n), 20) },
			"early in the step":  func(screen *ebiten.Image, n float64) { box(screen, 8*math.Floor(n+0.8), 20) },
			"with a texture":     speckled(40, func(n float64) (float64, float64) { return 8 * math.Round(n), 60 }),
		}
	})
}

func TestTheXRayCallsSmoothWhatIsSpreadOrAPixelWide(t *testing.T) {
	requireShares(t, 0, func() map[string]drawing {
		return map[string]drawing{
			"a pixel a step":         func(screen *ebiten.Image, n float64) { box(screen, math.Round(n), 20) },
			"a pixel, cut off":       func(screen *ebiten.Image, n float64) { box(screen, math.Floor(n), 20) },
			"two pixels a step":      func(screen *ebiten.Image, n float64) { box(screen, math.Round(2*n), 20) },
			"seven, cut off":         func(screen *ebiten.Image, n float64) { box(screen, math.Floor(7*n), 20) },
			"a bar that starts":      func(screen *ebiten.Image, n float64) { box(screen, 10, math.Round(n)) },
			"a small, fast bullet":   func(screen *ebiten.Image, n float64) { box(screen, 50*n, 3) },
			"a texture, by a pixel":  speckled(40, func(n float64) (float64, float64) { return math.Round(n), 60 + math.Round(n) }),
			"a background, likewise": speckled(400, func(n float64) (float64, float64) { return -math.Round(n), 0 }),
			"a fade":                 func(screen *ebiten.Image, n float64) { screen.Fill(color.Gray{Y: uint8(12 * n)}) },
		}
	})
}

func TestABarAtEightTimesAListedIntIsOrangeBesideABlueHero(t *testing.T) {
	underBoth(t, func(t *testing.T, start starter) {
		s, cells := newStage(interpolated), 0
		_, err := plain.Track(s.plugin, func(l *plain.List) { plain.Value(l, &cells) })
		require.NoError(t, err)
		s.everyStep(func() { cells++ })
		draw := s.game.draw
		s.game.draw = func(screen *ebiten.Image) {
			draw(screen)
			vector.FillRect(screen, 0, 200, float32(8*cells), 10, color.White, false)
		}
		e := start(s)
		e.run(time.Second)

		assert.Positive(t, find(e.screen, 205, orange))
		assert.Negative(t, find(e.screen, 205, blue))
		assert.Positive(t, find(e.screen, heroRow, blue))
		s.requireStutter(t, 80.0/480)
	})
}
