package inbetween_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/inbetween/inbetween"

// A package imports only from lower floors.
var floors = map[string]int{
	"/components": 1, "/timestep": 1, "/internal/curves": 1, "/internal/storage": 1,
	"/schedules": 2, "/internal/motion": 2, "/internal/smooth": 2,
	"/internal/tracks": 3,
	"/systems":         4,
	"/internal/host":   5,
	"":                 6,
	"/ebitenloop":      7, "/snapshots": 7, "/plain": 7,
	"/diagnose": 8,
}

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	out, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	require.NoError(t, err)
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func TestImportsRunDownwards(t *testing.T) {
	seen := 0
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...") {
		fields := strings.Fields(line)
		name, imports := strings.TrimPrefix(fields[0], module), fields[1:]
		floor, library := floors[name]
		if !library {
			assert.Regexp(t, `^/(examples|docs|internal/conformance|\w+/internal)\b`, name, "a new library package needs a floor")
			continue
		}
		seen++
		for _, imported := range imports {
			other, ours := strings.CutPrefix(imported, module)
			switch {
			case ours && strings.HasPrefix(other, name+"/internal/") && name != "":
			case ours:
				assert.Contains(t, floors, other)
				assert.Less(t, floors[other], floor, "%s imports %s", name, other)
			case imported == "unsafe":
				assert.Equal(t, "/internal/storage", name)
			case strings.Contains(imported, "ebiten"):
				assert.Equal(t, "/ebitenloop", name)
			}
		}
	}
	assert.Len(t, floors, seen)
}

func TestAServerLinksOnlyDonburi(t *testing.T) {
	modules := func(packages ...string) map[string]bool {
		linked := map[string]bool{}
		for _, path := range goList(t, append([]string{"-deps", "-f", "{{with .Module}}{{.Path}}{{end}}"}, packages...)...) {
			linked[path] = true
		}
		return linked
	}
	assert.Equal(t, map[string]bool{module: true, "github.com/yohamta/donburi": true}, modules(".", "./snapshots", "./plain", "./diagnose"))
	assert.Equal(t, map[string]bool{module: true}, modules("./timestep"))
}
