package main

import (
	"context"
	"math"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	slowLink = link{latency: 150}
	badLink  = link{latency: 80, jitter: 30, loss: 10}
)

func TestThePlayerMovesAtOnceAndTheServerAgrees(t *testing.T) {
	inScene(t, func(s *scene) {
		s.serve(0)
		me := s.join(badLink)
		s.place(me, 60, 120, 0)
		corrections := me.game.plugin.Stats().Corrections

		me.input = input{Drive: 1, Turn: 0.2, Swivel: -1, Fire: true} // round a pillar
		s.play(40*time.Millisecond, nil)
		assert.Greater(s, me.tank().Position.X, 61.0)
		assert.Equal(s, 60.0, s.truth(me).Position.X)

		s.play(5*time.Second, nil)
		me.input = input{}
		s.play(2*time.Second, nil)
		assert.Equal(s, s.truth(me), me.tank())
		assert.Equal(s, corrections, me.game.plugin.Stats().Corrections, "lost commands are made up for")
	})
}

func TestAHitGlidesAndARespawnJumps(t *testing.T) {
	inScene(t, func(s *scene) {
		s.serve(0)
		me, enemy, bystander := s.join(slowLink), s.join(link{}), s.join(link{})
		s.place(bystander, 20, 20, 0)
		s.place(me, 200, 210, 0)
		s.place(enemy, 100, 210, 0)

		enemy.input.Fire = true
		last := me.tank()
		s.play(3*time.Second, func() {
			assert.InDelta(s, last.Position.X, me.tank().Position.X, knockback/10.0)
			assert.InDelta(s, last.Health, me.tank().Health, damage/5)
			last = me.tank()
		})
		require.Equal(s, wrecked, last.State)
		assert.Equal(s, 200.0+4*knockback, last.Position.X)
		assert.Equal(s, 1, me.sees(enemy).Kills)

		enemy.input.Fire = false
		s.play(respawnTime, func() {
			enemy.link.loss = 0
			if left := s.match.spawns[last.Seat] - s.match.now; left == 0 || left == interval {
				enemy.link.loss = 100 // it learns of the respawn from the next update
			}
			for _, drawn := range []tank{me.tank(), enemy.sees(me), bystander.sees(me)} {
				want := last
				if drawn.State == alive {
					want = s.truth(me)
				}
				assert.Equal(s, want.Position, drawn.Position)
				assert.Equal(s, want.Health, drawn.Health)
			}
		})
		assert.Equal(s, alive, enemy.sees(me).State)
	})
}

func TestTheServerRewindsToWhatTheClientDrew(t *testing.T) {
	inScene(t, func(s *scene) {
		s.serve(botCount)
		me := s.join(slowLink)
		s.play(20*time.Second, func() {
			rewound, drawn := s.match.past.at(me.playhead()), me.game.tanks()
			for seat := range botCount {
				want, got := rewound[seat], drawn[seat]
				require.InDelta(s, 0, want.Position.Distance(got.Position), 1e-6, "seat %d at %v", seat, me.playhead())
				require.InDelta(s, 0, wrap(want.Heading-got.Heading), 1e-6)
				require.InDelta(s, 0, wrap(want.Aim-got.Aim), 1e-6)
				require.Equal(s, want.Health, got.Health)
				require.Equal(s, want.State, got.State)
			}
		})
		assert.True(s, me.game.cam.kill.Fatal, "the bots fight")
	})
}

func TestTheChaseCameraHoldsItsTankStill(t *testing.T) {
	inScene(t, func(s *scene) {
		s.serve(botCount)
		me := s.join(slowLink)
		var misses []float64
		s.play(20*time.Second, func() {
			misses = append(misses, me.game.chase.position().Distance(me.game.tanks()[chased].Position))
		})
		slices.Sort(misses)
		assert.Less(s, misses[len(misses)*9/10], 0.1, "all but the steps in which it turns sharply, is hit or respawns")
	})
}

