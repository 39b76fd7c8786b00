package tracks

import (
	"math/bits"

	"github.com/inbetween/inbetween/internal/storage"
)

// Channels is a set of an entity's numbers, named by what they mean.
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

// A Part is a run of a track's numbers that are eased as one thing.
type Part struct {
	// Channel is Translation, Rotation, Scale or Values.
	Channel Channels
	// Width is how many numbers there are.
	Width int
}

// The parts that shapes are made of.
var (
	Position2  = Part{Translation, 2}
	Position3  = Part{Translation, 3}
	Angle      = Part{Rotation, 1}
	Quaternion = Part{Rotation, 4}
	Scale2     = Part{Scale, 2}
	Scale3     = Part{Scale, 3}
	Value      = Part{Values, 1}
)

// The largest shape is Transform's.
const (
	maxParts   = 3
	maxNumbers = 5
)

// Fields holds the addresses that a Locator returned.
type Fields [4]storage.Pointer

// A Locator returns the addresses of up to four fields of a component.
type Locator func(component storage.Pointer) (_, _, _, _ storage.Pointer)

func oneField(field func(storage.Pointer) storage.Pointer) Locator {
	return func(component storage.Pointer) (_, _, _, _ storage.Pointer) {
		return field(component), storage.Pointer{}, storage.Pointer{}, storage.Pointer{}
	}
}

// A Reading holds one entity's numbers.
type Reading [maxNumbers]float64

// A Shape describes the numbers of a track.
type Shape struct {
	Parts []Part
	// Locate finds the numbers in a component. If it leaves an address nil, or
	// follows a nil pointer, the entity is skipped.
	Locate Locator
	// Inline promises that the component opens with five float64, which the
	// passes then use in place. Locate gives only the first.
	Inline bool
	// Narrow says that the numbers are float32, not float64.
	Narrow bool
	// ReadOnly says that Locate points at a copy, and nothing is to be written.
	ReadOnly bool
	// Turn is a whole turn in the unit of the shape's angle.
	Turn float64
}

// A mask is a set of a track's numbers, by position.
type mask uint8

func bit(k int) mask { return 1 << (uint(k) % 8) }

func (m mask) has(k int) bool { return m&bit(k) != 0 }

func (m mask) each(yield func(k int) bool) {
	for ; m != 0; m &= m - 1 {
		if !yield(bits.TrailingZeros32(uint32(m))) {
			return
		}
	}
}

// A part is a Part placed in its track.
type part struct {
	Part
	first   int
	numbers mask
}

// pick returns those of the part's numbers that are in channels.
func (p *part) pick(channels Channels) mask {
	chosen := p.Channel & channels
	if chosen == 0 {
		return 0
	}
	if p.Channel == Rotation {
		return p.numbers
	}
	return mask(chosen>>bits.TrailingZeros8(uint8(p.Channel))) << p.first & p.numbers
}
