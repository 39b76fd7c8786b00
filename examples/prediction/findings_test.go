package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/inbetween/inbetween/diagnose"
)

func TestTheFinderFindsNothing(t *testing.T) {
	c := circling(t)
	watch := diagnose.Watch(c.plugin, c)
	play(c, 4*shoveEvery+30)
	assert.Empty(t, watch.Findings())
	assert.Positive(t, watch.Coverage().Eased)
}
