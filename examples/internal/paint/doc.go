// Package paint gives the examples one look, in a window of any size, in the
// gallery and in a picture. It has nothing to do with easing.
//
// A game embeds a [Demo], which is its Layout, and describes a [Page] in Draw:
//
//	type game struct {
//		paint.Demo
//		plugin *inbetween.Plugin
//	}
//
//	func (g *game) keys() []paint.Key {
//		return []paint.Key{
//			{Key: ebiten.KeySpace, Does: "jump"}, // the game reads this one itself
//			{Key: ebiten.KeyR, Does: "restart", Do: g.restart},
//			paint.PauseKey(ebiten.KeyP, g.plugin),
//		}
//	}
//
//	func (g *game) Update() error { return paint.Press(g.keys()) }
//
//	func (g *game) Draw(screen *ebiten.Image) {
//		g.Show(screen, paint.Page{
//			Title: "A ball at ten steps a second",
//			Watch: "The ball glides, though it moves only ten times a second.",
//			Views: []paint.View{{Width: 640, Height: 360, Draw: g.drawBall}},
//			Keys:  g.keys(),
//		})
//	}
//
// Call [Open] before ebiten.RunGame.
//
// The page fits itself to the screen. Views shrink and move under each other, the
// page's words move beside them on a low screen, and text wraps but keeps its size.
// So put words and figures in the page's and the views' fields, where nothing runs
// over them, and only short labels in a picture.
//
// In the gallery each [Key] is a button that presses the real key, so a game reads
// its input from Ebitengine as usual. Only listed keys reach the game there, and
// the mouse does not: the rest stay with the browser.
package paint
