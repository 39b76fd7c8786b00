package components_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/inbetween/inbetween/components"
)

type list = []donburi.IComponentType

func TestRequireAddsTheStatesThatMarkersCallFor(t *testing.T) {
	translation, rotation, scale := components.TranslationEasingState, components.RotationEasingState, components.ScaleEasingState
	for _, c := range []struct{ given, added list }{
		{list{transform.Transform}, nil},
		{list{components.TransformHermiteEasing, components.NoScaleEasing}, nil},
		{list{components.TransformInterpolation}, list{translation, rotation, scale}},
		{list{components.TransformExtrapolation}, list{translation, rotation}},
		{list{components.ScaleInterpolation, components.NonlinearRotationEasing}, list{rotation, scale}},
		{list{components.TransformExtrapolation, components.TranslationInterpolation, rotation}, list{translation}},
	} {
		assert.Equal(t, append(c.given, c.added...), components.Require(c.given...))
	}
}

func TestRequireLeavesItsArgumentAlone(t *testing.T) {
	shared := list{components.TransformInterpolation, transform.Transform}
	components.Require(shared[:1]...)
	assert.Same(t, transform.Transform, shared[1])
}

func ExampleRequire() {
	world := donburi.NewWorld()
	entry := world.Entry(world.Create(components.Require(transform.Transform, components.TranslationInterpolation)...))

	fmt.Printf("%+v\n", *components.TranslationEasingState.Get(entry))
	// Output: {Start:{X:0 Y:0} End:{X:0 Y:0} HasStart:false HasEnd:false}
}
