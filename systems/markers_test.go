package systems

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryMarkerHasAnEffect(t *testing.T) {
	source, err := os.ReadFile("../components/markers.go")
	require.NoError(t, err)
	var withEffect []string
	for marker := range markers {
		withEffect = append(withEffect, marker.Name())
	}

	declared := regexp.MustCompile(`NewTag\("(\w+)"\)`).FindAllStringSubmatch(string(source), -1)
	require.NotEmpty(t, declared)
	for _, marker := range declared {
		assert.Contains(t, withEffect, marker[1], "add it to the table in markers.go")
	}
}
