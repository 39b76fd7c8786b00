package diagnose_test

import (
	"container/list"
	"math"
	"sync"
	"testing"
	"time"

	"github.com/jakecoffman/cp/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/diagnose"
	"github.com/inbetween/inbetween/plain"
)

func TestCoverageTellsWhyNothingWasFound(t *testing.T) {
	//nolint:unused // The finder reads the fields.
	type Game struct {
		sparks, none *list.List
		space        *cp.Space
		world, other donburi.World
		plugin       *inbetween.Plugin
		began        time.Time
		tiles        []int
		update       func()
		remote       vec `diagnose:"-"`
		inbox        struct {
			sync.Mutex
			places []vec
		}
	}
	r, hidden := newRig(t, easeAll), new(vec)
	g := hold[Game](r)
	*g = Game{sparks: list.New(), space: cp.NewSpace(), world: r.world, other: donburi.NewWorld(), plugin: r.p, tiles: []int{1}, began: time.Unix(1, 0)}
	g.sparks.PushBack(hidden)
	r.update(func() { hidden.X += 2 })

	assert.Empty(t, r.play(at144, 60))
	assert.Equal(t, diagnose.Coverage{Eased: 0, Unread: []string{
		"Game.inbox.places (a lock may guard it)",
		"Game.other (another world)",
		`Game.remote (tagged diagnose:"-")`,
		"Game.space (github.com/jakecoffman/cp/v2)",
		"Game.sparks (container/list)",
		"Game.tiles (a list of integers)",
		"Game.update (func)",
	}}, r.watch.Coverage())
}

func TestCoverageCountsTheNumbersThatAreEased(t *testing.T) {
	r := newRig(t, easeAll)
	g := hold[stage](r)
	r.spawn()
	_, pose := r.spawn()
	body, c := own[ball](r)
	r.ok(inbetween.ObservePose(r.p, c, inbetween.Radians, func(b *ball) (dmath.Vec2, float64) { return dmath.Vec2{X: b.x}, 0 }))
	r.list(func(l *plain.List) { plain.Position(l, &g.camera.X, &g.camera.Y) })
	assert.Empty(t, r.play(at144, 30), "a still scene")
	assert.Zero(t, r.watch.Coverage())

	r.update(func() { pose.LocalPosition.X++; pose.LocalPosition.Y++; g.camera.X++; body.x++ })
	assert.Empty(t, r.play(at144, 30))
	assert.Equal(t, 4, r.watch.Coverage().Eased)

	r.watch.Reset()
	assert.Zero(t, r.watch.Coverage())
	r.play(at144, 2)
	r.p.Close()
	assert.Equal(t, 4, r.watch.Coverage().Eased)
}

func TestAListOfCopiesIsAFinding(t *testing.T) {
	for name, list := range map[string]func(l *plain.List, sparks []spark){
		"by address": func(l *plain.List, sparks []spark) {
			for _, s := range sparks {
				plain.Position(l, &s.X, &s.Y)
			}
		},
		"by tag": func(l *plain.List, sparks []spark) {
			for _, s := range sparks {
				plain.Position(l.Of(&s.tag), &s.X, &s.Y)
			}
		},
		"one among honest ones": func(l *plain.List, sparks []spark) {
			last := sparks[1]
			plain.Position(l, &sparks[0].X, &sparks[0].Y)
			plain.Value(l, &last.X)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r, sparks := newRig(t, easeAll), make([]spark, 2)
			r.list(func(l *plain.List) { list(l, sparks) })
			r.update(func() { sparks[0].X++; sparks[1].X++ })
			assert.Equal(t, diagnose.Copies, r.only().Kind)
		})
	}
}

func TestAListThatCullsIsNoFinding(t *testing.T) {
	for _, tagged := range []bool{false, true} {
		r, sparks, eye := newRig(t, easeAll), make([]spark, 300), 0.0
		r.list(func(l *plain.List) {
			plain.Value(l, &eye)
			for i := range sparks {
				s := &sparks[i]
				if math.Abs(s.X-eye) < 20 {
					plain.Position(l.Of(map[bool]*plain.Tag{true: &s.tag}[tagged]), &s.X, &s.Y)
				}
			}
		})
		r.update(func() {
			eye = 50 * math.Sin(float64(r.steps)/9)
			for i := range sparks {
				sparks[i].X, sparks[i].Y = 100*math.Sin(float64(r.steps+7*i)/20), float64(i)
			}
		})

		assert.Empty(t, r.play(at144, 200))
		require.Greater(t, r.p.Stats().Copies, uint64(100))
	}
}
