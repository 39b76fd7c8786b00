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
	layout := &PoseLayout{Rules: s.rules[archetype], Turn: s.List.Turn}
	for _, t := range s.Tracks {
		h, table := holder{Track: t}, t.Tables[archetype]
		for _, part := range t.Shape.Parts {
			place, inPose := posePlaces[part.Meaning]
			if !inPose || table == nil || table.First&part.Numbers == 0 {
				continue
			}
			h.numbers, h.offset = h.numbers|part.Numbers, place-part.First
			layout.Has |= part.Channel &^ (motion.TranslationZ | motion.ScaleZ)
			for axis := range part.Width {
				layout.Kinds[place+axis] = t.Shape.Kind
			}
			if part.Meaning == motion.Angle {
				layout.Turn = part.Period
			}
		}
		if h.numbers != 0 {
			layout.holders = append(layout.holders, h)
		}
	}
	s.poses[archetype] = layout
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
	return Pose{s.poses[at.archetype], at}, true
}

// Read returns the pose as read gives each part of it, and whether there was any.
func (p *Pose) Read(read func(*motion.Body) motion.Reading) (values curves.Pose, found bool) {
	values[curves.PoseScale], values[curves.PoseScale+1] = 1, 1
	for i := range p.holders {
		h := &p.holders[i]
		if b := h.Look(p.at); b != nil {
			own := read(&b.Body)
			for k := range h.numbers.Each {
				values[k+h.offset] = own[k]
			}
			found = true
		}
	}
	return values, found
}

// States returns the states of the position, the angle and the scale, and whether any of them is opted in.
func (p *Pose) States() (states [motion.MaxParts]State, eased bool) {
	for i := range p.holders {
		h := &p.holders[i]
		if b := h.Look(p.at); b != nil {
			eased = eased || b.Eased&h.numbers != 0
			for j := range b.Parts {
				if part := &b.Parts[j]; part.Numbers&h.numbers != 0 {
					e := b.State(j)
					fillState(&states[slices.Index(poseParts, part.Meaning)], &e)
				}
			}
		}
	}
	return states, eased
}

// Set makes some channels of values the true pose, with no easing. It leaves out what is only observed.
func (p *Pose) Set(values *curves.Pose, channels motion.Channels) {
	for i := range p.holders {
		h := &p.holders[i]
		var own motion.Reading
		if copy(own[:], values[h.offset:]); h.Observe == nil {
			h.Edit(p.at, func(b *Body) { b.Set(&own, h.numbers&b.Pick(channels)) })
		}
	}
}

// Place is [motion.Body.Place] for some channels of the pose. What is only
// observed is drawn there until the next step.
func (p *Pose) Place(values *curves.Pose, channels motion.Channels, glide bool) {
	for i := range p.holders {
		h := &p.holders[i]
		var own motion.Reading
		copy(own[:], values[h.offset:])
		h.EditKept(p.at, func(b *Body) { b.Place(&own, h.numbers&b.Pick(channels), glide) })
	}
}

// StartFrom declares where the position is eased from.
func (p *Pose) StartFrom(start *motion.Reading) {
	for i := range p.holders {
		h := &p.holders[i]
		h.Edit(p.at, func(b *Body) { b.StartFrom(start, h.numbers&b.Pick(motion.Translation)) })
	}
}

// FollowsShiftAll reports whether ShiftAll moves the position, as it does unless that is a child's.
func (p *Pose) FollowsShiftAll() bool {
	for i := range p.holders {
		h := &p.holders[i]
		if h.numbers&h.Shape.Pick(motion.Translation) != 0 {
			return h.FollowsShiftAll(p.at.Entity)
		}
	}
	return true
}
