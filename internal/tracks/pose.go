package tracks

import (
	"slices"

	"github.com/yohamta/donburi"
)

// An entity's pose is its first 2D position, angle and scale, from whichever
// tracks have them, as a Reading in the order of Transform's numbers.
var poseParts = []Part{Position2, Angle, Scale2}

// A poseMap says where a track's numbers go in a pose.
type poseMap struct {
	slots mask            // the numbers of a pose that the track has
	slot  [maxNumbers]int // for each of the track's numbers, if it has any
}

// mapPose relies on a track having parts of a pose only, or none.
func mapPose(parts []part) (m poseMap) {
	for _, p := range parts {
		first := 0
		for _, other := range poseParts {
			for axis := 0; p.Part == other && axis < p.Width; axis++ {
				m.slot[p.first+axis] = first + axis
				m.slots |= bit(first + axis)
			}
			first += other.Width
		}
	}
	return m
}

// eachPoseTrack visits the tracks that hold e's pose, with the numbers that
// each contributes, and reports whether there were any.
func (s *Set) eachPoseTrack(e donburi.Entity, visit func(c cursor, numbers mask)) (found bool) {
	at, alive := s.find(e)
	if !alive {
		return false
	}
	var taken mask
	for _, t := range s.numbers {
		if t.pose.slots&^taken == 0 || t.componentAt(at).IsNil() {
			continue
		}
		numbers := t.all
		for k := 0; taken != 0 && k < t.width; k++ {
			if taken.has(t.pose.slot[k]) {
				numbers &^= bit(k)
			}
		}
		taken |= t.pose.slots
		if c, reached := t.inspect(at); reached {
			visit(c, numbers)
			found = true
		}
	}
	return found
}

func (s *Set) readPose(e donburi.Entity, read func(cursor) Reading) (Reading, bool) {
	values := Reading{firstScale: 1, firstScale + 1: 1}
	found := s.eachPoseTrack(e, func(c cursor, numbers mask) {
		all := read(c)
		for k := range numbers.each {
			values[c.pose.slot[k]] = all[k]
		}
	})
	return values, found
}

// TruePose returns e's true pose, and whether it has any part of one.
func (s *Set) TruePose(e donburi.Entity) (Reading, bool) { return s.readPose(e, cursor.truth) }

// DrawnPose returns e's pose as it is to be drawn now.
func (s *Set) DrawnPose(e donburi.Entity) (Reading, bool) { return s.readPose(e, cursor.drawn) }

// SetPose makes the chosen numbers of values e's true pose, with no easing.
func (s *Set) SetPose(e donburi.Entity, values Reading, channels Channels) {
	s.eachPoseTrack(e, func(c cursor, numbers mask) {
		if numbers &= c.pick(channels); c.shape.ReadOnly {
			return
		}
		for k := range numbers.each {
			c.store(c.field(k), values[c.pose.slot[k]])
		}
		if c.between() {
			c.watch(c.member, numbers)
		}
		c.snapNumbers(numbers)
	})
}

// States returns the states of e's pose, and whether any part of it is opted in.
func (s *Set) States(e donburi.Entity) (states [maxParts]State, eased bool) {
	s.eachPoseTrack(e, func(c cursor, numbers mask) {
		eased = eased || c.member >= 0 && c.planOf(c.member).eased&numbers != 0
		for j := range c.parts {
			if r, part := c.stateRow(), &c.parts[j]; r != nil && part.numbers&numbers != 0 {
				states[slices.Index(poseParts, part.Part)] = stateOf(r, part, c.cellsOf(c.member))
			}
		}
	})
	return states, eased
}

// Turn returns a whole turn in the unit of the angle in e's pose; if it has
// none, of Transform's.
func (s *Set) Turn(e donburi.Entity) float64 {
	if at, alive := s.find(e); alive {
		if t := s.firstWith(Angle, s.world.Archetype(at.archetype)); t != nil {
			return t.shape.Turn
		}
	}
	return s.config.Turn
}
