package conformance_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/schedules"
)

func (s *scene) spawnAt(at float64, markers ...donburi.IComponentType) *donburi.Entry {
	e := s.create(s.world, markers...)
	s.set(e, x, at)
	return e
}

func (s *scene) move(e *donburi.Entry, by float64) { s.set(e, x, s.get(e, x)+by) }

// worldPath returns the world x of the scene's entity in the four frames of the next step.
func (s *scene) worldPath() (path []float64) {
	for s.stepTo(0); ; s.p.Advance(frame) {
		if path = append(path, transform.WorldPosition(s.entry).X); len(path) == 4 {
			return path
		}
	}
}

func onTransforms(t *testing.T, how setup, scenario func(t *testing.T, s *scene)) {
	t.Helper()
	for _, c := range []carrier{onTransform, onTransform.withStates()} {
		t.Run(c.name, func(t *testing.T) { scenario(t, newScene(t, c, how)) })
	}
}

func TestAnUnmarkedChildFollows(t *testing.T) {
	onTransforms(t, setup{}, func(t *testing.T, s *scene) {
		child := s.spawnAt(3)
		transform.AppendChild(s.entry, child, false)
		s.stepTo(0.5)
		assert.Equal(t, 8.0, transform.WorldPosition(child).X)

		s.p.ShiftAll(vec{X: 100})
		assert.Equal(t, 108.0, transform.WorldPosition(child).X, "and is not shifted twice")
	})
}

func TestACameraThatFollowsInPerFrameIsNeverOff(t *testing.T) {
	onTransforms(t, setup{}, func(t *testing.T, s *scene) {
		camera := s.spawnAt(0, components.TransformInterpolation)
		s.at(schedules.PerFrame, func(schedules.Time) { s.set(camera, x, s.read(x)) })
		for range 20 {
			s.p.Advance(30 * ms)
			assert.Equal(t, s.read(x), s.get(camera, x))
		}
	})
}

func TestChangingParentsKeepsTheWorldPath(t *testing.T) {
	for name, parents := range map[string]struct {
		markers with
		speed   float64
	}{
		"still":                {with{components.TransformInterpolation}, 0},
		"still and unmarked":   {nil, 0},
		"moving":               {with{components.TransformInterpolation}, 8},
		"moving and not eased": {nil, 8},
		"extrapolated":         {with{components.TransformExtrapolation}, 8},
	} {
		t.Run(name, func(t *testing.T) {
			onTransforms(t, setup{}, func(t *testing.T, s *scene) {
				first, second := s.spawnAt(100, parents.markers...), s.spawnAt(-40, parents.markers...)
				transform.AppendChild(s.spawnAt(7), second, false)
				s.write(x, 100)
				drawn := 100.0
				for n, change := range []func(){
					func() { transform.AppendChild(first, s.entry, true) },
					func() { transform.ChangeParent(s.entry, second, true) },
					func() { transform.RemoveParent(s.entry, true) },
				} {
					from := 100 + 10*float64(n)
					path := s.does(func() {
						s.move(first, parents.speed)
						s.move(second, -parents.speed)
						transform.SetWorldPosition(s.entry, vec{X: from + 10})
						change()
					}).worldPath()
					if name == "extrapolated" { // whose lead moves the picture as well
						assert.Equal(t, drawn, path[0])
						s.p.Ease(1)
						drawn = transform.WorldPosition(s.entry).X
						continue
					}
					assert.Equal(t, []float64{from, from + 2.5, from + 5, from + 7.5}, path, "change %d", n)
				}
			})
		})
	}
}

func TestAttachingKeepsWorldRotationAndScale(t *testing.T) {
	onTransforms(t, setup{}, func(t *testing.T, s *scene) {
		parent := s.spawnAt(0, components.TransformInterpolation)
		s.set(parent, angle, 90)
		s.set(parent, scaleX, -4)
		s.does(func() { s.add(angle, 10); s.add(scaleX, 1); transform.AppendChild(parent, s.entry, true) }).stepTo(0.5)
		assert.Equal(t, 5.0, transform.WorldRotation(s.entry))
		assert.Equal(t, vec{X: 1.5, Y: 1}, transform.WorldScale(s.entry))
	})
}

func TestAChildAndItsNewParentMayBothChangeParents(t *testing.T) {
	onTransforms(t, setup{}, func(t *testing.T, s *scene) {
		parent, grandparent := s.spawnAt(50, components.TransformInterpolation), s.spawnAt(200, components.TransformInterpolation)
		s.does(func() {
			s.add(x, 10)
			s.move(parent, 4)
			s.move(grandparent, -8)
			transform.AppendChild(parent, s.entry, true)
			transform.AppendChild(grandparent, parent, true)
		})
		assert.Equal(t, []float64{0, 2.5, 5, 7.5}, s.worldPath())
	})
}

