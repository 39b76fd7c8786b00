package diagnose_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/jakecoffman/cp/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/diagnose"
	caves "github.com/inbetween/inbetween/examples/diagnose/testdata/shooter/level"
	"github.com/inbetween/inbetween/plain"
)

// only plays the game, and returns its one finding.
func (r *rig) only() diagnose.Finding {
	findings := r.play(at144, 200)
	require.Len(r, findings, 1, sentences(findings))
	return findings[0]
}

func TestWhereNoCureCanBeWrittenTheSentenceSaysWhatToDo(t *testing.T) {
	for want, build := range map[string]func(r *rig){
		"give ball a field tag of type plain.Tag": func(r *rig) {
			g := hold[game[[]ball]](r)
			g.it = make([]ball, 3)
			r.update(func() { g.it[1].x += 2 })
		},
		"can name bat, so do this in a method there": func(r *rig) {
			g := hold[game[caves.Cave]](r)
			r.update(func() { g.it.Flap() })
		},
		"component stands for your variable": func(r *rig) {
			v, _ := own[vec](r)
			r.update(func() { v.X += 2 })
		},
		"with the type *generic[int] as your code can name it": func(r *rig) {
			g, scene := hold[game[any]](r), new(generic[int])
			g.it = scene
			r.update(func() { scene.X += 2 })
		},
		"unit is its inbetween.AngleUnit": func(r *rig) {
			s := r.ship()
			r.update(func() { s.heading += 0.3 })
		},
		"and so for each deeper one": func(r *rig) {
			g, third := hold[game[*node]](r), new(node)
			g.it = &node{next: &node{next: third}}
			r.update(func() { third.pos.X += 2 })
		},
		"plain.Snap(things, &g.it[i].X) where it is teleported": func(r *rig) {
			g := hold[game[[]spark]](r)
			g.it = make([]spark, 1)
			r.list(func(l *plain.List) { plain.Position(l, &g.it[0].X, &g.it[0].Y) })
			r.update(func() { g.it[0].X = math.Mod(g.it[0].X+9, 640) })
		},
		"inbetween.ObservePose": func(r *rig) {
			body, _ := own[*cp.Body](r)
			*body = cp.NewBody(1, 1)
			r.update(func() { (*body).SetPosition(cp.Vector{X: 2 * float64(r.steps)}) })
		},
		"set RotationUnit: inbetween.Radians": func(r *rig) {
			_, pose := r.spawn()
			r.update(func() { pose.LocalRotation = math.Mod(pose.LocalRotation+0.1, 2*math.Pi) })
		},
	} {
		t.Run(want, func(t *testing.T) {
			r := newRig(t, easeAll)
			build(r)
			finding := r.only()
			assert.Empty(t, finding.Cure)
			assert.Contains(t, finding.String(), want)
		})
	}
}

type (
	generic[T any] struct{ X, Y float64 }
	cell           struct{ X, Y int }
)

func TestSmoothIsAdvisedForWhatPlainCannotServe(t *testing.T) {
	for name, c := range map[string]struct {
		call  string
		build func(r *rig)
	}{
		"a cell that is not listed": {"Over(4).Position(x, y)", func(r *rig) {
			g := hold[game[cell]](r)
			r.update(func() { g.it.X = r.steps / 4 })
		}},
		"a cell that is listed": {"Over(4).Position(x, y)", func(r *rig) {
			g := hold[game[cell]](r)
			r.list(func(l *plain.List) { plain.Position(l, &g.it.X, &g.it.Y) })
			r.update(func() { g.it.Y = r.steps / 4 })
		}},
		"a cell in a component": {"Over(6).Position(x, y)", func(r *rig) {
			c, _ := own[cell](r)
			r.update(func() { c.Y = -r.steps / 6 })
		}},
		"a piece that falls slowly": {"Over(20).Position(x, y)", func(r *rig) {
			g := hold[game[cell]](r)
			r.update(func() { g.it.Y = r.steps / 20 })
		}},
		"a snake that turns, on a board that wraps": {"Over(5).Position(x, y)", func(r *rig) {
			g := hold[game[[]cell]](r)
			g.it = make([]cell, 5)
			r.update(func() {
				if r.steps%5 == 0 {
					copy(g.it[1:], g.it)
					down := r.steps / 35 % 2
					g.it[0] = cell{(g.it[0].X + 1 - down) % 16, (g.it[0].Y + down) % 16}
				}
			})
		}},
		"a map of structs": {"Position(x, y)", func(r *rig) {
			g := hold[game[map[int]vec]](r)
			g.it = map[int]vec{}
			r.update(func() { g.it[7] = vec{X: g.it[7].X + 2} })
		}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, easeAll)
			c.build(r)
			finding := r.only()
			assert.Empty(t, finding.Cure)
			assert.Contains(t, finding.String(), "loop.Smooth(key)."+c.call)
			assert.Contains(t, finding.String(), "cannot see what is already drawn through Smooth")
			assert.Contains(t, finding.String(), fmt.Sprintf("watch.Ignore(%q)", finding.Field))
		})
	}
}

