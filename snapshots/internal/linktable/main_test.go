package main

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheDocumentationQuotesTheCurrentTable(t *testing.T) {
	if os.Getenv("INBETWEEN_NO_SKIP") == "" {
		t.Skip("it simulates three hours of play; to run it, set INBETWEEN_NO_SKIP=1")
	}
	page, err := os.ReadFile("../../../docs/network-playback.md")
	require.NoError(t, err)
	var table strings.Builder
	require.NoError(t, printTable(&table, documented))

	assert.Contains(t, strings.ReplaceAll(string(page), "\r", ""), table.String(),
		"docs/network-playback.md should quote:\n%s", &table)
}

func TestBadSettingsAreRefused(t *testing.T) {
	require.ErrorContains(t, printTable(io.Discard, settings{}), "must be from 1 to 1000")
}
