package diagnose

import (
	"cmp"
	"fmt"
	"go/token"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/inbetween/inbetween/diagnose/internal/memory"
	"github.com/inbetween/inbetween/diagnose/internal/names"
)

// This file writes the code of a cure. Finding.Cure lists its variables.

// A code is a statement, and what it lacks to compile as it stands, if anything.
type code struct{ text, lack string }

// An advice is the end of a sentence, and the cure in it.
type advice struct{ words, cure string }

func advise(format string, c code) advice {
	if c.lack != "" {
		return advice{words: fmt.Sprintf(format, c.text) + " (" + c.lack + ")"}
	}
	return advice{fmt.Sprintf(format, c.text), c.text}
}

// adding names a marker through the root package, since many games have a package components of their own.
func adding(marker string) code { return code{text: "entry.AddComponent(inbetween." + marker + ")"} }

// check notes why the package of a path's root cannot follow it, if it cannot.
func (c *code) check(path *memory.Path) {
	for _, at := range path.Steps() {
		switch {
		case at.Package != "" && at.Home != "" && at.Package != at.Home:
			c.lack = fmt.Sprintf("only package %s can name %s, so do this in a method there", at.Package, at.Name)
		case at.Recurs:
			c.lack = "and so for each deeper one"
		case at.Step == memory.Assert:
			c.spell(at.Root, at.Type)
		}
	}
}

// enclose puts the statement inside the loops and checks that get it safely to the end of a path.
func (c *code) enclose(path *memory.Path) {
	c.check(path)
	for at := path; at != nil && !at.IsGame(); at = at.Parent {
		switch at.Step {
		case memory.Start:
			c.text = fmt.Sprintf("for entry := range %[1]s.Iter(p.World()) { c := %[1]s.Get(entry); %s }", c.variable(at.Root), c.text)
		case memory.Deref:
			c.text = fmt.Sprintf("if %s != nil { %s }", at.Parent.Code, c.text)
		case memory.Element, memory.Entry:
			c.text = fmt.Sprintf("for %s := range %s { %s }", at.Name, at.Parent.Code, c.text)
		case memory.Assert:
			c.text = fmt.Sprintf("if _, ok := %s; ok { %s }", at.Code, c.text)
		}
	}
}

// spell writes a type, and notes if the root's package cannot.
func (c *code) spell(root *memory.Root, t reflect.Type) string {
	text := root.Spell(t)
	pkg, name, qualified := strings.Cut(strings.TrimLeft(text, "*"), ".")
	importable := pkg != "main" && token.IsIdentifier(name) && token.IsExported(name)
	if !token.IsIdentifier(pkg) || qualified && !importable {
		c.lack = "with the type " + text + " as your code can name it"
	}
	return text
}

func addresses(numbers ...memory.Number) string {
	var all []string
	for _, n := range numbers {
		if n.Step == memory.Deref {
			all = append(all, n.Parent.Code)
		} else {
			all = append(all, "&"+n.Code)
		}
	}
	return strings.Join(all, ", ")
}

// variable returns what the game calls the component type, and notes if nothing tells.
func (c *code) variable(root *memory.Root) string {
	name := root.Component.Name()
	given := name != root.Component.Typ().Name()
	short, conventional := strings.CutSuffix(name, "Data")
	switch {
	case given && token.IsIdentifier(name):
		return name
	case conventional && root.Home != "" && token.IsIdentifier(short):
		return short
	}
	c.lack = cmp.Or(c.lack, "component stands for your variable of that component type")
	return "component"
}

// isTrackable reports whether each entity has the numbers once, so that an accessor can return them.
func (m mistake) isTrackable() bool {
	return m.Quantity.Component != nil && !slices.ContainsFunc(m.Quantity.Steps(), func(at *memory.Path) bool { return at.Step >= memory.Element })
}

// easing writes the calls that ease the numbers. write is given the end of a function's name,
// the argument that it needs besides, and the numbers that it takes.
func (m mistake) easing(c *code, write func(name, argument string, numbers []memory.Number) string) string {
	isTurn := func(turn float64) bool { return m.Role == names.Angle && math.Abs(m.Period/turn-1) < turnTolerance }
	name, argument, width := "Value", "", 1
	switch {
	case m.Role == names.Scale && len(m.Axes) == 2:
		name, width = "Scale", 2
	case m.Role != names.Scale && m.Role != names.Angle && len(m.Axes) > 1:
		name, width = map[int]string{2: "Position", 3: "Position3D"}[len(m.Axes)], len(m.Axes)
	case isTurn(360):
		name, argument = "Rotation", "inbetween.Degrees, "
	case isTurn(2 * math.Pi):
		name, argument = "Rotation", "inbetween.Radians, "
	case m.Period != 0:
		name, argument = "Wrapped", figure(m.Period, 4)+", "
	case m.Role == names.Angle:
		name, argument = "Rotation", "unit, "
		c.lack = cmp.Or(c.lack, "unit is its inbetween.AngleUnit; if none fits, use Wrapped with a whole turn")
	}
	var calls []string
	for numbers := range slices.Chunk(m.Axes, width) {
		calls = append(calls, write(name, argument, numbers))
	}
	return strings.Join(calls, "; ")
}

// turnTolerance lets an angle that is set to zero when it passes a whole turn still show its unit.
const turnTolerance = 0.02

// tracking returns the call that tracks the numbers in their component. The plugin skips a nil pointer on the way.
func (m mistake) tracking() (c code) {
	root := m.Quantity.Root
	c.check(m.Axes[0].Path)
	c.text = m.easing(&c, func(name, argument string, numbers []memory.Number) string {
		result := "*" + c.spell(root, numbers[0].Type)
		if len(numbers) > 1 {
			result = fmt.Sprintf("(%s %s)", strings.Join([]string{"x", "y", "z"}[:len(numbers)], ", "), result)
		}
		return fmt.Sprintf("inbetween.Track%s(p, %s, %sfunc(c *%s) %s { return %s })",
			name, c.variable(root), argument, c.spell(root, root.Component.Typ()), result, addresses(numbers...))
	})
	return c
}

// listing returns the code that lists the numbers for package plain, perhaps through their element's Tag.
func (m mistake) listing(tagged bool) (c code) {
	layout, list := m.Quantity.Layout, "l"
	if tagged && layout.Tag.Path != nil {
		list = "l.Of(&" + layout.Tag.Code + ")"
		c.check(layout.Tag.Path)
	} else if tagged {
		list = "l.Of(&" + layout.Code + ".tag)"
	}
	c.text = m.easing(&c, func(name, argument string, numbers []memory.Number) string {
		return fmt.Sprintf("plain.%s(%s, %s%s)", strings.Replace(name, "Rotation", "Angle", 1), list, argument, addresses(numbers...))
	})
	c.enclose(m.Axes[0].Path)
	return c
}

// calling returns a call that takes the address of one listed number.
func (m mistake) calling(format string, axis int) code {
	if axis >= len(m.Axes) {
		return code{fmt.Sprintf(format, "&x"), "x is that number"}
	}
	c := code{text: fmt.Sprintf(format, addresses(m.Axes[axis]))}
	inLoop := func(at *memory.Path) bool { return at.Step == memory.Element || at.Step == memory.Entry }
	if m.Quantity.Component != nil || slices.ContainsFunc(m.Quantity.Steps(), inLoop) {
		c.lack = "for the one that it concerns"
	}
	c.check(m.Axes[axis].Path)
	return c
}
