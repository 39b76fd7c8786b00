package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween/diagnose"
)

func TestTheFinderFindsOnlyTheNaiveSlime(t *testing.T) {
	for naive, want := range map[bool][]string{false: nil, true: {"entry.AddComponent(inbetween.EaseOver); inbetween.EaseOver.SetValue(entry, 4)"}} {
		s, err := settled(naive)
		require.NoError(t, err)
		watch := diagnose.Watch(s.plugin, s)
		for range 3000 {
			s.plugin.Advance(frameTime)
		}
		var cures []string
		for _, finding := range watch.Findings() {
			cures = append(cures, finding.Cure)
		}
		assert.Equal(t, want, cures, watch.Findings())
		assert.Positive(t, watch.Coverage().Eased)
	}
}
