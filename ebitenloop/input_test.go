package ebitenloop

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// What Ebitengine reports of a key in a frame, and what a step sees.
var (
	rest    = Button{}
	press   = Button{Pressed: true, JustPressed: true}
	hold    = Button{Pressed: true}
	release = Button{JustReleased: true}
	tap     = Button{Pressed: true, JustPressed: true, JustReleased: true}
)

var space = control{kind: key, code: int(ebiten.KeySpace)}

type keyboard struct {
	Input
	paused bool
}

func (k *keyboard) frames(frames ...Button) *keyboard {
	for _, b := range frames {
		k.record(sample{controls: map[control]reading{space: {Button: b}}}, k.paused)
	}
	return k
}

func (k *keyboard) steps(n int) (seen []Button) {
	for range n {
		k.step()
		seen = append(seen, k.Key(ebiten.KeySpace))
	}
	return seen
}

func TestExactlyOneStepSeesEachEdge(t *testing.T) {
	for name, c := range map[string]struct{ frames, steps []Button }{
		"a press in a frame with two steps":  {[]Button{press}, []Button{press, hold}},
		"a press in a frame with no step":    {[]Button{press, hold, hold}, []Button{press, hold}},
		"a tap shorter than a step":          {[]Button{press, hold, release, rest}, []Button{tap, rest}},
		"a tap shorter than a frame":         {[]Button{tap, rest}, []Button{tap, rest}},
		"two taps between steps":             {[]Button{tap, press, release}, []Button{tap, tap, rest}},
		"a tap and then a hold":              {[]Button{tap, press}, []Button{tap, press, hold}},
		"a tap and a press within one frame": {[]Button{tap, hold}, []Button{tap, press, hold}},
		"a gamepad, which reports no edges":  {[]Button{hold, rest, hold}, []Button{tap, press, hold}},
		"a modifier, down as it is released": {[]Button{press, {Pressed: true, JustReleased: true}}, []Button{tap, rest}},
	} {
		assert.Equal(t, c.steps, new(keyboard).frames(c.frames...).steps(len(c.steps)), name)
	}
}

func TestAHeldKeyThatBouncesWithinAFrameStaysDown(t *testing.T) {
	k := new(keyboard).frames(press)
	k.steps(1)

	assert.Equal(t, []Button{tap, hold}, k.frames(tap, hold).steps(2))
	assert.Equal(t, []Button{release, rest}, k.frames(release).steps(2))
}

func TestInputDuringAPauseBelongsToTheMenu(t *testing.T) {
	k := &keyboard{paused: true}
	k.record(sample{wheelY: 1, chars: []rune("a")}, true)
	k.frames(tap, press, release, press)

	k.paused = false
	assert.Equal(t, []Button{hold}, k.frames(hold).steps(1))
	assert.Empty(t, k.Chars())
	_, wheel := k.Wheel()
	assert.Zero(t, wheel)
	assert.Equal(t, []Button{rest}, k.frames(release).steps(1))
}

func TestAPressFromBeforeAPauseKeepsItsRelease(t *testing.T) {
	k := new(keyboard).frames(press)
	require.Equal(t, []Button{press}, k.steps(1))

	k.paused = true
	k.frames(release, tap)

	assert.Equal(t, []Button{release, rest}, k.steps(2))
}

func TestNoEdgeIsLostOrRepeatedAtAnyRatioOfStepsToFrames(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	count := func(all []Button) (presses, releases int) {
		for _, b := range all {
			if b.JustPressed {
				presses++
			}
			if b.JustReleased {
				releases++
			}
		}
		return presses, releases
	}

	for _, stepsPerFrame := range []float64{0.02, 0.3, 1, 4} {
		var k keyboard
		var frames, steps []Button
		var down bool
		for range 2000 {
			choices := []Button{rest, tap, press}
			if down {
				choices = []Button{hold, tap, release}
			}
			b := choices[rng.IntN(len(choices))]
			down = b == press || down && b != release
			frames = append(frames, b)
			steps = append(steps, k.frames(b).steps(int(stepsPerFrame+rng.Float64()))...)
		}
		steps = append(steps, k.steps(2000)...)

		wantPresses, wantReleases := count(frames)
		presses, releases := count(steps)
		assert.Equal(t, []int{wantPresses, wantReleases}, []int{presses, releases}, stepsPerFrame)
	}
}

func TestABusyKeyDelaysNoOther(t *testing.T) {
	k := new(keyboard).frames(tap, tap, tap)
	k.record(sample{controls: map[control]reading{
		{kind: mouseButton, code: int(ebiten.MouseButtonLeft)}: {Button: press},
		{gamepadButton, 1, 2}:         {Button: hold},
		{standardGamepadButton, 1, 3}: {Button: hold},
	}}, false)
	k.step()

	assert.Equal(t, press, k.MouseButton(ebiten.MouseButtonLeft))
	assert.Equal(t, press, k.GamepadButton(1, 2))
	assert.Equal(t, press, k.StandardGamepadButton(1, 3))
	assert.Equal(t, rest, k.StandardGamepadButton(1, 2))
	assert.Equal(t, rest, k.GamepadButton(0, 2))
}

func TestWheelAndTextAddUpForOneStep(t *testing.T) {
	var in Input
	in.record(sample{wheelX: 1, wheelY: 2, chars: []rune("hé")}, false)
	in.record(sample{wheelY: 0.5, chars: []rune("é!")}, false)

	in.step()
	in.record(sample{chars: []rune("next")}, false)
	x, y := in.Wheel()
	assert.Equal(t, []float64{1, 2.5}, []float64{x, y})
	assert.Equal(t, "héé!", string(in.Chars()))

	in.step()
	x, y = in.Wheel()
	assert.Equal(t, []float64{0, 0}, []float64{x, y})
	assert.Equal(t, "next", string(in.Chars()))
}

func TestWaitingTextIsBounded(t *testing.T) {
	var in Input
	for range 100 {
		in.record(sample{chars: slices.Repeat([]rune{'a'}, 1000)}, false)
	}
	in.step()

	assert.Len(t, in.Chars(), maxChars)
}

func TestATouchThatHasLeftKeepsItsPlaceAndIsThenForgotten(t *testing.T) {
	var in Input
	stays := reading{hold, 5, 6}
	in.record(sample{controls: map[control]reading{{kind: touch, code: 9}: stays, {kind: touch, code: 4}: {hold, 30, 40}}}, false)
	in.record(sample{controls: map[control]reading{{kind: touch, code: 9}: stays}}, false)

	in.step()
	assert.Equal(t, []Touch{{tap, 4, 30, 40}, {press, 9, 5, 6}}, in.Touches())

	in.record(sample{}, false)
	in.step()
	assert.Equal(t, []Touch{{release, 9, 5, 6}}, in.Touches())

	in.step()
	in.record(sample{}, false)
	assert.Empty(t, in.Touches())
	assert.Empty(t, in.latches)
}
