package ebitenloop

import (
	"cmp"
	"fmt"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/smooth"
)

// Smooth eases values from Draw, in any game that the Loop wraps or drives. It needs
// no plugin, and never writes to the game's memory:
//
//	x, y := loop.Smooth(ship).Position(ship.X, ship.Y)
//
// The key says whose value it is. It is anything comparable that stays the same from
// frame to frame, such as a pointer, an id or a string; a key that is not comparable
// panics. A key may have one value of each kind: one Position, one Angle, and so on.
//
// A value is drawn between the last two that Draw gave for it, in step with the Loop's
// plugins. One that the last frame did not ask for is forgotten, and starts again at its
// true value. Each kind has room for 1,048,576 keys, and any more are not eased.
// [Loop.SmoothStats] counts those, and the mistakes that keep a value from being eased.
//
// Values are seen only in Draw, so the steps of one frame count as one even move. A limit
// is multiplied by their number, and an angle must turn less than half a turn in all of them.
// Under Wrap, a plugin's Pause does not reach Smooth.
//
// Outside the game's Draw, values come back as they were given.
// Call Smooth only from the game's goroutine.
func (l *Loop) Smooth(key any) Smoother { return Smoother{loop: l, key: key} }

// A Smoother eases the values of one key. Get one from [Loop.Smooth] for each use.
type Smoother struct {
	loop  *Loop
	key   any
	over  int
	limit float64 // zero if SnapBeyond has not been called
}

// Over draws each move over so many steps, for a value that changes only every few
// steps, such as a mover on a grid. Less than 1 counts as 1. A limit on
// jumps must be longer than the whole move.
func (s Smoother) Over(steps int) Smoother {
	s.over = steps
	return s
}

// SnapBeyond draws a move at once if it is longer, in one step, than limit. It takes the
// place of SnapDistance and SnapAngle in [Loop.Options]. Zero turns the limit off. A
// limit that is negative or NaN panics.
func (s Smoother) SnapBeyond(limit float64) Smoother {
	if limit < 0 || math.IsNaN(limit) {
		panic(fmt.Sprintf("ebitenloop: the limit of SnapBeyond is %v; it must be positive, or 0 for no limit", limit))
	}
	s.limit = cmp.Or(limit, math.Inf(1))
	return s
}

// Snap draws every value of the key at once, for a teleport or a new scene. Call it
// in the Update that makes the jump, before or after the write.
func (s Smoother) Snap() {
	for _, table := range s.loop.smooth.tables() {
		table.Snap(&s.loop.smooth.Clock, s.key)
	}
}

// Position returns where to draw a position.
func (s Smoother) Position(x, y float64) (float64, float64) {
	all := &s.loop.smooth
	p := all.positions.Ease(&all.Clock, s.call(s.loop.Options.SnapDistance), smooth.Point{X: x, Y: y})
	return p.X, p.Y
}

// Pixels is Position in whole numbers. Things that move equally far in a step change
// pixels in the same frame, whichever way they go.
func (s Smoother) Pixels(x, y int) (int, int) {
	all, now := &s.loop.smooth, smooth.Point{X: float64(x), Y: float64(y)}
	from, progress := all.pixels.Locate(&all.Clock, s.call(s.loop.Options.SnapDistance), now)
	behind := func(by float64) int {
		left := curves.Lerp(math.Abs(by), 0, min(progress, 1))
		return int(math.Copysign(math.Ceil(left-0.5), by))
	}
	return x + behind(from.X-now.X), y + behind(from.Y-now.Y)
}

// Value returns what to draw for any other number, such as a zoom or an opacity.
func (s Smoother) Value(v float64) float64 {
	all := &s.loop.smooth
	return all.values.Ease(&all.Clock, s.call(0), smooth.Number{Value: v}).Value
}

// Angle returns what to draw for an angle in radians, which turns the shorter way. On
// that way it may leave the range that the game keeps it in. For degrees, use Wrapped.
func (s Smoother) Angle(radians float64) float64 {
	const turn = 2 * math.Pi
	all, options := &s.loop.smooth, &s.loop.Options
	limit := options.SnapAngle * (turn / curves.Turn(options.RotationUnit))
	return all.angles.Ease(&all.Clock, s.call(limit), smooth.Number{Value: radians, Period: turn}).Value
}

