package diagnose_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/diagnose"
	"github.com/inbetween/inbetween/plain"
)

// careless returns a game with a mistake of each kind but a limit.
func careless(t *testing.T) *rig {
	r := newRig(t, easeAll)
	g, ship := hold[stage](r), r.ship()
	_, wraps := r.spawn()
	_, darts := r.spawn()
	fountain(r, &g.sparks, 1, func() { g.sparks = slices.DeleteFunc(g.sparks, expired) })
	listSparks(r, g, false)
	r.update(func() {
		ship.Pos.X, g.scroll, g.camera.X = ship.Pos.X+1, g.scroll+2, 3*float64(min(r.steps, 20))
		wraps.LocalPosition.X, darts.LocalPosition.X = math.Mod(wraps.LocalPosition.X+9, 640), float64(r.steps/4*16)
	})
	r.draw = func() { wraps.LocalPosition.Y++ }
	return r
}

func TestFindingsAreGroupedAndRanked(t *testing.T) {
	r := careless(t)
	var got []string
	for _, f := range r.play(at144, 200) {
		got = append(got, fmt.Sprint(int(f.Kind), " ", f.Field))
	}
	assert.Equal(t, []string{
		"1 stage.camera.X", "1 stage.scroll", "1 ShipData.Pos",
		"2 Transform.LocalPosition", "3 stage.sparks[i].X", "4 Transform.LocalPosition", "5 Transform.LocalPosition",
	}, got)
}

func TestEachFindingCanBeSilencedByItsField(t *testing.T) {
	r := careless(t)
	for _, f := range r.play(at144, 200) {
		r.watch.Ignore(f.Field)
		assert.NotContains(t, fields(r.watch.Findings()), f.Field)
	}
	r.watch.Reset()
	assert.Empty(t, r.play(at144, 200))
}

func TestIgnoreTakesWholeNames(t *testing.T) {
	for name, silenced := range map[string]int{"stage": 3, "stage.camera": 1, "camera": 1, "spark.Y": 1, "stage.sparks": 1, "stage.s": 0, "": 0} {
		r := careless(t)
		before := r.play(at144, 100)
		r.watch.Ignore(name)
		assert.Len(t, r.watch.Findings(), len(before)-silenced, name)
	}
}

func TestWatchingChangesNothing(t *testing.T) {
	record := func(t *testing.T, build func(*rig), watched bool) (frames []string) {
		r := newRig(t, easeAll)
		if build(r); r.watch != nil {
			r.watch.Close()
		}
		if watched {
			diagnose.Watch(r.p, r.game)
		}
		for range 150 {
			r.p.Advance(time.Second / 100)
			r.draw()
			frame := fmt.Sprint(r.p.Stats(), len(r.world.Archetypes()))
			for entry := range transform.Transform.Iter(r.world) {
				frame += fmt.Sprint(*transform.Transform.Get(entry))
			}
			if g, ok := r.game.(*stage); ok {
				frame += fmt.Sprint(g.camera, g.sparks, g.scroll)
			}
			frames = append(frames, frame)
		}
		return frames
	}
	games := maps.Clone(smoothGames)
	for _, m := range mistakes {
		games[m.name] = func(r *rig) { m.build(r, r.p, false) }
	}
	for name, build := range games {
		t.Run(name, func(t *testing.T) { assert.Equal(t, record(t, build, false), record(t, build, true)) })
	}
}

func TestWithNoGameWhatPlainListsIsStillChecked(t *testing.T) {
	r := careless(t)
	r.game = nil
	findings := r.play(at144, 200)

	assert.Equal(t, []string{"ShipData.Pos", "Transform.LocalPosition", "plain", "Transform.LocalPosition", "Transform.LocalPosition"}, fields(findings))
	assert.Contains(t, findings[2].String(), "plain.Tag")
}

func TestAnyValueWillDoForTheGame(t *testing.T) {
	for _, game := range []any{(*stage)(nil), stage{}, 3, "game", func() {}, []any{nil, 1.5}, map[float64]*vec{math.NaN(): {}}, &struct{}{}, new(any)} {
		r := newRig(t, easeAll)
		r.game = game
		assert.Empty(t, r.play(at144, 30))
	}
}

