package plain_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/plain"
)

func TestClosingManyListsTakesLinearWork(t *testing.T) {
	allocated := func(n int) uint64 {
		g, at := newWalker(t, inbetween.Options{})
		all, listings := make([]*plain.Things, n), 0
		for i := range all {
			things, err := plain.Track(g.Plugin, func(*plain.List) { listings++ })
			require.NoError(t, err)
			all[i] = things
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for _, things := range all[1:] {
			things.Close()
			things.Close()
		}
		runtime.ReadMemStats(&after)

		g.Ease(0.75)
		assert.Equal(t, 7.5, at.X)
		assert.Equal(t, 1, listings, "only the open one is called")
		return after.TotalAlloc - before.TotalAlloc
	}
	assert.Less(t, allocated(10000), 20*allocated(1000))
}

// BenchmarkListing is a step and a frame of 10,000 sparks.
func BenchmarkListing(b *testing.B) {
	for name, c := range map[string]struct {
		repeat func(l *plain.List, s *spark)
		stir   func(g game, sparks []spark) []spark
	}{
		"steady":            {},
		"one listed twice":  {repeat: func(l *plain.List, s *spark) { plain.Position(l, &s.X, &s.Y) }},
		"one in two things": {repeat: func(l *plain.List, s *spark) { plain.Value(l, &s.X) }},
		"one replaced":      {stir: func(_ game, sparks []spark) []spark { return append(sparks[:copy(sparks, sparks[1:])], spark{}) }},
		"50 replaced and snapped": {stir: func(g game, sparks []spark) []spark {
			for i := range 50 {
				sparks[i] = spark{}
				plain.Snap(g.things, &sparks[i].X)
			}
			return sparks
		}},
	} {
		b.Run(name, func(b *testing.B) {
			sparks := make([]spark, 10000)
			g := newGame(b, inbetween.Options{}, func(l *plain.List) {
				if c.repeat != nil {
					c.repeat(l.Of(&sparks[0].tag), &sparks[0])
				}
				for i := range sparks {
					plain.Position(l.Of(&sparks[i].tag), &sparks[i].X, &sparks[i].Y)
				}
			})
			for b.Loop() {
				g.play(0.5, func() {
					for i := range sparks {
						sparks[i].X += 4
					}
					if c.stir != nil {
						sparks = c.stir(g, sparks)
					}
				})
			}
		})
	}
}
