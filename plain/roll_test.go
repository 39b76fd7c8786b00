package plain

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/inbetween/inbetween"
)

func TestAListWithARepeatOrAMistakeIsFoundUnchanged(t *testing.T) {
	var x, y, z float64
	p, err := New(inbetween.Options{})
	require.NoError(t, err)
	things, err := Track(p, func(l *List) {
		Value(l, &x)
		Value(l, &x)
		Wrapped(l, 0, &y)
		Value(l, &z)
	})
	require.NoError(t, err)
	p.BeginStep(time.Second)
	p.EndStep()
	assert.Equal(t, 4, things.unchanged)
	assert.Len(t, things.group.Values, 2)
}
