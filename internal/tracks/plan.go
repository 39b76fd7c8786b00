package tracks

import (
	"math"
	"slices"

	"github.com/inbetween/inbetween/internal/storage"
)

// A plan is how a track eases the entities of one archetype.
type plan struct {
	eased    mask // may be drawn between endpoints
	recorded mask // in parts whose endpoints the plugin fills in
	custom   mask // drawn by the game's own curve
	curved   mask // drawn along a cubic, or in a quaternion
	scales   mask

	trailed bool // some part needs a trail
	eager   bool // the game can set a still entity in motion between steps
	literal bool

	// A move whose square is at most this is neither a jump nor the long way round.
	ordinary Reading

	parts  [maxParts]partPlan
	states []boundState
	links  storage.Column // to the entities' parents, if they are children
}

// stateful reports whether some part's state is a component.
func (p *plan) stateful() bool { return len(p.states) > 0 }

type partPlan struct {
	ends    ends
	hermite bool
	trailed bool
	// first says that no earlier track has this kind of part in the archetype.
	first bool

	state    storage.Column
	source   *Source
	velocity storage.Column // the source's
}

// ends says where a part's endpoints come from.
type ends uint8

const (
	noEnds ends = iota
	ownEnds
	interpolated
	extrapolated
)

func (t *Numbers) planFor(archetype int) (plan, bool) {
	a, rules := t.set.world.Archetype(archetype), t.set.rulesOf(archetype)
	p := plan{literal: rules.literal != 0, scales: t.pick(Scale)}
	if t.family != nil {
		p.links = t.set.world.ParentLinks(a)
	}
	if !t.shape.ReadOnly {
		p.custom = t.pick(rules.custom)
	}
	for j := range t.parts {
		part, pp := &t.parts[j], t.planPart(&t.parts[j], a, rules)
		p.parts[j] = pp
		if pp.ends != noEnds {
			p.eased |= part.pick(^rules.optedOut)
		}
		if pp.ends >= interpolated {
			p.recorded |= part.numbers
		}
		if pp.hermite || part.Part == Quaternion {
			p.curved |= part.numbers
		}
		p.trailed = p.trailed || pp.trailed
		t.hasPredictions = t.hasPredictions || pp.ends == extrapolated
		if pp.state.Exists() {
			p.states = append(p.states, boundState{*part, pp.state})
		}
		for k := range part.numbers.each {
			p.ordinary[k] = t.ordinaryMove(part, &p, k)
		}
	}
	t.hasCustom, t.hasStates = t.hasCustom || p.custom != 0, t.hasStates || p.stateful()
	t.hasCurves, t.hasChildren = t.hasCurves || p.curved != 0, t.hasChildren || p.links.Exists()
	p.eager = p.stateful() || p.custom != 0
	if p.eager {
		t.eager = append(t.eager, archetype)
	}
	return p, p.eased != 0 || p.eager
}

func (t *Numbers) planPart(part *part, a storage.Archetype, rules *rules) partPlan {
	pp := partPlan{first: t.set.firstWith(part.Part, a) == t}
	if state, has := stateComponents[part.Part]; has && pp.first {
		pp.state = t.set.world.Column(a, state)
	}
	switch {
	case part.pick(^rules.optedOut) == 0:
		return pp
	case rules.extrapolate&part.Channel != 0:
		pp.ends = extrapolated
	case rules.interpolate&part.Channel != 0:
		pp.ends = interpolated
	case pp.state.Exists():
		pp.ends = ownEnds
	case rules.hermite&part.Channel != 0:
		pp.ends = interpolated // a curve alone would do nothing
	default:
		return pp
	}
	// A prediction has the same velocity at both ends, so its cubic is the line.
	pp.hermite = rules.hermite&part.Channel != 0 && pp.ends != extrapolated
	pp.trailed = pp.hermite || pp.ends == extrapolated || part.Part == Quaternion
	t.set.bindSource(&pp, part.Part, a)
	return pp
}

func (t *Numbers) ordinaryMove(part *part, p *plan, k int) float64 {
	switch limit := t.set.config.SnapDistance; {
	case !p.recorded.has(k):
		return math.Inf(1)
	case !p.eased.has(k):
		return -1
	case part.Part == Angle && !p.literal:
		return t.shape.Turn * t.shape.Turn / 4
	case part.Channel == Translation && limit > 0:
		return min(limit*limit/4, math.MaxFloat64) // so that three such axes stay within the limit
	default:
		return math.MaxFloat64
	}
}

// firstWith returns the first track that gives a's entities such a part, or nil.
func (s *Set) firstWith(p Part, a storage.Archetype) *Numbers {
	for _, t := range s.numbers {
		if slices.Contains(t.shape.Parts, p) && a.Has(t.component) {
			return t
		}
	}
	return nil
}