// crossing has a runner drive past a shooter, who fires when it looks dead ahead.
func (s *scene) crossing(over link) (shooter, runner *person) {
	s.serve(0)
	shooter, runner = s.join(over), s.join(link{})
	s.place(shooter, 40, 210, 0)
	s.place(runner, 240, 20, math.Pi/2)
	s.match.tanks[runner.tank().Seat].Health = damage

	runner.input.Drive = 1
	s.play(5*time.Second, func() {
		shooter.input.Fire = math.Abs(shooter.sees(runner).Position.Y-210) < 3
		if shooter.input.Fire {
			require.Greater(s, s.truth(runner).Position.Y, 210.0+tankRadius, "it has really gone by")
		}
	})
	require.Equal(s, 1, shooter.game.hitsSeen)
	return shooter, runner
}

func TestAShotHitsWhatTheShooterSaw(t *testing.T) {
	inScene(t, func(s *scene) {
		shooter, runner := s.crossing(slowLink)
		assert.Equal(s, 1, shooter.game.hitsConfirmed)
		assert.Equal(s, wrecked, runner.tank().State)
	})
}

func TestTheServerRewindsOnlySoFar(t *testing.T) {
	inScene(t, func(s *scene) {
		shooter, runner := s.crossing(link{latency: 600})
		assert.Zero(s, shooter.game.hitsConfirmed)
		assert.Equal(s, alive, runner.tank().State)
	})
}

func TestTheKillCamShowsWhatTheShooterSaw(t *testing.T) {
	inScene(t, func(s *scene) {
		shooter, runner := s.crossing(slowLink)
		cam, seat := &runner.game.cam, runner.tank().Seat
		require.Equal(s, seat, cam.kill.Victim)

		cam.paused, cam.offset = true, -1
		s.play(time.Second, nil)
		tanks := cam.tanks()
		end, victim := tanks[shooter.tank().Seat].trace(tanks)
		assert.Equal(s, seat, victim)
		assert.InDelta(s, 0, end.Distance(cam.kill.To), 1e-3)

		const perFrame = driveSpeed * 60.0 / 144
		var speeds []float64
		cam.paused, cam.offset = false, replayFrom
		last := cam.tanks()[seat].Position.Y
		s.play(2*time.Second, func() {
			y := cam.tanks()[seat].Position.Y
			speeds, last = append(speeds, (y-last)/perFrame), y
		})
		assert.InDelta(s, 1, speeds[100], 0.01)
		assert.InDelta(s, 0.25, speeds[250], 0.01)
	})
}

func TestEachShotIsShownOnceWhenThePlayheadReachesIt(t *testing.T) {
	inScene(t, func(s *scene) {
		s.serve(0)
		me, other := s.join(badLink), s.join(link{})
		s.place(other, 20, 20, math.Pi)

		fired, shown, onTime := map[time.Duration]int{}, map[time.Duration]int{}, 0
		look := func() {
			for _, shot := range s.match.shots {
				fired[shot.Time] = 1
			}
			for _, b := range me.game.beams {
				if b.age == frame {
					shown[b.Time]++
					assert.GreaterOrEqual(s, me.playhead(), b.Time)
					if me.playhead() < b.Time+2*frame {
						onTime++
					}
				}
			}
		}
		other.input.Fire = true
		s.play(10*time.Second, look)
		other.input.Fire = false
		s.play(time.Second, look)

		assert.Len(s, fired, 20)
		assert.Equal(s, fired, shown)
		assert.GreaterOrEqual(s, onTime, 18, "only a shot that comes after the playhead is late")
	})
}

