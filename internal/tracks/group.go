package tracks

import (
	"slices"

	"github.com/inbetween/inbetween/internal/motion"
)

// A Group is a table of values outside the ECS. Its owner keeps Values up to date.
type Group struct {
	Table
	Values []*Value
	// Refresh asks the owner to do so now, and to rebind the lines of values that have moved.
	Refresh func()

	removed bool
}

// A Value is a position, angle, scale or number outside the ECS.
type Value struct {
	At     motion.Fields
	Style  *motion.Style
	Record motion.Record
}

// AddGroup starts easing a group, from the next step on.
func (s *Set) AddGroup(g *Group) {
	g.Table = Table{set: s, group: g}
	s.Groups = append(s.Groups, g)
}

// RemoveGroup drops a group that will have no more values. It may stay in Groups
// until half of them are like it, so that removing many takes linear time.
func (s *Set) RemoveGroup(g *Group) {
	g.removed = true
	s.removed++
	if 2*s.removed >= len(s.Groups) { // on a copy, because a system may be running
		s.Groups = slices.DeleteFunc(slices.Clone(s.Groups), func(g *Group) bool { return g.removed })
		s.removed = 0
	}
}

// Look is [Track.Look] for a value.
func (g *Group) Look(v *Value) *Row {
	row := &g.set.opened
	row.enter(&g.Table)
	row.At, row.Style = v.At, v.Style
	row.Bind(&v.Record)
	return row
}

// Edit is [Track.Edit] for a value.
func (g *Group) Edit(v *Value, change func(*Row)) { g.Look(v).edit(change) }

// ValuesInMotion returns how many values outside the ECS are being eased.
func (s *Set) ValuesInMotion() (n int) {
	for _, g := range s.Groups {
		for _, v := range g.Values {
			if row := g.Look(v); row.Listed() && row.Moving() {
				n++
			}
		}
	}
	return n
}
