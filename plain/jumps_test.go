package plain_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/plain"
)

// A swarm is 5,000 sparks that fall by 8 in each step, from the height in from.
type swarm struct {
	game
	sparks   []spark
	listings int
}

func newSwarm(t *testing.T) *swarm {
	t.Helper()
	s := &swarm{sparks: make([]spark, 5000)}
	s.game = newGame(t, inbetween.Options{}, func(l *plain.List) {
		s.listings++
		onScreen(&s.sparks)(l)
	})
	s.play(0.5, func() {})
	s.listings = 0
	return s
}

func (s *swarm) fall() {
	for i := range s.sparks {
		s.sparks[i].Y += 8
		s.sparks[i].from = s.sparks[i].Y - 8
	}
}

func (s *swarm) wrap(i int) {
	plain.Shift(s.things, &s.sparks[i].Y, -640)
	s.sparks[i].from -= 640
}

func (s *swarm) respawn(i int) {
	s.sparks[i].Y, s.sparks[i].from = 300, 300
	plain.Snap(s.things, &s.sparks[i].X)
}

func (s *swarm) add(one spark) {
	s.sparks = append(s.sparks, one)
	s.respawn(len(s.sparks) - 1)
}

func (s *swarm) remove(i int) { s.sparks = slices.Delete(s.sparks, i, i+1) }

func (s *swarm) swapRemove(i int) {
	last := len(s.sparks) - 1
	s.sparks[i], s.sparks = s.sparks[last], s.sparks[:last]
}

func TestManyJumpsInAStepCauseFewListings(t *testing.T) {
	for name, act := range map[string]func(s *swarm, i int){
		"Snap on new ones":             func(s *swarm, _ int) { s.add(spark{}) },
		"Snap on unlisted ones":        func(s *swarm, _ int) { s.add(spark{X: screenWidth}) },
		"Snap on a copy in an old one": func(s *swarm, i int) { s.sparks[i] = s.sparks[4000]; s.respawn(i) },
		"Snap after a removal":         func(s *swarm, i int) { s.remove(0); s.respawn(3 * i) },
		"Shift after a removal":        func(s *swarm, i int) { s.remove(0); s.wrap(3 * i) },
		"Shift after a swap-removal":   func(s *swarm, i int) { s.swapRemove(i); s.wrap(i) },
		"Shift after a reallocation": func(s *swarm, i int) {
			if i == 0 || i == 10 || i == 20 { // the last is too late for a listing
				s.sparks = slices.Clone(s.sparks)
			}
			s.wrap(3 * i)
		},
		"all of them": func(s *swarm, i int) { s.swapRemove(i); s.add(spark{}); s.wrap(i) },
		"reading new ones": func(s *swarm, _ int) {
			s.sparks = append(s.sparks, spark{})
			plain.True(s.things, &s.sparks[len(s.sparks)-1].Y)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSwarm(t)
			s.play(0.5, func() {
				s.fall()
				for i := range 50 {
					act(s, i)
				}
			})
			assert.LessOrEqual(t, s.listings, 8, "of which a step and a frame need 4")

			drawn := heights(s.sparks)
			s.Settle()
			for i, one := range s.sparks {
				require.Equal(t, (one.from+one.Y)/2, drawn[i], "spark %d", i)
				require.Contains(t, []int{0, 8, 8 - 640, 300, 300 - 640}, one.Y, "each shift is made once")
			}
		})
	}
}

func TestManyJumpsInAReconcileCauseFewListings(t *testing.T) {
	s := newSwarm(t)
	s.Reconcile(func() {
		for i := range 50 {
			s.remove(0)
			s.respawn(3 * i)
		}
	})
	assert.LessOrEqual(t, s.listings, 4)
	drawn := heights(s.sparks)
	s.Settle()
	assert.Equal(t, heights(s.sparks), drawn, "none glides")
}

func TestANilThingsListsNothing(t *testing.T) {
	var things *plain.Things
	x := 3
	plain.Snap(things, &x)
	plain.Nudge(things, &x, 1)
	plain.Shift(things, &x, 4)
	things.SnapAll()
	things.Close()
	require.NoError(t, things.Err())
	assert.Equal(t, 7, plain.True(things, &x))
	assert.Equal(t, 7.0, plain.Drawn(things, &x))
}
