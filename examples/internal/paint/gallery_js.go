package paint

import (
	"slices"
	"syscall/js"
)

// A gallery is the web page round the demo, which has a button for each key.
type gallery struct {
	buttons []button
	height  int
}

// A button has a KeyboardEvent's code, and the words on it.
type button struct{ code, name, does string }

// showDemo is the page's function, in examples/gallery/static/play.js.
var showDemo = js.Global().Get("showDemo")

func inGallery() bool { return showDemo.Truthy() }

// show tells the page of any change in the keys, or in the height that the demo needs.
func (g *gallery) show(keys []Key, leastHeight int) {
	var buttons []button
	for _, k := range keys {
		code := k.Key.String()
		if len(code) == 1 {
			code = "Key" + code
		}
		buttons = append(buttons, button{code, k.name(), k.Does})
	}
	if !inGallery() || leastHeight == g.height && slices.Equal(buttons, g.buttons) {
		return
	}
	g.buttons, g.height = buttons, leastHeight

	list := []any{}
	for _, b := range buttons {
		list = append(list, map[string]any{"code": b.code, "name": b.name, "does": b.does})
	}
	showDemo.Invoke(list, leastHeight)
}