// Wrapped is Value for a number that starts again at period, such as a scroll offset.
// It goes the shorter way round, and is drawn from zero up to the period; or, if the
// game keeps it negative, down to minus the period. A period that is not positive and
// finite panics.
func (s Smoother) Wrapped(period, v float64) float64 {
	if period <= 0 || !curves.Finite(period) {
		panic(fmt.Sprintf("ebitenloop: the period of Wrapped is %v; it must be positive and finite", period))
	}
	all, now := &s.loop.smooth, smooth.Number{Value: v, Period: period}
	from, progress := all.wrapped.Locate(&all.Clock, s.call(0), now)
	if progress >= 1 || !curves.Finite(v-from.Value) {
		return v
	}
	sign := math.Copysign(1, cmp.Or(v, from.Value))
	return sign * curves.Wrap(sign*from.Mix(now, progress).Value, period)
}

// Sprite returns the matrix to draw img with, given the true one. It eases the image's
// centre as a position, and its turn and size about that centre. A flip is drawn at once.
// Give it the sprite's place in the world, and apply the camera to the result.
//
// Only the size of img matters. If an animation's frames differ in size and are placed
// by a corner, pass the same one each time, or the centre's change is eased as a move.
// A fast turn about a point far from the centre cuts its corner; use Position and Angle for that.
func (s Smoother) Sprite(img *ebiten.Image, geoM ebiten.GeoM) ebiten.GeoM {
	if img == nil {
		panic("ebitenloop: the image of Sprite is nil; pass the one that you draw")
	}
	size := img.Bounds().Size()
	halfWidth, halfHeight := float64(size.X)/2, float64(size.Y)/2
	var now smooth.Sprite
	now.Centre.X, now.Centre.Y = geoM.Apply(halfWidth, halfHeight)
	now.Shape = smooth.Matrix{A: geoM.Element(0, 0), B: geoM.Element(0, 1), C: geoM.Element(1, 0), D: geoM.Element(1, 1)}

	all := &s.loop.smooth
	eased := all.sprites.Ease(&all.Clock, s.call(s.loop.Options.SnapDistance), now)
	if eased == now {
		return geoM
	}
	geoM.SetElement(0, 0, eased.Shape.A)
	geoM.SetElement(0, 1, eased.Shape.B)
	geoM.SetElement(1, 0, eased.Shape.C)
	geoM.SetElement(1, 1, eased.Shape.D)
	x, y := geoM.Apply(halfWidth, halfHeight)
	geoM.Translate(eased.Centre.X-x, eased.Centre.Y-y)
	return geoM
}

func (s *Smoother) call(limit float64) smooth.Call {
	if s.limit != 0 {
		limit = s.limit
	}
	return smooth.Call{Key: s.key, Over: s.over, Limit: limit}
}

// SmoothStats says what [Loop.Smooth] is doing. The counters never fall.
type SmoothStats struct {
	// Values is how many the last frame asked for.
	Values int
	// BetweenSteps counts the times that a value changed with no step since the last frame.
	// Such a value, as the cursor or one that is eased already, is drawn as it is.
	BetweenSteps uint64
	// SharedKeys counts the times that a key was given a second value of one kind in a
	// frame. Both are then drawn as they are. Give each its own key.
	SharedKeys uint64
	// Refused counts the values that were not eased for want of room, or because their key holds a NaN.
	Refused uint64
	// LastMistake is the key that was last counted if it is a string, and otherwise its type.
	LastMistake string
}

// SmoothStats returns the present figures, which [Loop.DrawOverlay] shows.
func (l *Loop) SmoothStats() SmoothStats {
	c := &l.smooth.Counts
	stats := SmoothStats{BetweenSteps: c.BetweenSteps, SharedKeys: c.SharedKeys, Refused: c.Refused, LastMistake: c.LastMistake}
	for _, table := range l.smooth.tables() {
		stats.Values += table.Len()
	}
	return stats
}
