package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/diagnose"
	"github.com/inbetween/inbetween/plain"
)

func TestTheFinderFindsOnlyACameraThatIsLeftOut(t *testing.T) {
	for easeCamera, want := range map[bool][]string{true: nil, false: {"plain.Position(l, &g.camera.X, &g.camera.Y)"}} {
		g := newGame()
		g.easeCamera = easeCamera
		p, err := plain.New(inbetween.Options{})
		require.NoError(t, err)
		_, err = plain.Track(p, g.moving)
		require.NoError(t, err)
		watch := diagnose.Watch(p, g)
		for step := range 4 * steps {
			p.BeginStep(time.Second / stepsPerSecond)
			weave(g, step)
			p.EndStep()
			p.Ease(0.5)
		}
		var cures []string
		for _, finding := range watch.Findings() {
			cures = append(cures, finding.Cure)
		}
		assert.Equal(t, want, cures)
		assert.Positive(t, watch.Coverage().Eased)
	}
}
