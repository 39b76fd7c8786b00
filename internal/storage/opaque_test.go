package storage

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// A test cannot use cgo itself, so this one runs a program that does.
func TestAComponentMayHoldAnOpaqueCPointer(t *testing.T) {
	if cgo, _ := exec.Command("go", "env", "CGO_ENABLED").Output(); strings.TrimSpace(string(cgo)) != "1" {
		if os.Getenv("INBETWEEN_NO_SKIP") != "" {
			t.Fatal("cgo is off")
		}
		t.Skip("cgo is off")
	}
	out, err := exec.Command("go", "run", "./testdata/opaque").CombinedOutput()
	require.NoError(t, err, "%s", out)
	require.Equal(t, "true true\n", string(out))
}
