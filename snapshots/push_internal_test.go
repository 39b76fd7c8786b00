package snapshots

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween"
)

func TestAFullStreamRefusesOnlyNewEntities(t *testing.T) {
	plugin, err := inbetween.New(donburi.NewWorld(), inbetween.Options{})
	require.NoError(t, err)
	s, err := New(plugin, Options{})
	require.NoError(t, err)
	s.remotes = make([]remote, maxEntities-1) // real ones would take most of a gigabyte
	require.NoError(t, s.Push(1, At(0).WithRotation(1)))

	require.ErrorIs(t, s.Push(2, At(1).WithRotation(1)), ErrFull)
	require.NoError(t, s.Push(1, At(1).WithRotation(2)))
	assert.Equal(t, Drops{Overflow: 1}, s.Stats().Dropped)
}
