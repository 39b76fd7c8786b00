// Package names reads what a game's own names say of its numbers. A timer and a scroll
// offset can hold the very same values, so behaviour alone cannot tell them apart.
package names

import (
	"reflect"
	"slices"
	"strings"

	"github.com/inbetween/inbetween/diagnose/internal/memory"
)

// A Role is what a quantity is taken for.
type Role uint8

// The roles. Those from Position on are motion.
const (
	Unnamed  Role = iota // its name says nothing, as with a or value
	Other                // its name is a word, but none that is known
	RuledOut             // its name says that it is not drawn as motion
	Position
	Angle
	Scale
	Scroll
)

// IsMotion reports whether the role is that of something drawn.
func (r Role) IsMotion() bool { return r >= Position }

// A Quantity is one number, or the two or three axes of a vector.
type Quantity struct {
	// Path leads to the struct or array that has the numbers, or else to the one number.
	*memory.Path
	Layout  *memory.Layout
	Numbers []memory.Number

	Role     Role
	Sure     bool // a word names the role, where otherwise only an x or a y does
	Lettered bool // it has an x or a y
	Speed    bool // it is a velocity
	HasSpeed bool // it shares its layout with a velocity
	Camera   bool
	Drawn    bool // it matters even if it only copies what is eased
}

// Quantities groups a layout's numbers, and interprets each group.
func Quantities(l *memory.Layout) (all []*Quantity) {
	for _, n := range l.Numbers {
		i := slices.IndexFunc(all, func(q *Quantity) bool { return q.nextAxisIs(n) })
		switch {
		case i >= 0:
			all[i].Numbers = append(all[i].Numbers, n)
		case n.Step == memory.Field, n.Step == memory.Index:
			all = append(all, &Quantity{Path: n.Parent, Layout: l, Numbers: []memory.Number{n}})
		default:
			all = append(all, &Quantity{Path: n.Path, Layout: l, Numbers: []memory.Number{n}})
		}
	}
	hasSpeed := false
	for _, q := range all {
		q.interpret()
		hasSpeed = hasSpeed || q.Speed
	}
	for _, q := range all {
		q.HasSpeed = hasSpeed
	}
	return all
}

// nextAxisIs reports whether n goes on a vector: axes that share a name, an array
// of two or three, or a struct of two floats whose names say nothing.
func (q *Quantity) nextAxisIs(n memory.Number) bool {
	first := q.Numbers[0]
	switch {
	case n.Parent != q.Path || n.Type != first.Type:
		return false
	case n.Step == memory.Index:
		return q.Type.Len() <= len("xyz")
	case q.Type.NumField() == 2 && !memory.IsWhole(n.Type) && len(telling(first.Name+"_"+n.Name)) == 0:
		return true
	}
	firstAxis, firstStem := axisOf(first.Name)
	axis, stem := axisOf(n.Name)
	return firstAxis == 0 && axis == len(q.Numbers) && stem == firstStem
}

// Owner returns the innermost struct round the quantity whose type says what it is, or else the root.
func (q *Quantity) Owner() *memory.Path {
	at := q.Path
	for ; at.Text != ""; at = at.Parent {
		words := telling(memory.TypeName(at.Type))
		if at.Type.Kind() == reflect.Struct && len(words) > 0 && !vectorWords[words[0]] {
			break
		}
	}
	return at
}

// names returns the quantity's own names, the nearest first, and those of the fields that lead to it.
func (q *Quantity) names() (own, fields []string) {
	var types []string // of what the last field holds, or of the component
	if q.Component != nil {
		types = []string{memory.ComponentName(q.Component)}
	}
	for _, at := range q.Steps() {
		if at.Step == memory.Field {
			fields = append(fields, at.Name)
			holder := at.Parent.Type
			if holder.NumField() > 1 || !holder.Field(0).Anonymous { // A struct that only wraps a vector names it.
				types = nil
			}
		}
		if at.Type.PkgPath() != "" {
			types = append(types, memory.TypeName(at.Type))
		}
	}
	first := q.Numbers[0]
	if first.Step == memory.Field {
		_, stem := axisOf(first.Name)
		own = append(own, stem)
		if len(q.Numbers) < q.Type.NumField() && (q.Lettered || q.IsGame()) {
			types = slices.DeleteFunc(types, q.namesSomethingElse)
		}
	}
	if first.Type.PkgPath() != "" {
		own = append(own, memory.TypeName(first.Type))
	}
	own = slices.Concat(own, fields[max(len(fields)-1, 0):], types)
	return slices.DeleteFunc(own, func(name string) bool { return name == "" }), fields
}

