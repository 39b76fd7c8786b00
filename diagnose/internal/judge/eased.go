package judge

import (
	"math"
	"math/bits"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/inbetween/inbetween/diagnose/internal/memory"
	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/tracks"
)

// This file follows everything that is eased, for moves that easing draws badly
// and for writes outside the steps. What such a number means is known, not guessed.

// oftenWritten is how many of 64 steps must follow a write, for that to be a habit and no respawn.
const oftenWritten = 6

// A body is the recent past of one entity's numbers in one track, or of one thing that package plain lists.
type body struct {
	motion.Body
	table     *tracks.Table
	entity    donburi.Entity
	easedOver int // steps

	began, ended uint64         // the latest steps that it was there for
	start, end   motion.Reading // its true values then
	framed       motion.Reading // what it held after the latest frame's systems
	mark         motion.Mark    // at that end
	excused      bool           // it was snapped, shifted or corrected since
	parts        [motion.MaxParts]past
}

func (h *body) isPlain() bool { return h.table.Track == nil }

// A past is what one part of a body has been through.
type past struct {
	gait
	// Each bit is a step, the latest lowest: whether it moved the part, whether the part
	// was written before it, and whether that was after the frame's systems, as in Draw.
	stepped, written, drawn uint64
	subject                 *Subject
}

type auditor struct {
	// Suspicious says that something was lately written outside a step, so that EndFrame is wanted.
	Suspicious bool

	step, framed     uint64 // the latest, and the one before the latest EndFrame
	bodies           map[*motion.Record]*body
	present, earlier []*body // as this step began, and the one before
	extent           float64 // the largest coordinate so far
	lively           bool    // something eased has moved, or may have
}

// rows yields what is eased, but not what a stream plays or an observer reads.
func (j *Judge) rows(yield func(*tracks.Row) bool) {
	for table := range j.set.Active {
		track := table.Track
		if track != nil && (track.Observe != nil || track.Shape.Kind == motion.Blended || j.set.Rules(slices.Index(track.Tables, table)).Played != 0) {
			j.lively = j.lively || len(table.Entities()) > 0
		} else {
			table.Rows(yield)
		}
	}
}

// bodyOf returns a row's body, or nil. Rows seldom change their order, so it tries likely[i] first.
func (a *auditor) bodyOf(row *tracks.Row, likely []*body, i int) *body {
	if i < len(likely) && likely[i].Record == row.Record {
		return likely[i]
	}
	return a.bodies[row.Record]
}

// follow brings a body up to date with its row, and reports whether it still has the same owner.
func (h *body) follow(row *tracks.Row) bool {
	same := h.table != nil && h.entity == row.Entity && h.Shape == row.Shape
	h.Body, h.table, h.entity, h.easedOver = row.Body, row.Table, row.Entity, 1
	if row.Table.Steps.Exists() {
		h.easedOver = row.Steps()
	}
	return same
}

// EndFrame is called after a frame's systems, to tell their writes from Draw's.
func (j *Judge) EndFrame() {
	j.framed = j.step
	for _, h := range j.present {
		h.framed = h.Stored()
	}
}

// BeforeReset notes what the game has asked of the plugin since the step, which the next is about to forget.
func (j *Judge) BeforeReset() {
	for _, h := range j.present {
		mark := h.Mark()
		h.excused = mark != h.mark || mark.Snapped != 0
		for i := range h.Parts {
			if h.Parts[i].Numbers.Meets(mark.Snapped) {
				h.parts[i].forget()
			}
		}
	}
}

func (j *Judge) auditStart(afterFrame bool) {
	j.earlier, j.present, j.Suspicious = j.present, j.earlier[:0], false
	for row := range j.rows {
		h := j.bodyOf(row, j.earlier, len(j.present))
		// A list that culls hands a record on to another thing between steps.
		recycled := h != nil && h.isPlain() && h.At[0] != row.At[0]
		goesOn := h != nil && h.ended == j.step-1 && !recycled && h.follow(row)
		if !goesOn {
			h = new(body)
			h.follow(row)
			j.bodies[row.Record] = h
		}
		h.began, h.start = j.step, h.Stored()
		j.present = append(j.present, h)
		for i := 0; goesOn && i < len(h.Parts); i++ {
			j.checkWrites(h, i, afterFrame)
		}
	}
	j.findSwapsBetweenSteps()
	for _, h := range j.earlier {
		if h.began != j.step && j.bodies[h.Record] == h {
			delete(j.bodies, h.Record)
		}
	}
}

func (j *Judge) checkWrites(h *body, i int, afterFrame bool) {
	p, part := &h.parts[i], &h.Parts[i]
	var written, drawn uint64
	axis := 0
	for k := range (part.Numbers & h.Eased).Each {
		by := h.start[k] - h.end[k]
		if by == 0 || !curves.Finite(by) || h.excused {
			continue
		}
		written, axis = 1, k-part.First
		afterSystems := j.framed == j.step-1 && h.framed[k] != h.start[k]
		if !afterFrame || afterSystems {
			drawn = 1
		}
	}
	if afterFrame || written != 0 {
		p.written, p.drawn = p.written<<1|written, p.drawn<<1|drawn
	}
	j.Suspicious = j.Suspicious || p.written != 0
	if written == 0 || bits.OnesCount64(p.written) < oftenWritten {
		return
	}
	// What only a frame's systems move is taken for a camera, if there is anything to follow.
	s := j.subject(h, i)
	stepped := bits.OnesCount64(p.stepped) >= oftenWritten/2
	follows := s.Quantity != nil && s.Quantity.Camera || j.lively && bits.OnesCount64(p.drawn) < oftenWritten
	if stepped || !follows {
		m := j.evidence(WrittenOutside, s)
		m.weight++
		m.Axis = axis
	}
}

func (j *Judge) auditEnd() {
	next := 0
	for row := range j.rows {
		h := j.bodyOf(row, j.present, next)
		next++
		if h == nil || !h.follow(row) || h.isPlain() && h.New() {
			continue
		}
		h.ended, h.end, h.mark = j.step, h.Stored(), h.Mark()
		moves, drawn := h.Moves()
		for i := range h.Parts {
			p, part := &h.parts[i], &h.Parts[i]
			p.stepped <<= 1
			if moves[i] != (curves.Vec{}) {
				p.stepped, j.lively = p.stepped|1, true
			}
			far := max(math.Abs(h.end[0]), math.Abs(h.end[1]))
			if part.Channel == motion.Translation && far > j.extent {
				j.extent = far
			}
			if part.Numbers.Meets(drawn) {
				j.checkMove(h, i, moves[i])
			} else {
				p.forget()
			}
		}
	}
	j.findSwapsInStep()
}

// subject names part i of a body, by its address in the latest reading.
func (j *Judge) subject(h *body, i int) Subject {
	p, part := &h.parts[i], &h.Parts[i]
	if p.subject != nil {
		return *p.subject
	}
	p.subject = &Subject{Role: roles[part.Channel], Track: h.table.Track, Plain: h.isPlain()}
	at := h.At[part.First]
	v := j.latest.Find(at)
	if v == nil {
		return *p.subject
	}
	for _, q := range j.quantitiesOf(v.Layout) {
		axis := slices.IndexFunc(q.Numbers, func(n memory.Number) bool { return v.At.Add(n.Offset) == at })
		if axis >= 0 {
			p.subject.Quantity, p.subject.Axes = q.Quantity, q.Numbers[axis:min(axis+part.Width, len(q.Numbers))]
			p.subject.anchored = v.IsTagged() || v.Step != memory.Element
		}
	}
	return *p.subject
}
