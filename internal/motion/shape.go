package motion

import (
	"math/bits"

	"github.com/inbetween/inbetween/internal/storage"
)

// Channels is a set of numbers, named by what they mean.
type Channels uint8

// The bits of Channels.
const (
	TranslationX Channels = 1 << iota
	TranslationY
	TranslationZ
	Rotation
	ScaleX
	ScaleY
	ScaleZ
	Values

	Translation = TranslationX | TranslationY | TranslationZ
	Scale       = ScaleX | ScaleY | ScaleZ
	AllChannels = Translation | Rotation | Scale | Values
)

// A Meaning says what a run of numbers is.
type Meaning struct {
	// Channel is Translation, Rotation, Scale or Values.
	Channel Channels
	// Width is how many numbers there are.
	Width int
}

// The meanings that shapes are made of.
var (
	Position2  = Meaning{Translation, 2}
	Position3  = Meaning{Translation, 3}
	Angle      = Meaning{Rotation, 1}
	Quaternion = Meaning{Rotation, 4}
	Scale2     = Meaning{Scale, 2}
	Scale3     = Meaning{Scale, 3}
	Value      = Meaning{Values, 1}
)

// The largest shape is Transform's.
const (
	MaxParts   = 3
	MaxNumbers = 5
)

// These hold one thing for each number of a body.
type (
	// Fields is their addresses.
	Fields = [MaxNumbers]storage.Pointer
	// A Reading is their values.
	Reading = [MaxNumbers]float64
	// Words is their values as stored.
	Words = [MaxNumbers]Word
)

// A Mask is a set of a body's numbers, by position.
type Mask uint8

func bit(k int) Mask { return 1 << (uint(k) % 8) }

func firstBits(n int) Mask { return bit(n) - 1 }

// Has reports whether number k is in the set.
func (m Mask) Has(k int) bool { return m&bit(k) != 0 }

// Meets reports whether two sets have a number in common.
func (m Mask) Meets(other Mask) bool { return m&other != 0 }

// lowest returns the first number of a set that is not empty.
func (m Mask) lowest() int { return bits.TrailingZeros32(uint32(m)) }

// below returns how many of the numbers in the set come before k.
func (m Mask) below(k int) int { return bits.OnesCount8(uint8(m & firstBits(k))) }

// Each yields the numbers in the set, lowest first.
func (m Mask) Each(yield func(k int) bool) {
	for ; m != 0; m &= m - 1 {
		if !yield(m.lowest()) {
			return
		}
	}
}

// A Part is a run of a body's numbers that are eased as one thing.
type Part struct {
	Meaning
	First   int
	Numbers Mask
	// Period is a whole turn of a rotation, or where a value wraps. It is zero for the rest.
	Period float64
	// Limit is the longest move in a step that is eased, or zero for no limit.
	Limit float64

	wraps bool // what is drawn may need whole periods added or taken away
}

// in reports whether any of the part is in channels.
func (p *Part) in(channels Channels) bool { return p.Channel&channels != 0 }

// Pick returns those of the part's numbers that are in channels.
func (p *Part) Pick(channels Channels) Mask {
	chosen := p.Channel & channels
	if chosen == Rotation {
		return p.Numbers
	}
	axes := Mask(chosen >> bits.TrailingZeros8(uint8(p.Channel)))
	return (axes << p.First) & p.Numbers
}

// A Shape describes the numbers of a body.
type Shape struct {
	Kind  Kind
	Parts []Part
	Width int
	All   Mask

	limited bool // some part has a Limit
	newCell func() cell
}

// NewShape returns a shape with the given parts, one after another.
func NewShape(kind Kind, meanings ...Meaning) *Shape {
	s := &Shape{Kind: kind}
	for _, m := range meanings {
		s.Parts = append(s.Parts, Part{Meaning: m, First: s.Width, Numbers: firstBits(m.Width) << s.Width})
		s.Width += m.Width
	}
	s.All = firstBits(s.Width)
	return s
}

// WithPeriod sets the period of the shape's rotation or value, and returns the shape.
func (s *Shape) WithPeriod(period float64) *Shape {
	for j := range s.Parts {
		part := &s.Parts[j]
		if part.in(Rotation | Values) {
			part.Period = period
			part.wraps = period != 0 && (part.Channel == Values || s.Kind.Whole())
		}
	}
	return s
}

// periodOf returns the period of the part that number k is in.
func (s *Shape) periodOf(k int) float64 {
	for j := range s.Parts {
		if s.Parts[j].Numbers.Has(k) {
			return s.Parts[j].Period
		}
	}
	return 0
}

// SetLimit sets the limit of part j.
func (s *Shape) SetLimit(j int, limit float64) {
	s.Parts[j].Limit = limit
	s.limited = s.limited || limit != 0
}

// Pick returns the numbers that are in channels.
func (s *Shape) Pick(channels Channels) (numbers Mask) {
	for j := range s.Parts {
		numbers |= s.Parts[j].Pick(channels)
	}
	return numbers
}
