package ebitenloop

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// A control is anything that goes down and up.
type control struct {
	kind   controlKind
	device ebiten.GamepadID
	code   int
}

type controlKind uint8

const (
	key controlKind = iota
	mouseButton
	gamepadButton
	standardGamepadButton
	touch
)

// A reading is what Ebitengine says of one control in one frame.
type reading struct {
	Button
	x, y int // of a touch
}

// A sample is one frame's input. Controls at rest are left out.
type sample struct {
	controls       map[control]reading
	wheelX, wheelY float64
	chars          []rune
}

// A poller reads Ebitengine's input into memory that it reuses.
type poller struct {
	sample
	gamepads []ebiten.GamepadID
	touches  []ebiten.TouchID
}

func (p *poller) poll() sample {
	if p.controls == nil {
		p.controls = map[control]reading{}
	}
	clear(p.controls)

	for k := range ebiten.KeyMax + 1 {
		p.add(control{kind: key, code: int(k)},
			Button{ebiten.IsKeyPressed(k), inpututil.IsKeyJustPressed(k), inpututil.IsKeyJustReleased(k)})
	}
	for b := range ebiten.MouseButtonMax + 1 {
		p.add(control{kind: mouseButton, code: int(b)},
			Button{ebiten.IsMouseButtonPressed(b), inpututil.IsMouseButtonJustPressed(b), inpututil.IsMouseButtonJustReleased(b)})
	}

	// Ebitengine samples gamepads and touches once a frame, so being down says it all.
	p.gamepads = ebiten.AppendGamepadIDs(p.gamepads[:0])
	for _, id := range p.gamepads {
		for b := range ebiten.GamepadButton(ebiten.GamepadButtonCount(id)) {
			p.add(control{gamepadButton, id, int(b)}, Button{Pressed: ebiten.IsGamepadButtonPressed(id, b)})
		}
		for b := range ebiten.StandardGamepadButtonMax + 1 {
			p.add(control{standardGamepadButton, id, int(b)}, Button{Pressed: ebiten.IsStandardGamepadButtonPressed(id, b)})
		}
	}
	p.touches = ebiten.AppendTouchIDs(p.touches[:0])
	for _, id := range p.touches {
		x, y := ebiten.TouchPosition(id)
		p.controls[control{kind: touch, code: int(id)}] = reading{Button{Pressed: true}, x, y}
	}

	p.wheelX, p.wheelY = ebiten.Wheel()
	p.chars = ebiten.AppendInputChars(p.chars[:0])
	return p.sample
}

func (p *poller) add(c control, b Button) {
	if b != (Button{}) {
		p.controls[c] = reading{Button: b}
	}
}
