//go:build !js

package paint

// Outside a browser there is no gallery, and a page lists its keys itself.
type gallery struct{}

func inGallery() bool { return false }

func (gallery) show([]Key, int) {}