// namesSomethingElse reports whether the name of a struct that holds more than the quantity says nothing
// of it. A camera's does, and so does a velocity's or a hitbox's if the struct has no other vector.
func (q *Quantity) namesSomethingElse(typeName string) bool {
	stems := map[string]bool{}
	for _, n := range q.Layout.Numbers {
		if axis, stem := axisOf(n.Name); axis >= 0 && n.Parent == q.Path {
			stems[stem] = true
		}
	}
	onlyVector := len(stems) == 1 && !q.IsGame()
	return !cameraWords.hasAny(split(typeName)) && (!onlyVector || !hiddenWords.hasAny(split(typeName)))
}

func (q *Quantity) interpret() {
	axis, _ := axisOf(q.Numbers[0].Name)
	q.Lettered = axis >= 0
	own, fields := q.names()
	var nearest string
	var words []string // those of the nearest name that says anything
	for _, name := range slices.Backward(own) {
		nearest = name
		if len(telling(name)) > 0 {
			words = telling(name)
		}
	}
	near := split(strings.Join(own, "_"))
	q.Lettered = q.Lettered || len(q.Numbers) > 1 && positionWords.hasAny(near)
	if strings.EqualFold(nearest, "v") && (q.Lettered || len(words) == 0) {
		words = []string{"vel"}
	}
	q.Camera = cameraWords.hasAny(near)
	q.Speed = velocityWords.hasAny(words) || q.Lettered && slices.Contains(words, "delta")
	q.Role, q.Sure = q.roleOf(words, near, split(strings.Join(fields, "_")))

	if !q.Lettered && cryptic(nearest) { // A Camera's field k may be anything.
		q.Sure = false
		if q.Role == Other {
			q.Role = Unnamed
		}
	}
	isVector := len(q.Numbers) > 1 && !memory.IsWhole(q.Numbers[0].Type)
	if q.Role == Unnamed && isVector && q.Foreign == nil {
		q.Role = Position
	}
	entity := split(strings.Join(q.Company, "_"))
	q.Camera = q.Camera || slices.Contains(entity, "camera") || slices.Contains(entity, "cam")
	q.Drawn = q.Camera || drawnWords.hasAny(near)
}

// roleOf weighs the words of the nearest telling name, of all the quantity's own names, and of the fields above it.
func (q *Quantity) roleOf(words, near, above []string) (role Role, sure bool) {
	isCounter := memory.IsWhole(q.Numbers[0].Type) && !q.Lettered && !q.Camera && !wholeWords.hasAny(near)
	endsInCamera := len(words) > 0 && cameraWords[words[len(words)-1]]
	isCameraEdge := q.Camera && (slices.Contains(words, "top") || slices.Contains(words, "left"))
	switch {
	case hiddenWords.hasAny(slices.Concat(words, near, above)), notPlaces.hasAny(words), !q.Lettered && notMotion.hasAny(words):
		return RuledOut, true
	case angleWords.hasAny(words):
		return Angle, true
	case pointers.hasAny(words):
		return RuledOut, true
	case scaleWords.hasAny(words):
		return Scale, true
	case isCounter:
		return RuledOut, true
	case scrollWords.hasAny(words):
		return Scroll, true
	case positionWords.hasAny(words), endsInCamera, isCameraEdge:
		return Position, true
	case q.Lettered:
		return Position, q.Camera
	case len(words) > 0:
		return Other, false
	}
	return Unnamed, false
}
