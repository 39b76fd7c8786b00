package ebitenloop_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/schedules"
)

// A walker is one random motion, drawn through an eased Transform and through Smooth.
type walker struct {
	loop   ebitenloop.Loop
	plugin *inbetween.Plugin
	entry  *donburi.Entry
	random *rand.Rand
	over   int

	x, y, angle   float64
	steps, frames int // since the last frame, and compared
	crowded       bool
}

func newWalker(seed uint64, over int) *walker {
	w := &walker{random: rand.New(rand.NewPCG(seed, 23)), over: over}
	w.loop.Options = inbetween.Options{InterpolateAll: true, RotationUnit: inbetween.Radians}
	world := donburi.NewWorld()
	w.plugin = w.loop.For(world)
	w.entry = world.Entry(world.Create(transform.Transform, components.EaseOver))
	components.EaseOver.SetValue(w.entry, over)
	return w
}

func (w *walker) step() {
	w.steps++
	if w.frames == 0 || w.random.IntN(3) == 0 { // Smooth knows nothing from before its first frame
		return
	}
	w.x += 20 * w.random.NormFloat64()
	w.y += float64(w.random.IntN(3) - 1)
	w.angle = math.Remainder(w.angle+w.random.Float64()-0.3, 2*math.Pi)
	if w.random.IntN(20) == 0 {
		w.plugin.Snap(w.entry.Entity())
		w.loop.Smooth(w).Snap()
	}
	d := transform.GetTransform(w.entry)
	d.LocalPosition.X, d.LocalPosition.Y, d.LocalRotation = w.x, w.y, w.angle
}

func (w *walker) compare(t *testing.T) {
	t.Helper()
	smooth := w.loop.Smooth(w).Over(w.over)
	x, y := smooth.Position(w.x, w.y)
	angle := smooth.Angle(w.angle)
	w.crowded = w.crowded || w.steps > 1
	w.steps = 0
	if w.crowded {
		return
	}
	w.frames++
	d := transform.GetTransform(w.entry)
	if w.over == 1 {
		require.Equal(t, []float64{d.LocalPosition.X, d.LocalPosition.Y, d.LocalRotation}, []float64{x, y, angle}, "frame %d", w.frames)
	}
	turn := math.Remainder(d.LocalRotation-angle, 2*math.Pi)
	require.InDeltaSlice(t, []float64{d.LocalPosition.X, d.LocalPosition.Y, 0}, []float64{x, y, turn}, 1e-9, "frame %d", w.frames)
}

// drivers start a walker, and return how to stop its steps and start them again.
var drivers = map[string]func(w *walker, g *game) (_ ebiten.Game, pause func(bool)){
	"Wrap": func(w *walker, g *game) (ebiten.Game, func(bool)) {
		g.update = func() error { w.step(); return nil }
		return w.loop.Wrap(g, w.plugin), func(on bool) {
			ebiten.SetTPS(60)
			if on {
				ebiten.SetTPS([]int{0, ebiten.SyncWithFPS}[w.random.IntN(2)])
			}
		}
	},
	"Drive": func(w *walker, g *game) (ebiten.Game, func(bool)) {
		w.plugin.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) { w.step() })
		return w.loop.Drive(g, w.plugin, nil), func(on bool) {
			w.plugin.Resume()
			if on {
				w.plugin.Pause()
			}
		}
	},
}

func TestSmoothDrawsWhatAnEasedTransformDraws(t *testing.T) {
	for name, start := range drivers {
		for _, hz := range []float64{75, 90, 120, 144, 240} {
			t.Run(fmt.Sprintf("%s/%v", name, hz), func(t *testing.T) {
				compared := 0
				for seed := range uint64(8) {
					simulate(t, 60, func(t *testing.T) {
						w := newWalker(seed, []int{1, 3}[seed%2])
						wrapped, pause := start(w, &game{draw: func(*ebiten.Image) { w.compare(t) }})
						e := newEngine(t, wrapped, hz)
						e.noise = 300 * time.Microsecond
						for i := range 7 {
							pause(i%2 == 1)
							e.run(time.Second / 3)
						}
						compared += w.frames
						assert.Equal(t, ebitenloop.SmoothStats{Values: 2}, w.loop.SmoothStats())
					})
				}
				assert.Greater(t, compared, int(12*hz))
			})
		}
	}
}

func TestSmoothNeedsNoPlugin(t *testing.T) {
	simulate(t, 60, func(t *testing.T) {
		var loop ebitenloop.Loop
		var x float64
		var drawn []float64
		newEngine(t, loop.Wrap(&game{
			update: func() error { x += 10; return nil },
			draw:   func(*ebiten.Image) { drawn = append(drawn, loop.Smooth("x").Value(x)) },
		}), 144).run(3 * time.Second)

		rms, _ := unevenness(drawn[144:], 600.0/144)
		assert.Less(t, rms, 1.0)
	})
}
