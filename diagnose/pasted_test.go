package diagnose_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	shooter "github.com/inbetween/inbetween/examples/diagnose/testdata/shooter/game"
	"github.com/inbetween/inbetween/examples/diagnose/testdata/shooter/play"
)

const library = "github.com/inbetween/inbetween"

// The game shooter runs here with its mistakes, and then as a module of its own with the cures pasted in.
func TestPastedCuresCompileAndCureAndLeaveTheSimulationAlone(t *testing.T) {
	cures := map[string]string{}
	var want []string
	for name, start := range shooter.Scenes() {
		findings, _ := play.Run(start, true)
		require.Len(t, findings, 1, "%s: %v", name, findings)
		require.NotEmpty(t, findings[0].Cure, findings[0])
		cures[name] = findings[0].Cure
		_, states := play.Run(start, false)
		want = append(want, fmt.Sprint(name, " [] ", states))
	}

	run := exec.Command("go", "run", ".")
	run.Dir = curedModule(t, cures)
	run.Env = append(os.Environ(), "GOFLAGS=-mod=mod", "GOPROXY=off", "GOWORK=off")
	var complaints strings.Builder
	run.Stderr = &complaints
	out, err := run.Output()

	require.NoError(t, err, complaints.String())
	assert.ElementsMatch(t, want, strings.Split(strings.TrimSpace(string(out)), "\n"))
}

var cureLine = regexp.MustCompile(`(?m)^.*// cure: ([^\r\n]+)`)

// curedModule returns the folder of a copy of the game.
func curedModule(t *testing.T, cures map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	read := func(path string) string {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		return string(text)
	}
	write := func(path, text string) { require.NoError(t, os.WriteFile(path, []byte(text), 0o600)) }

	require.NoError(t, os.CopyFS(dir, os.DirFS("../examples/diagnose/testdata/shooter")))
	require.NoError(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) != ".go" {
			return err
		}
		code := strings.ReplaceAll(read(path), library+"/examples/diagnose/testdata/shooter", "example.com/shooter")
		code = cureLine.ReplaceAllStringFunc(code, func(line string) string { return cures[cureLine.FindStringSubmatch(line)[1]] })
		write(path, code)
		return err
	}))

	checkout, err := filepath.Abs("..")
	require.NoError(t, err)
	mod := strings.Replace(read("../go.mod"), "module "+library, "module example.com/shooter", 1)
	write(filepath.Join(dir, "go.mod"), fmt.Sprintf("%s\nrequire %s v0.0.0\nreplace %[2]s => %q\n", mod, library, checkout))
	write(filepath.Join(dir, "go.sum"), read("../go.sum"))
	return dir
}
