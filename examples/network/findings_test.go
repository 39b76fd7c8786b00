package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/inbetween/inbetween/diagnose"
)

func TestTheFinderFindsNothing(t *testing.T) {
	inScene(t, func(s *scene) {
		s.serve(3)
		me := s.join(badLink)
		watch := diagnose.Watch(me.game.plugin, me.game)
		for _, me.input = range []input{{Drive: 1, Turn: 0.2, Swivel: -1, Fire: true}, {Drive: -1}, {}, {Drive: 1, Turn: -0.5}} {
			s.play(5*time.Second, nil)
		}
		assert.Empty(s, watch.Findings())
		assert.Positive(s, watch.Coverage().Eased)
	})
}
