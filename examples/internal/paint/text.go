package paint

import (
	"cmp"
	"image/color"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Label is a few words in a colour.
type Label struct {
	Text string
	Ink  color.NRGBA // the default is Dim
	bold bool
}

// Switch returns a named setting as on, in green, or off, in red.
func Switch(name string, on bool) Label {
	if on {
		return Label{name + " on", Green, true}
	}
	return Label{name + " off", Red, true}
}

// A word is text at its place in a paragraph.
type word struct {
	Label
	column, line int
}

// A paragraph is labels broken into lines.
type paragraph []word

// wrap sets labels one after another in lines of at most width pixels. A line ends
// at a newline, between labels or at two spaces, and failing those between words.
func wrap(width int, labels ...Label) paragraph {
	var (
		words        paragraph
		column, line int
	)
	columns := max(width/letterWidth, 1)
	makeRoom := func(text string) {
		if column > 0 && column+utf8.RuneCountInString(text) > columns {
			column, line = 0, line+1
		}
	}
	for _, label := range labels {
		for i, text := range strings.Split(label.Text, "\n") {
			if i > 0 {
				column, line = 0, line+1
			}
			for phrase := range strings.SplitSeq(text, "  ") {
				if strings.TrimSpace(phrase) == "" {
					continue
				}
				makeRoom(phrase)
				for label.Text = range fields(phrase, columns) {
					makeRoom(label.Text)
					words = append(words, word{label, column, line})
					column += utf8.RuneCountInString(label.Text) + 1
				}
				column++
			}
		}
	}
	return words
}

// fields yields the words of text, and cuts up those with more letters than longest.
func fields(text string, longest int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for field := range strings.FieldsSeq(text) {
			for letters := range slices.Chunk([]rune(field), longest) {
				if !yield(string(letters)) {
					return
				}
			}
		}
	}
}

func (p paragraph) height() int {
	if len(p) == 0 {
		return 0
	}
	return (p[len(p)-1].line + 1) * lineHeight
}

func (p paragraph) draw(c Canvas, x, y int) {
	for _, w := range p {
		face := Regular
		if w.bold {
			face = Bold
		}
		c.Text(face, x+w.column*letterWidth, y+w.line*lineHeight, w.Text, cmp.Or(w.Ink, Dim))
	}
}