func TestEachLimitIsTold(t *testing.T) {
	type big struct {
		rows   [][]vec
		many   []spark
		chain  *node
		camera camera
	}
	for want, fill := range map[string]func(*big){
		"500000 numbers": func(g *big) {
			for range 1000 {
				g.rows = append(g.rows, make([]vec, 200))
			}
		},
		"20000 elements": func(g *big) { g.many = make([]spark, 1_000_000) },
		"256 links": func(g *big) {
			for range 100_000 {
				g.chain = &node{next: g.chain}
			}
		},
	} {
		r := newRig(t, easeAll)
		g := hold[big](r)
		fill(g)
		r.update(func() { g.camera.X += 2 })
		findings := r.play(at144, 24)

		require.Len(t, findings, 2, sentences(findings))
		assert.Equal(t, "big.camera.X", findings[0].Field, "what is near is read first")
		assert.Equal(t, diagnose.LimitReached, findings[1].Kind)
		assert.Contains(t, findings[1].String(), want)
		r.watch.Ignore(findings[1].Field)
		assert.Len(t, r.watch.Findings(), 1)
	}
}

// Reading either map would be a fatal error, with or without the race detector.
func TestWhatAnotherGoroutineOwnsIsLeftAlone(t *testing.T) {
	type inbox struct {
		sync.Mutex
		places map[int]vec
	}
	r := newRig(t, easeAll)
	g := hold[struct {
		inbox  *inbox
		places map[int]vec `diagnose:"-"`
	}](r)
	g.inbox, g.places = &inbox{places: map[int]vec{}}, map[int]vec{}
	var writer sync.WaitGroup
	writer.Go(func() {
		for i := range 300_000 {
			g.inbox.places[i%999], g.places[i%999] = vec{X: float64(i)}, vec{X: float64(i)}
		}
	})
	defer writer.Wait()

	assert.Empty(t, r.play(at144, 500))
}

func TestCloseEndsTheWatchingAndKeepsTheFindings(t *testing.T) {
	r := careless(t)
	early := r.play(at144, 30)
	require.NotEmpty(t, early)
	r.watch.Close()
	r.watch.Close()
	assert.Equal(t, early, r.play(at144, 200))

	second := diagnose.Watch(r.p, r.game)
	r.play(at144, 30)
	r.update(r.p.Close)
	r.p.Advance(step)
	assert.NotEmpty(t, second.Findings())
	second.Reset()
	assert.Empty(t, second.Findings())
	assert.Empty(t, diagnose.Watch(r.p, r.game).Findings())
	assert.PanicsWithValue(t, "diagnose: the plugin is nil; pass the result of inbetween.New", func() { diagnose.Watch(nil, nil) })
}

func TestItCanStartResetAndSurviveAPanicInAStep(t *testing.T) {
	r := newRig(t, easeAll)
	g := hold[stage](r)
	r.update(func() {
		switch g.camera.X += 2; g.camera.X {
		case 2:
			r.watch = diagnose.Watch(r.p, g)
		case 10:
			r.watch.Reset()
		case 20:
			panic("the game's own")
		}
	})
	assert.Panics(t, func() { r.p.Advance(12 * step) })
	assert.Equal(t, []string{"stage.camera.X"}, fields(r.play(at144, 30)))
}

// A frame has one step, in which every entity's Transform and two more of its numbers change.
func BenchmarkTenThousandEntities(b *testing.B) {
	for _, watched := range []bool{false, true} {
		b.Run(fmt.Sprint("watched=", watched), func(b *testing.B) {
			world, balls := donburi.NewWorld(), donburi.NewComponentType[struct{ vx, vy, age float64 }]()
			world.CreateMany(10_000, transform.Transform, balls)
			p, err := inbetween.New(world, easeAll)
			require.NoError(b, err)
			if watched {
				diagnose.Watch(p, nil)
			}
			for b.Loop() {
				p.BeginStep(step)
				for entry := range balls.Iter(world) {
					ball, at := balls.Get(entry), &transform.Transform.Get(entry).LocalPosition
					bounce(&at.X, &at.Y, &ball.vx, &ball.vy)
					ball.age += dt
				}
				p.EndStep()
				p.Ease(0.5)
			}
		})
	}
}

func BenchmarkTenThousandPointers(b *testing.B) {
	for _, watched := range []bool{false, true} {
		b.Run(fmt.Sprint("watched=", watched), func(b *testing.B) {
			g := &game[[]*ball]{}
			for range 10_000 {
				g.it = append(g.it, new(ball))
			}
			p, err := plain.New(inbetween.Options{})
			require.NoError(b, err)
			_, err = plain.Track(p, func(l *plain.List) {
				for _, ball := range g.it {
					plain.Position(l, &ball.x, &ball.y)
				}
			})
			require.NoError(b, err)
			if watched {
				diagnose.Watch(p, g)
			}
			for b.Loop() {
				p.BeginStep(step)
				for _, ball := range g.it {
					bounce(&ball.x, &ball.y, &ball.vx, &ball.vy)
				}
				p.EndStep()
				p.Ease(0.5)
			}
		})
	}
}
