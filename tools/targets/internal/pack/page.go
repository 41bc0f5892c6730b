package pack

import (
	"context"
	"fmt"
	"unicode/utf8"

	"github.com/hosanna-go/hosanna/tools/targets/internal/web"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// page returns the program's web page, with index.html at the top as itch.io wants it.
func (c parcel) page(ctx context.Context) ([]entry, error) {
	if err := web.BuildPage(ctx, c.project, c.Program, project.Standard()[0], c.scratch); err != nil {
		return nil, err
	}
	entries, err := collect(c.scratch, []string{"."})
	if err != nil {
		return nil, err
	}
	entries = append(entries, c.files...)
	if err := checkItch(entries); err != nil {
		return nil, fmt.Errorf("itch.io would refuse %s: %w", c.name(), err)
	}
	return entries, nil
}

// The limits of https://itch.io/docs/creators/html5.
const (
	itchFiles     = 1000
	itchNameRunes = 240
	itchFileSize  = 200_000_000
	itchTotalSize = 500_000_000
)

func checkItch(entries []entry) error {
	if len(entries) > itchFiles {
		return fmt.Errorf("it has %d files, and the limit is %d", len(entries), itchFiles)
	}
	var total int64
	for _, e := range entries {
		if utf8.RuneCountInString(e.name) > itchNameRunes {
			return fmt.Errorf("the name %s is longer than %d characters", e.name, itchNameRunes)
		}
		if total += e.size; e.size > itchFileSize {
			return fmt.Errorf("%s has %d bytes, and the limit is %d", e.name, e.size, itchFileSize)
		}
	}
	if total > itchTotalSize {
		return fmt.Errorf("its files have %d bytes in all, and the limit is %d", total, itchTotalSize)
	}
	return nil
}
