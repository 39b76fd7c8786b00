package tracks

import (
	"github.com/yohamta/donburi"
)

// An entity's pose is its first 2D position, angle and scale, from whichever
// tracks have them, as a Reading in the order of Transform's numbers.
var poseParts = [maxParts]part{{Position2, 0, 0b00011}, {Angle, 2, 0b00100}, {Scale2, 3, 0b11000}}

// eachPosePart calls visit for each part of e's pose that e has, with the
// part's index in poseParts and in its track.
func (s *Set) eachPosePart(e donburi.Entity, visit func(c cursor, inPose, inTrack int)) (found bool) {
	at, alive := s.find(e)
	if !alive {
		return false
	}
	var taken mask
	for _, t := range s.numbers {
		wanted := t.inPose &^ taken
		if wanted == 0 || t.componentAt(at).IsNil() {
			continue
		}
		taken |= wanted
		c, reached := t.inspect(at)
		if !reached {
			continue
		}
		found = true
		for j := range t.parts {
			if n := t.parts[j].inPose(); wanted.has(n) {
				visit(c, n, j)
			}
		}
	}
	return found
}

// inPose returns the part's index in poseParts, or len(poseParts).
func (p Part) inPose() int {
	n := 0
	for n < len(poseParts) && poseParts[n].Part != p {
		n++
	}
	return n
}

func (s *Set) readPose(e donburi.Entity, read func(cursor) Reading) (Reading, bool) {
	values := Reading{firstScale: 1, firstScale + 1: 1}
	found := s.eachPosePart(e, func(c cursor, n, j int) {
		all, part := read(c), &c.parts[j]
		copy(values[poseParts[n].first:], all[part.first:][:part.Width])
	})
	return values, found
}

// TruePose returns e's true pose, and whether it has any part of one.
func (s *Set) TruePose(e donburi.Entity) (Reading, bool) { return s.readPose(e, cursor.truth) }

// DrawnPose returns e's pose as it is to be drawn now.
func (s *Set) DrawnPose(e donburi.Entity) (Reading, bool) { return s.readPose(e, cursor.drawn) }

// SetPose makes the chosen numbers of values e's true pose, with no easing.
func (s *Set) SetPose(e donburi.Entity, values Reading, channels Channels) {
	s.eachPosePart(e, func(c cursor, n, j int) {
		if part := &c.parts[j]; !c.shape.ReadOnly {
			numbers := part.pick(channels)
			for k := range numbers.each {
				c.store(c.field(k), values[poseParts[n].first+k-part.first])
			}
			if c.between() {
				c.watch(c.member, numbers)
			}
			c.snapNumbers(numbers)
		}
	})
}

// States returns the states of e's pose, and whether any part of it is opted in.
func (s *Set) States(e donburi.Entity) (states [maxParts]State, eased bool) {
	s.eachPosePart(e, func(c cursor, n, j int) {
		eased = eased || c.member >= 0 && c.planOf(c.member).parts[j].ends != noEnds
		if r := c.stateRow(); r != nil {
			states[n] = stateOf(r, &c.parts[j], c.cellsOf(c.member))
		}
	})
	return states, eased
}

// Turn returns a whole turn in the unit of the angle in e's pose; if it has
// none, of Transform's.
func (s *Set) Turn(e donburi.Entity) float64 {
	if at, alive := s.find(e); alive {
		for _, t := range s.numbers {
			if t.inPose.has(Angle.inPose()) && !t.componentAt(at).IsNil() {
				return t.shape.Turn
			}
		}
	}
	return s.config.Turn
}
