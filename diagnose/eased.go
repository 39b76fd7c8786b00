package diagnose

import (
	"math"
	"math/bits"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/tracks"
)

// This file follows everything that is eased, for moves that easing draws badly
// and for writes outside the steps. What such a number means is known, not guessed.

// A body is the recent past of one entity's numbers in one track, or of one thing that package plain lists.
type body struct {
	record *motion.Record
	shape  *motion.Shape
	at     motion.Fields
	origin

	began, ended int            // the latest steps that it was there for
	start, end   motion.Reading // its true values then
	mark         motion.Mark    // at that end
	excused      bool           // it was snapped, shifted or corrected since
	framed       motion.Reading // its true values after the latest frame's systems
	framedAfter  int            // the step before that frame

	parts [motion.MaxParts]past
}

// An origin is an entity in a track, or the group of a plain thing.
type origin struct {
	entity    donburi.Entity
	track     *tracks.Track
	table     *tracks.Table
	easedOver int // steps
	group     *tracks.Group
}

// A past is what one part of a body has been through.
type past struct {
	gait
	// Each bit is a step, the latest lowest: whether it moved the part, whether the part
	// was written before it, and whether that was after the frame's systems, as in Draw.
	stepped, written, drawn uint64
	axis                    int // the axis that was written last
	subject                 *subject
}

// oftenWritten is how many of 64 steps must follow a write, for that to be a habit.
const oftenWritten = 6

// An auditor follows the bodies.
type auditor struct {
	set    *tracks.Set
	report *report
	names  *reading

	step     int
	bodies   map[*motion.Record]*body
	present  []*body // as the step began
	earlier  []*body // as the step before began
	suspects []*body // those that were lately written outside a step
	extent   float64 // the largest coordinate so far
	lively   bool    // something eased has moved, or may have
	hops     []hop
}

// each visits what is eased, but not what a stream plays or an observer reads.
func (a *auditor) each(visit func(b *motion.Body, owner *origin)) {
	var owner origin
	for _, track := range a.set.Tracks {
		for index, table := range track.Tables {
			if table == nil || table.Style.Idle() || len(table.Entities()) == 0 {
				continue
			}
			if track.Observe != nil || track.Shape.Kind == motion.Blended || a.set.Rules(index).Played != 0 {
				a.lively = true
				continue
			}
			owner.track, owner.table = track, table
			for row := range table.Rows {
				owner.entity, owner.easedOver = row.Entity, 1
				if table.Steps.Exists() {
					owner.easedOver = row.Steps()
				}
				visit(&row.Body, &owner)
			}
		}
	}
	owner = origin{}
	for _, owner.group = range a.set.Groups {
		for row := range owner.group.Rows {
			visit(&row.Body, &owner)
		}
	}
}

// endFrame notes the true values of the suspects, to tell a frame's systems from Draw.
func (a *auditor) endFrame() {
	for _, h := range a.suspects {
		if h.track == nil {
			continue
		}
		if b := h.track.LookAt(h.entity); b != nil {
			h.framed, h.framedAfter = b.True(), a.step
		}
	}
	for _, group := range a.set.Groups {
		for b := range group.Rows {
			if h := a.bodies[b.Record]; h != nil && h.parts[0].written != 0 {
				h.framed, h.framedAfter = b.True(), a.step
			}
		}
	}
}

// beforeReset notes what the game has asked of the plugin since the step, which the next is about to forget.
func (a *auditor) beforeReset() {
	for _, h := range a.present {
		mark := h.record.Mark()
		h.excused = mark != h.mark || mark.Snapped != 0
		for j := 0; mark.Snapped != 0 && j < len(h.shape.Parts); j++ {
			if h.shape.Parts[j].Numbers&mark.Snapped != 0 {
				h.parts[j].forget()
			}
		}
	}
}

