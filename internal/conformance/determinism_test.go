package conformance_test

import (
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"pgregory.net/rapid"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/schedules"
	"github.com/inbetween/inbetween/timestep"
)

// A random game is played twice, with the plugin and without, and every step must
// find the same bits in both. The game is in determinism_game_test.go, what it
// does in determinism_acts_test.go, and its values outside the ECS in
// determinism_plain_test.go.

// A turn is one frame of a script: what the game does before it, and in each of its steps.
type turn struct {
	Between, InStep []act
	Frame           time.Duration
}

type script struct {
	Options inbetween.Options
	Turns   []turn
}

var gamePolicies = []timestep.Policy{timestep.Fixed(step), timestep.Fixed(step), timestep.Variable(), timestep.Smoothed(11, 2, 0.9)}

var gameOptions = rapid.Custom(func(t *rapid.T) inbetween.Options {
	limit := func(name string, v float64) float64 { return rapid.SampledFrom([]float64{0, 0, v}).Draw(t, name) }
	return inbetween.Options{
		Policy:           rapid.SampledFrom(gamePolicies).Draw(t, "Policy"),
		InterpolateAll:   rapid.Bool().Draw(t, "InterpolateAll"),
		ExtrapolateAll:   rapid.IntRange(0, 3).Draw(t, "ExtrapolateAll") == 3,
		BlendCorrections: rapid.Bool().Draw(t, "BlendCorrections"),
		BackdateSpawns:   rapid.Bool().Draw(t, "BackdateSpawns"),
		SnapDistance:     limit("SnapDistance", 20),
		SnapAngle:        limit("SnapAngle", 15),
		SnapScale:        limit("SnapScale", 20),
		CorrectionLimit:  limit("CorrectionLimit", 50),
	}
})

var scripts = rapid.Custom(func(t *rapid.T) script {
	// Each script favours a few acts, so that rare ones meet.
	names := rapid.SliceOfN(rapid.SampledFrom(actNames), 3, 24).Draw(t, "acts")
	one := rapid.Custom(func(t *rapid.T) act {
		return act{Name: rapid.SampledFrom(names).Draw(t, "name"), Seed: rapid.Uint64().Draw(t, "seed")}
	})
	some := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) act {
		if rapid.IntRange(0, 7).Draw(t, "Reconcile") == 7 {
			return act{Name: "Reconcile", Inside: rapid.SliceOfN(one, 0, 5).Draw(t, "inside")}
		}
		return one.Draw(t, "act")
	}), 0, 6)
	return script{
		gameOptions.Draw(t, "options"),
		rapid.SliceOfN(rapid.Custom(func(t *rapid.T) turn {
			return turn{some.Draw(t, "between"), some.Draw(t, "inStep"), time.Duration(rapid.IntRange(0, 11).Draw(t, "frame")) * 23 * ms}
		}), 2, 40).Draw(t, "turns"),
	}
})

// play runs a script on one game with the plugin, and does the same to the other without.
func (s script) play(on, off *game) {
	on.plug(s.Options)
	var now turn
	on.p.AddSystem(schedules.FixedUpdate, func(_ donburi.World, t schedules.Time) {
		if t.Replay {
			on.move()
			return
		}
		on.step(now.InStep)
		off.step(now.InStep)
	})
	for _, now = range s.Turns {
		on.do(now.Between)
		off.do(now.Between)
		on.p.Advance(now.Frame)
		on.touched, on.copied, on.traded = false, false, false
		on.panned, on.rearranged = false, false
	}
	on.p.Close()
	on.move()
	off.move()
}

func TestARandomGameIsTheSameWithThePluginOnAndOff(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		on, off := newGame(), newGame()
		scripts.Draw(t, "script").play(on, off)
		require.Len(t, on.found, len(off.found))
		for i, want := range off.found {
			if on.found[i] != want {
				require.Equal(t, want, on.found[i])
			}
		}
	})
}

func TestWorldsRunSideBySide(t *testing.T) {
	var group sync.WaitGroup
	for seed := range 16 {
		s, on, off := scripts.Example(seed), newGame(), newGame()
		group.Go(func() {
			s.play(on, off)
			assert.Equal(t, off.found, on.found)
		})
	}
	group.Wait()
}