func TestATankThatStopsIsLeftOutAndDoesNotOvershoot(t *testing.T) {
	inScene(t, func(s *scene) {
		s.serve(0)
		me, other := s.join(link{}), s.join(link{})
		s.place(other, 100, 210, 0)

		other.input.Drive = 1
		s.play(time.Second, nil)
		other.input.Drive = 0
		furthest := 0.0
		s.play(time.Second, func() { furthest = max(furthest, me.sees(other).Position.X) })

		assert.InDelta(s, s.truth(other).Position.X, furthest, 0.5)
		assert.Empty(s, s.match.updateFor(s.match.players[me.tank().Seat]).Tanks)
		assert.Equal(s, s.truth(other).Position, s.join(badLink).sees(other).Position, "a late joiner is told")

		seat := other.tank().Seat
		other.leave()
		s.play(time.Second, nil)
		assert.Equal(s, absent, me.game.tanks()[seat].State)
	})
}

func TestTheWorstLinkStillPlays(t *testing.T) {
	inScene(t, func(s *scene) {
		s.serve(botCount)
		me := s.connect(link{latency: 1000, jitter: 200, loss: 50})
		me.input = input{Drive: 1, Turn: 0.3, Fire: true}
		s.play(frame, nil)
		first := me.game
		s.play(20*time.Second, func() {
			for _, drawn := range me.game.tanks() {
				require.True(s, drawn.Health >= 0 && drawn.Health <= fullHealth, "health %d", drawn.Health)
			}
		})
		assert.Same(s, first, me.game, "it is not dropped")
		assert.Greater(s, me.game.me.applied, 15*60)
	})
}

func TestTheClientFollowsTheServerThroughARestart(t *testing.T) {
	inScene(t, func(s *scene) {
		s.serve(botCount)
		me := s.join(link{latency: 20})
		s.play(3*time.Second, nil)

		s.stop()
		s.play(time.Second, nil)
		assert.Zero(s, me.game.heard)

		s.serve(botCount)
		s.play(2*time.Second, nil)
		assert.InDelta(s, s.match.now, me.playhead(), float64(4*interval))
		assert.InDelta(s, 0, s.match.past.at(me.playhead())[0].Position.Distance(me.game.tanks()[0].Position), 0.1)
		assert.Zero(s, me.refused.Load())
	})
}

func TestTheClientSurvivesBadMessages(t *testing.T) {
	bad := []string{
		`{"Time": `,
		`{"Time": 1, "Tanks": [{"Seat": 67}]}`,
		`{"Time": 1, "Tanks": [{"Position": {"X": 1e300}}]}`,
		`{"Time": 1, "You": {"Seat": -1}}`,
		`{"Time": 1, "Shots": [{"Shooter": -1}]}`,
		`{"Time": 1, "Shots": [{"Victim": -1, "Fatal": true}]}`,
		strings.Repeat(" ", maxUpdate+1),
	}
	inScene(t, func(s *scene) {
		var visited atomic.Bool
		liar := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			conn, err := websocket.Accept(w, r, nil)
			if !assert.NoError(s, err) {
				return
			}
			ctx := context.Background()
			if visited.Swap(true) {
				assert.NoError(s, wsjson.Write(ctx, conn, update{Time: interval, You: tank{State: alive}, Applied: math.MaxInt}))
			} else {
				go func() {
					for _, text := range bad {
						_ = conn.Write(ctx, websocket.MessageText, []byte(text))
					}
				}()
			}
			for err == nil {
				_, _, err = conn.Read(ctx)
			}
		})}
		go func() { _ = liar.Serve(s.listen()) }()
		s.Cleanup(func() { assert.NoError(s, liar.Close()) })
		s.pass(frame)

		me := s.join(link{})
		assert.EqualValues(s, len(bad), me.refused.Load())
	})
}

func TestBadFlagsAreExplained(t *testing.T) {
	require.ErrorContains(t, run("neither", "no port"), "must be a loopback address")
	require.ErrorContains(t, run("neither", ":0"), "must be a loopback address")
	require.ErrorContains(t, run("neither", "127.0.0.1:0"), "must be both, server or client")
}