// find returns the past of a body, or nil. Bodies seldom change their order, so it tries likely[i] first.
func (a *auditor) find(b *motion.Body, likely []*body, i int) *body {
	if i < len(likely) && likely[i].record == b.Record {
		return likely[i]
	}
	return a.bodies[b.Record]
}

func (a *auditor) beginStep(afterFrame bool) {
	a.step++
	a.earlier, a.present, a.suspects = a.present, a.earlier[:0], a.suspects[:0]
	a.each(func(b *motion.Body, owner *origin) {
		h := a.find(b, a.earlier, len(a.present))
		if h == nil {
			h = new(body)
			a.bodies[b.Record] = h
		}
		if h.ended != a.step-1 || h.entity != owner.entity || h.shape != b.Shape {
			*h = body{record: b.Record, shape: b.Shape, ended: -1}
		}
		h.began, h.start, h.at, h.origin = a.step, b.Stored(), b.At, *owner
		a.present = append(a.present, h)
		if h.ended == a.step-1 {
			a.checkWrites(h, b.Eased, afterFrame)
		}
	})
	a.findSwapsBetweenSteps()
	for _, h := range a.earlier {
		if h.began != a.step {
			delete(a.bodies, h.record)
		}
	}
}

func (a *auditor) checkWrites(h *body, eased motion.Mask, afterFrame bool) {
	suspect := false
	for j := range h.shape.Parts {
		p, part := &h.parts[j], &h.shape.Parts[j]
		var written, drawn uint64
		for k := part.First; k < part.First+part.Width; k++ {
			by := h.start[k] - h.end[k]
			if by == 0 || !curves.Finite(by) || !eased.Has(k) || h.excused {
				continue
			}
			written, p.axis = 1, k-part.First
			afterSystems := h.framedAfter == a.step-1 && h.framed[k] != h.start[k]
			if !afterFrame || afterSystems {
				drawn = 1
			}
		}
		if afterFrame || written != 0 {
			p.written, p.drawn = p.written<<1|written, p.drawn<<1|drawn
		}
		suspect = suspect || p.written != 0
		if written == 0 || bits.OnesCount64(p.written) < oftenWritten {
			continue
		}
		// What only a frame's systems move is taken for a camera, if there is anything to follow.
		stepped := bits.OnesCount64(p.stepped) >= oftenWritten/2
		if s := a.subject(h, j); stepped || !s.camera && (bits.OnesCount64(p.drawn) >= oftenWritten || !a.lively) {
			a.report.outsideWrite(s, p.axis)
		}
	}
	if suspect {
		a.suspects = append(a.suspects, h)
	}
}

func (a *auditor) endStep() {
	next := 0
	a.each(func(b *motion.Body, owner *origin) {
		h := a.find(b, a.present, next)
		if h == nil {
			return
		}
		next++
		changedHands := h.entity != owner.entity || h.shape != b.Shape
		listedAnew := b.New() && h.track == nil
		if changedHands || listedAnew {
			return
		}
		h.ended, h.end, h.mark, h.at, h.origin = a.step, b.Stored(), b.Mark(), b.At, *owner
		moves, drawn := b.Moves()
		for j := range b.Parts {
			p, part := &h.parts[j], &b.Parts[j]
			p.stepped <<= 1
			if moves[j] != (curves.Vec{}) {
				p.stepped, a.lively = p.stepped|1, true
			}
			if part.Channel == motion.Translation {
				if far := max(math.Abs(h.end[0]), math.Abs(h.end[1])); far > a.extent {
					a.extent = far
				}
			}
			switch {
			case part.Numbers&drawn == 0:
				p.forget()
			case p.stepped&0b111 == 0:
				p.before, p.waited = curves.Vec{}, p.waited+1
			default:
				a.checkMove(h, j, moves[j])
			}
		}
	})
	a.findSwapsInStep()
}

// subject names part j of a body.
func (a *auditor) subject(h *body, j int) *subject {
	p := &h.parts[j]
	if p.subject == nil {
		p.subject = a.report.subjectOf(h, j, a.names)
	}
	return p.subject
}
