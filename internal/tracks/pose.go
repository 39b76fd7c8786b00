package tracks

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
)

// An entity's pose is its first 2D position, angle and scale, from whichever
// tracks have them, in the order of Transform's numbers.
var poseParts = []motion.Meaning{motion.Position2, motion.Angle, motion.Scale2}

// posePlaces says where each of them begins.
var posePlaces = map[motion.Meaning]int{motion.Position2: 0, motion.Angle: curves.PoseAngle, motion.Scale2: curves.PoseScale}

// A PoseLayout says where the entities of one archetype keep their pose, and what their markers ask.
type PoseLayout struct {
	motion.Rules
	// Has is the channels that some track holds.
	Has motion.Channels
	// Kinds is how each number is stored.
	Kinds [motion.MaxNumbers]motion.Kind
	// Turn is a whole turn in the unit of the angle; if there is none, of Transform's.
	Turn float64

	holders []holder
}

// A holder is a track that has part of a pose.
type holder struct {
	*Track
	numbers motion.Mask
	offset  int // from its numbers to the pose's
}

func (s *Set) layOutPose(archetype int) {
	layout := &PoseLayout{Rules: s.archetypes[archetype].Rules, Turn: s.List.Turn}
	for _, t := range s.Tracks {
		if table := t.Tables[archetype]; table != nil {
			layout.addHolder(table)
		}
	}
	s.archetypes[archetype] = layout
}

// addHolder adds the parts of the pose that a table has, if any.
func (l *PoseLayout) addHolder(table *Table) {
	const flat = ^(motion.TranslationZ | motion.ScaleZ)
	h := holder{Track: table.Track}
	for _, part := range h.Shape.Parts {
		place, inPose := posePlaces[part.Meaning]
		if !inPose || !table.first.Meets(part.Numbers) {
			continue
		}
		h.numbers |= part.Numbers
		h.offset = place - part.First
		l.Has |= part.Channel & flat
		for axis := range part.Width {
			l.Kinds[place+axis] = h.Shape.Kind
		}
		if part.Meaning == motion.Angle {
			l.Turn = part.Period
		}
	}
	if h.numbers != 0 {
		l.holders = append(l.holders, h)
	}
}

// A Pose is one live entity's pose. It is good until the world's structure changes.
type Pose struct {
	*PoseLayout
	at Location
}

// PoseOf returns e's pose, if e is alive.
func (s *Set) PoseOf(e donburi.Entity) (Pose, bool) {
	at, alive := s.Find(e)
	if !alive {
		return Pose{PoseLayout: &s.noPose}, false
	}
	return Pose{s.archetypes[at.archetype], at}, true
}

// Read returns the pose as read gives each part of it, and whether there was any.
func (p *Pose) Read(read func(*motion.Body) motion.Reading) (values curves.Pose, found bool) {
	values[curves.PoseScale], values[curves.PoseScale+1] = 1, 1
	for i := range p.holders {
		h := &p.holders[i]
		row := h.Look(p.at)
		if row == nil {
			continue
		}
		own := read(&row.Body)
		for k := range h.numbers.Each {
			values[k+h.offset] = own[k]
		}
		found = true
	}
	return values, found
}

// States returns the states of the position, the angle and the scale, and whether any of them is opted in.
func (p *Pose) States() (states [motion.MaxParts]State, eased bool) {
	for i := range p.holders {
		h := &p.holders[i]
		row := h.Look(p.at)
		if row == nil {
			continue
		}
		eased = eased || row.Eased.Meets(h.numbers)
		for j, part := range row.Parts {
			if h.numbers.Meets(part.Numbers) {
				e := row.State(j)
				fillState(&states[slices.Index(poseParts, part.Meaning)], &e)
			}
		}
	}
	return states, eased
}

// Set makes some channels of values the true pose, with no easing. It leaves out what is only observed.
func (p *Pose) Set(values *curves.Pose, channels motion.Channels) {
	for i := range p.holders {
		h := &p.holders[i]
		if h.Observe != nil {
			continue
		}
		var own motion.Reading
		copy(own[:], values[h.offset:])
		h.Edit(p.at, func(row *Row) { row.Set(&own, h.numbers&row.Pick(channels)) })
	}
}

// Place is [motion.Body.Place] for some channels of the pose. What is only
// observed is drawn there until the next step.
func (p *Pose) Place(values *curves.Pose, channels motion.Channels, glide bool) {
	for i := range p.holders {
		h := &p.holders[i]
		var own motion.Reading
		copy(own[:], values[h.offset:])
		h.EditKept(p.at, func(row *Row) { row.Place(&own, h.numbers&row.Pick(channels), glide) })
	}
}

// StartFrom declares where the position is eased from.
func (p *Pose) StartFrom(start *motion.Reading) {
	for i := range p.holders {
		h := &p.holders[i]
		h.Edit(p.at, func(row *Row) { row.StartFrom(start, h.numbers&row.Pick(motion.Translation)) })
	}
}

// FollowsShiftAll reports whether ShiftAll moves the position, as it does unless that is a child's.
func (p *Pose) FollowsShiftAll() bool {
	for i := range p.holders {
		h := &p.holders[i]
		if h.numbers.Meets(h.Shape.Pick(motion.Translation)) {
			return h.FollowsShiftAll(p.at.Entity)
		}
	}
	return true
}