func TestAnExtrapolatedChildKeepsItsWorldVelocity(t *testing.T) {
	onTransforms(t, estimated, func(t *testing.T, s *scene) {
		parent := s.spawnAt(500, components.TransformExtrapolation)
		move := func() { s.add(x, 10); s.move(parent, 4) }
		s.does(move).stepTo(0).does(func() { move(); transform.AppendChild(parent, s.entry, true) })
		assert.Equal(t, []float64{20, 22.5, 25, 27.5}, s.worldPath())
	})
}

func TestAnyTwoEasingsJoinAndPartWithoutAJump(t *testing.T) {
	kinds := []with{{components.TransformInterpolation}, hermite.markers, estimated.markers, predicted.markers}
	for _, blend := range []bool{false, true} {
		for c, child := range kinds {
			for p, parentMarkers := range kinds {
				s := newScene(t, onTransform, setup{inbetween.Options{BlendCorrections: blend}, child})
				parent, attached := s.spawnAt(200, parentMarkers...), false
				report := func(e *donburi.Entry, speed float64) {
					if e.HasComponent(components.Velocity) {
						components.Velocity.Get(e).Linear.X = speed
					}
				}
				s.does(func() { // both go 10 a step through the world
					s.move(parent, 10)
					transform.SetWorldPosition(s.entry, vec{X: 10 * float64(len(s.seen))})
					switch len(s.seen) {
					case 4:
						transform.AppendChild(parent, s.entry, true)
						attached = true
					case 7:
						transform.RemoveParent(s.entry, true)
						attached = false
					}
					report(parent, 100)
					report(s.entry, map[bool]float64{false: 100}[attached])
				}).stepTo(0)
				for range 9 {
					s.p.Ease(1)
					was, path := transform.WorldPosition(s.entry).X, s.worldPath()
					require.InDelta(t, was, path[0], 1e-9, "child %d, parent %d, step %d, blend %v", c, p, len(s.seen), blend)
					if c/2 == p/2 { // they lag alike
						require.InDeltaSlice(t, []float64{was, was + 2.5, was + 5, was + 7.5}, path, 1e-9)
					}
				}
			}
		}
	}
}

func TestAttachingTakesTheShorterArcInTheWorld(t *testing.T) {
	for _, c := range []struct{ parent, child float64 }{{270, 0}, {100, -100}, {-170, 170}} {
		onTransforms(t, setup{}, func(t *testing.T, s *scene) {
			wheel := s.spawnAt(0, components.TransformInterpolation, components.LiteralRotation)
			s.does(func() {
				s.set(wheel, angle, c.parent)
				s.add(angle, c.child)
				transform.AppendChild(wheel, s.entry, true)
			})
			assert.Equal(t, c.child/2, transform.WorldRotation(s.stepTo(0.5).entry))
		})
	}
}

func TestAChangeOfParentCanBeAJump(t *testing.T) {
	onTransforms(t, setup{}, func(t *testing.T, s *scene) {
		parent := s.spawnAt(100)
		s.does(func() { transform.AppendChild(parent, s.entry, false); s.p.Snap(s.id) })
		assert.Equal(t, []float64{100, 100, 100, 100}, s.worldPath())
	})
}

func TestDetachingWhileTheWorldShifts(t *testing.T) {
	onTransforms(t, setup{}, func(t *testing.T, s *scene) {
		transform.AppendChild(s.spawnAt(100), s.entry, false)
		s.does(func() { s.add(x, 10); s.p.ShiftAll(vec{X: 1000}); transform.RemoveParent(s.entry, true) })
		assert.Equal(t, []float64{1100, 1102.5, 1105, 1107.5}, s.worldPath())
	})
}

func TestAnOrphanGoesOnEasing(t *testing.T) {
	onTransforms(t, setup{}, func(t *testing.T, s *scene) {
		parent := s.spawnAt(100, components.TransformInterpolation)
		transform.AppendChild(parent, s.entry, false)
		s.does(func() { s.add(x, 10); parent.Remove() })
		assert.Equal(t, []float64{0, 2.5, 5, 7.5}, s.nextStep(x))
		assert.Equal(t, []float64{10, 12.5, 15, 17.5}, s.nextStep(x))
	})
}

func TestACycleOfParentsNeitherPanicsNorHangs(t *testing.T) {
	onTransforms(t, setup{}, func(t *testing.T, s *scene) {
		other := s.spawnAt(100, components.TransformInterpolation)
		s.does(func() {
			s.add(x, 10)
			transform.AppendChild(other, s.entry, false)
			transform.AppendChild(s.entry, other, false)
		})
		assert.Equal(t, []float64{10, 10, 10, 10}, s.nextStep(x))
		assert.Equal(t, []float64{10, 12.5, 15, 17.5}, s.does(func() { s.add(x, 10) }).nextStep(x))
		assert.Equal(t, []float64{20, 20, 20, 20}, s.does(func() { transform.RemoveParent(s.entry, false) }).nextStep(x))
	})
}
