package ebitenloop_test

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/ebitenloop"
	"github.com/inbetween/inbetween/schedules"
)

// lockingGames returns each way to run s, in a game that takes the loop's lock.
func lockingGames() map[string]func(*ebitenloop.Loop, *scene) ebiten.Game {
	locking := func(loop *ebitenloop.Loop, s *scene, update func() error) *game {
		return &game{
			update: func() error {
				loop.Locker.Lock()
				defer loop.Locker.Unlock()
				return update()
			},
			draw: func(*ebiten.Image) {
				loop.Locker.Lock()
				defer loop.Locker.Unlock()
				s.Draw(nil)
			},
		}
	}
	return map[string]func(*ebitenloop.Loop, *scene) ebiten.Game{
		"StepWorld": func(loop *ebitenloop.Loop, s *scene) ebiten.Game {
			return loop.Wrap(locking(loop, s, func() error { loop.StepWorld(s.entry.World); return s.Update() }))
		},
		"Wrap": func(loop *ebitenloop.Loop, s *scene) ebiten.Game {
			return loop.Wrap(locking(loop, s, s.Update), loop.For(s.entry.World))
		},
		"Drive": func(loop *ebitenloop.Loop, s *scene) ebiten.Game {
			p := loop.For(s.entry.World)
			p.AddSystem(schedules.FixedUpdate, func(donburi.World, schedules.Time) { _ = s.Update() })
			return loop.Drive(locking(loop, s, func() error { return nil }), p, nil)
		},
	}
}

// A strictLock is for one goroutine, and fails the test where a mutex would hang.
type strictLock struct {
	t    *testing.T
	held bool
}

func (l *strictLock) Lock()   { require.False(l.t, l.held, "locked twice"); l.held = true }
func (l *strictLock) Unlock() { require.True(l.t, l.held, "not locked"); l.held = false }

func TestTheLockIsHeldForSystemsAndNotForTheGame(t *testing.T) {
	for name, run := range lockingGames() {
		simulate(t, 60, func(t *testing.T) {
			lock, ran := &strictLock{t: t}, map[schedules.Label]bool{}
			loop := &ebitenloop.Loop{Locker: lock, Setup: func(p *inbetween.Plugin) error {
				for label := range schedules.PerFrame + 1 {
					p.AddSystem(label, func(donburi.World, schedules.Time) {
						ran[label] = true
						require.True(t, lock.held, "%s, %v", name, label)
					})
				}
				return nil
			}}
			newEngine(t, run(loop, newLevel()), 144).run(time.Second / 10)

			assert.Len(t, ran, int(schedules.PerFrame)+1, name)
			assert.False(t, lock.held, name)
		})
	}
}

// The race detector is this test's main judge.
func TestANetworkGoroutineSharesTheWorld(t *testing.T) {
	for name, run := range lockingGames() {
		simulate(t, 60, func(t *testing.T) {
			var mutex sync.Mutex
			loop := &ebitenloop.Loop{Options: inbetween.Options{InterpolateAll: true}, Locker: &mutex}
			s := newLevel()
			e, world := newEngine(t, run(loop, s), 144), s.entry.World

			var done atomic.Bool
			var network sync.WaitGroup
			network.Go(func() {
				for !done.Load() {
					mutex.Lock()
					world.Remove(world.Create(transform.Transform))
					loop.For(world).Settle()
					assert.Equal(t, s.trueX(), *s.x(), name)
					mutex.Unlock()
					time.Sleep(time.Second / 144) // Fake time: it wakes with each frame.
				}
			})
			e.run(time.Second)
			done.Store(true)
			network.Wait()

			s.requireTrueSteps(t)
		})
	}
}

func TestAPanicUnderTheGamesLockDoesNotHang(t *testing.T) {
	s, lock := newLevel(), &strictLock{t: t}
	loop := ebitenloop.Loop{Locker: lock}
	wrapper := loop.Wrap(&game{update: func() error {
		lock.Lock()
		loop.StepWorld(s.entry.World)
		panic("the game's own")
	}})
	require.PanicsWithValue(t, "the game's own", func() { _ = wrapper.Update() })

	lock.Unlock()
	wrapper.Draw(nil)
	assert.EqualValues(t, 1, loop.For(s.entry.World).Stats().Steps)
}
