// Package memory copies every number that can be reached from a world and a game, and
// says by which path it came to each. It only ever loads from their memory.
package memory

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
)

// A Root is where reading starts: the game, or one component type in one archetype.
type Root struct {
	Component donburi.IComponentType // nil for the game
	Archetype int
	Title     string   // what the root is called
	Home      string   // the package of its type, if that is the game's own
	Company   []string // the archetype's components, as far as their names tell entities apart
}

// A Step is how a value is reached from the one before it.
type Step uint8

// The steps.
const (
	Start   Step = iota
	Field        // of a struct
	Index        // of an array that is short enough to be a vector
	Deref        // of a pointer
	Element      // any one of a slice or a longer array
	Entry        // any value of a map
	Assert       // what an interface holds
)

// A Path is the way from a root to a value. It prints as Go writes it.
type Path struct {
	*Root
	Parent *Path
	Step   Step
	Type   reflect.Type
	Name   string // of the field, or of the variable that stands for an index or a key
	Text   string // all that comes after the root's title
	Code   string // the expression for the value, where g is the game and c points at the component

	Package string // the only one that can name this field, if it is unexported
	Copied  bool   // the value lies in a map or an interface, and has no address
	Private bool   // it lies in an unexported field of another module
	Foreign *Path  // the struct of another module in which it lies, or nil
	Recurs  bool   // the path also stands for longer ones, as in a linked list or a tree

	guarded bool // it lies in a struct that has a lock, other than the game
	shared  bool // it lies in or is reached from a struct that a lock may guard
}

func (p *Path) String() string { return p.Title + p.Text }

// Steps returns the paths from the root to p, with both.
func (p *Path) Steps() (steps []*Path) {
	for ; p != nil; p = p.Parent {
		steps = append(steps, p)
	}
	slices.Reverse(steps)
	return steps
}

// IsGame reports whether p leads to the game itself.
func (p *Path) IsGame() bool { return p.Component == nil && p.Text == "" }

// InSlice reports whether p's last step is to an element of a slice.
func (p *Path) InSlice() bool { return p.Step == Element && p.Parent.Type.Kind() == reflect.Slice }

// then returns the path that is one step longer. Only a field and an index are given their name.
func (p *Path) then(step Step, t reflect.Type, name string) *Path {
	next := *p
	next.Parent, next.Step, next.Type, next.Name, next.Package = p, step, t, name, ""
	var text string
	switch step {
	case Field:
		text = "." + name
	case Index:
		text = "[" + name + "]"
	case Deref:
		next.Code, next.Copied = deref(p.Code, t), false
	case Element:
		next.Name, next.Copied = p.unused("i", "j", "k"), p.Copied && !next.InSlice()
		text = "[" + next.Name + "]"
	case Entry:
		next.Name, next.Copied = p.unused("key"), true
		text = "[" + next.Name + "]"
	case Assert:
		text, next.Copied = ".("+p.Spell(t)+")", true
	}
	next.Text, next.Code = p.Text+text, next.Code+text
	return &next
}

// unused returns a name for an index that the path does not have yet.
func (p *Path) unused(names ...string) string {
	for _, name := range names {
		if !strings.Contains(p.Text, "["+name+"]") {
			return name
		}
	}
	return names[0] + strconv.Itoa(strings.Count(p.Text, "["))
}

func deref(pointer string, target reflect.Type) string {
	if target.Kind() == reflect.Struct { // Go does it for a field.
		return pointer
	}
	return "(*" + pointer + ")"
}

// Spell writes a type as code beside the root's type would.
func (r *Root) Spell(t reflect.Type) string {
	stars := strings.Repeat("*", len(t.String())-len(pointee(t).String()))
	t = pointee(t)
	switch t.PkgPath() {
	case "":
	case r.Home:
		return stars + t.Name()
	case donburiModule + "/features/math":
		return stars + "dmath." + t.Name()
	}
	return stars + t.String()
}

func pointee(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer && t.Name() == "" {
		t = t.Elem()
	}
	return t
}

// TypeName returns a type's name without its type arguments.
func TypeName(t reflect.Type) string {
	name, _, _ := strings.Cut(t.Name(), "[")
	return name
}

// ComponentName returns the name that a component type was given, or else that of its data.
func ComponentName(c donburi.IComponentType) string {
	if c == transform.Transform {
		return "Transform"
	}
	name, _, _ := strings.Cut(c.Name(), "[")
	return cmp.Or(name, TypeName(pointee(c.Typ())), "unnamed")
}
