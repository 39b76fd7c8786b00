package ebitenloop

import (
	"cmp"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// maxChars is how many typed characters can wait for a step.
const maxChars = 1 << 16

// An Input is the player's input as one step sees it, in a game run by [Drive].
// There a frame has no step, one or many, so systems that asked package inpututil
// would miss some presses and see others twice.
//
// Every press, release, wheel movement and typed character is seen by exactly one
// step. A step sees at most one press and one release of each button, so two quick
// taps go to two steps in a row. Ebitengine itself reports two taps within one
// frame as one, and can miss a gamepad's or a finger's that is shorter than a frame.
// For what has no edges, such as the cursor and the sticks, ask Ebitengine.
//
// While the plugin is paused, or its speed is 0, new input belongs to the menu
// and no step sees it. A button that went down before the pause still gets its
// release. One that went down during it reads as Pressed for as long as it is held.
//
// The zero Input is ready to pass to Drive. Call its methods from systems in the
// fixed schedules; elsewhere, and in a replay, they repeat the latest step. It is not
// safe for concurrent use.
type Input struct {
	latches map[control]latch
	touches []Touch

	waiting, seen stream
}

// A stream is input that adds up between steps.
type stream struct {
	wheelX, wheelY float64
	chars          []rune
}

// A Button is the state of a key, a button or a touch in one step. A tap shorter
// than the step sets all three fields.
type Button struct {
	// Pressed says that it is down.
	Pressed bool
	// JustPressed says that it went down.
	JustPressed bool
	// JustReleased says that it came up.
	JustReleased bool
}

// A Touch is a finger on the screen, or one that has just left it.
type Touch struct {
	Button
	// ID tells it from the other touches.
	ID ebiten.TouchID
	// X and Y are its latest position, in the pixels of the game's screen.
	X, Y int
}

// Key returns the state of a key.
func (in *Input) Key(k ebiten.Key) Button {
	return in.button(control{kind: key, code: int(k)})
}

// MouseButton returns the state of a mouse button.
func (in *Input) MouseButton(b ebiten.MouseButton) Button {
	return in.button(control{kind: mouseButton, code: int(b)})
}

// GamepadButton returns the state of a gamepad's button, by the device's own
// numbering. Unplugging a gamepad releases its buttons.
func (in *Input) GamepadButton(id ebiten.GamepadID, b ebiten.GamepadButton) Button {
	return in.button(control{gamepadButton, id, int(b)})
}

// StandardGamepadButton returns the state of a gamepad's button in the standard layout.
func (in *Input) StandardGamepadButton(id ebiten.GamepadID, b ebiten.StandardGamepadButton) Button {
	return in.button(control{standardGamepadButton, id, int(b)})
}

// Touches returns the step's touches, ordered by ID. The next step reuses the slice.
func (in *Input) Touches() []Touch { return in.touches }

// Wheel returns how far the wheel has moved since the previous step, in the units
// of [ebiten.Wheel].
func (in *Input) Wheel() (x, y float64) { return in.seen.wheelX, in.seen.wheelY }

// Chars returns the characters typed since the previous step: the first 65,536,
// should there be more. The slice is valid until the next step.
func (in *Input) Chars() []rune { return in.seen.chars }

func (in *Input) button(c control) Button { return in.latches[c].seen.Button }

// record adds one frame's input to what waits for a step.
func (in *Input) record(s sample, muted bool) {
	if in.latches == nil {
		in.latches = map[control]latch{}
	}
	for c := range s.controls {
		if _, ok := in.latches[c]; !ok {
			in.latches[c] = latch{}
		}
	}
	for c, l := range in.latches {
		l.record(s.controls[c], muted)
		in.latches[c] = l
		if l.idle() {
			delete(in.latches, c)
		}
	}
	if muted {
		return
	}
	w := &in.waiting
	w.wheelX += s.wheelX
	w.wheelY += s.wheelY
	w.chars = append(w.chars, s.chars[:min(len(s.chars), maxChars-len(w.chars))]...)
}

// step moves on to what the next step sees.
func (in *Input) step() {
	in.seen, in.waiting = in.waiting, stream{chars: in.seen.chars[:0]}

	in.touches = in.touches[:0]
	for c, l := range in.latches {
		l.step()
		in.latches[c] = l
		if c.kind == touch && l.seen.Button != (Button{}) {
			in.touches = append(in.touches, Touch{l.seen.Button, ebiten.TouchID(c.code), l.seen.x, l.seen.y})
		}
	}
	slices.SortFunc(in.touches, func(a, b Touch) int { return cmp.Compare(a.ID, b.ID) })
}
