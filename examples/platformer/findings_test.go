package main

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/inbetween/inbetween/diagnose"
)

func TestTheFinderFindsNothing(t *testing.T) {
	g, random := start(t), rand.New(rand.NewPCG(3, 4))
	watch := diagnose.Watch(g.plugin, g)
	var c controls
	for n := range 3000 {
		if n%15 == 0 {
			c.left, c.right = random.IntN(2) == 0, random.IntN(2) == 0
		}
		c.jump, c.menu = random.IntN(4) == 0, random.IntN(80) == 0
		g.tick(c)
	}
	assert.Positive(t, g.plugin.Stats().Snaps, "the play includes a respawn")
	assert.Empty(t, watch.Findings())
	assert.Positive(t, watch.Coverage().Eased)
}