func TestAnAngleIsGivenThePeriodThatWasSeen(t *testing.T) {
	for turn, want := range map[float64]string{
		256: "plain.Wrapped(l, 256, &g.aim.angle)", 1: "plain.Wrapped(l, 1, &g.aim.angle)", 4096: "plain.Wrapped(l, 4096, &g.aim.angle)",
		360: "plain.Angle(l, inbetween.Degrees, &g.aim.angle)", 2 * math.Pi: "plain.Angle(l, inbetween.Radians, &g.aim.angle)",
		math.Inf(1): "",
	} {
		r := newRig(t, easeAll)
		g := hold[stage](r)
		r.update(func() { g.aim.angle = math.Mod(g.aim.angle+min(turn/31, 200), turn) })
		assert.Equal(t, want, r.only().Cure)
	}
}

func TestAStreakSaysWhoWhenAndWhere(t *testing.T) {
	r := newRig(t, easeAll)
	a, b := donburi.NewComponentType[dmath.Vec2](), donburi.NewComponentType[dmath.Vec2]()
	r.spawn(a, b)
	entry, pose := r.spawn(a, b, donburi.NewTag("Rock"))
	pose.LocalPosition.Y = 40
	r.update(func() {
		pose.LocalPosition.X += 7
		if pose.LocalPosition.X > 800 {
			pose.LocalPosition.X = 0
		}
	})

	finding := r.only()
	assert.Equal(t, "p.Snap(e)", finding.Cure)
	assert.Contains(t, finding.String(), "(on an entity with Rock)")
	assert.Contains(t, finding.String(), fmt.Sprintf("in step 115, entity %d went from (798, 40) to (0, 40)", entry.Entity().Id()))
	assert.Contains(t, finding.String(), "SnapDistance")
}

func TestALeapInTheFirstStepDoesNotHideTheNext(t *testing.T) {
	r := newRig(t, easeAll)
	_, pose := r.spawn()
	pose.LocalPosition.X = 639
	r.update(func() { pose.LocalPosition.X = math.Mod(pose.LocalPosition.X+20, 640) })

	assert.Len(t, r.play(at144, 40), 1)
}

func TestTheOwnerAtFaultIsNamed(t *testing.T) {
	type actor struct{ at *vec }
	t.Run("in the game", func(t *testing.T) {
		r := newRig(t, easeAll)
		g := hold[struct {
			hero  *actor
			rocks []*actor
		}](r)
		g.hero = &actor{new(vec)}
		for range 10 {
			g.rocks = append(g.rocks, &actor{new(vec)})
		}
		r.list(func(l *plain.List) { plain.Position(l, &g.hero.at.X, &g.hero.at.Y) })
		r.update(func() {
			g.hero.at.X += 3
			for _, rock := range g.rocks {
				rock.at.Y += 2
			}
		})
		assert.Equal(t, "game.rocks[i].at", r.only().Field)
	})
	t.Run("in the world", func(t *testing.T) {
		r := newRig(t, inbetween.Options{})
		_, hero := r.spawn(donburi.NewTag("Hero"), inbetween.TransformInterpolation)
		_, flicker := r.spawn(donburi.NewTag("Flicker"))
		_, rock := r.spawn(donburi.NewTag("Rock"))
		r.update(func() {
			hero.LocalPosition.X += 3
			rock.LocalPosition.X += 2
			flicker.LocalPosition.X = float64(min(r.steps, 1))
		})
		assert.Contains(t, r.only().String(), "on an entity with Rock")
	})
}

func TestACameraThatCopiesThePlayerIsFoundWhateverItsName(t *testing.T) {
	type eye struct{ X, Y float64 }
	for _, onPlayer := range []bool{false, true} {
		for _, offset := range []float64{0, -320} {
			for _, trails := range []bool{false, true} {
				if onPlayer && trails && offset == 0 { // That is a copy of the step before.
					continue
				}
				r, c := newRig(t, easeAll), donburi.NewComponentType[eye]()
				holder, player := r.spawn(c)
				if !onPlayer {
					holder = r.world.Entry(r.world.Create(c))
				}
				r.update(func() {
					was := player.LocalPosition.X
					player.LocalPosition.X += 3
					c.Get(holder).X = offset + map[bool]float64{true: was, false: player.LocalPosition.X}[trails]
				})
				assert.Equal(t, []string{"eye"}, fields(r.play(at144, 60)), "on the player %v, offset %v, trails %v", onPlayer, offset, trails)
			}
		}
	}

	r := newRig(t, easeAll)
	g := hold[struct{ hero, eye vec }](r)
	r.list(func(l *plain.List) { plain.Position(l, &g.hero.X, &g.hero.Y) })
	r.update(func() { g.hero.X += 3; g.eye = g.hero })
	assert.Equal(t, "game.eye", r.only().Field)
}

func TestKindsPrintTheirNames(t *testing.T) {
	kinds := []diagnose.Kind{
		diagnose.NotEased, diagnose.WrittenOutside, diagnose.Swapped, diagnose.SkipsSteps, diagnose.Streak, diagnose.LimitReached, diagnose.Copies, 0, 8,
	}
	assert.Equal(t, "[NotEased WrittenOutside Swapped SkipsSteps Streak LimitReached Copies Kind(0) Kind(8)]", fmt.Sprintf("%v", kinds))
}
