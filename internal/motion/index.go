package motion

import (
	"math/bits"

	"github.com/inbetween/inbetween/internal/storage"
)

// An index finds a line by its address, and so also finds two lines with one
// address: two entities or components that share an object. Most steps never ask,
// so it is filled on demand. Until then such lines are safe, because the second
// finds its number overwritten, and that fills it.
//
// It is a chained hash table of line numbers, counted from one. A map costs
// several times as much to fill, since it scatters neighbouring addresses.
type index struct {
	heads []int32
	next  []int32 // by line, for the lines that are indexed so far
}

func (x *index) clear() {
	if len(x.next) > 0 {
		clear(x.heads)
	}
	x.next = x.next[:0]
}

func (x *index) head(at storage.Pointer) *int32 {
	const page, scatter = 12, 0x9e3779b1
	a := at.Address()
	return &x.heads[(a>>3+(a>>page)*scatter)&uintptr(len(x.heads)-1)]
}

// link returns the reference to the line with an address, which is zero if there is none.
func (l *List) link(at storage.Pointer) *int32 {
	link := l.index.head(at)
	for *link != 0 && l.Lines[*link-1].address() != at {
		link = &l.index.next[*link-1]
	}
	return link
}

func (l *List) indexAll() {
	x := &l.index
	if len(x.heads) < len(l.Lines) {
		buckets := 1 << bits.Len(uint(cap(l.Lines)))
		x.heads = make([]int32, buckets)
		x.next = make([]int32, 0, cap(l.Lines))
	}
	for i := len(x.next); i < len(l.Lines); i++ {
		x.next = append(x.next, 0)
		l.enter(int32(i))
	}
}

// enter indexes line i. Of two lines with one address, the one that wrote last stays in
// charge, also if the game has written since.
func (l *List) enter(i int32) {
	line := &l.Lines[i]
	if line.state == retired {
		return
	}
	link := l.link(line.address())
	if *link == 0 {
		*link, l.index.next[i] = i+1, 0
		return
	}
	other := &l.Lines[*link-1]
	hasWritten := !line.Overwritten() || line.shown != line.actual()
	if !other.Overwritten() || !hasWritten {
		line.retire()
		return
	}
	l.index.next[i] = l.index.next[*link-1]
	*link = i + 1
	other.retire()
}

// retire makes a line harmless: all that it ever writes is its true value, over itself.
func (l *Line) retire() {
	l.flatten(retired)
	l.shown = l.actual()
	l.flags, l.curve = l.flags&follows, 0
	if l.kind == Blended {
		cellAt(l.at).disown()
	}
}

// find returns the index of the line with an address, or -1.
func (l *List) find(at storage.Pointer) int32 {
	if len(l.Lines) == 0 {
		return -1
	}
	if len(l.index.next) < len(l.Lines) {
		l.indexAll()
	}
	return *l.link(at) - 1
}

// Has reports whether a line has the address.
func (l *List) Has(at storage.Pointer) bool { return l.find(at) >= 0 }
