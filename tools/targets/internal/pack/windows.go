package pack

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"os"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// windows returns a directory that holds the .exe, with its icon and version.
func (c parcel) windows(ctx context.Context) ([]entry, error) {
	var ldflags []string
	if c.Program.Kind == project.Window {
		ldflags = []string{"-H=windowsgui"}
	}
	program, err := c.compile(ctx, ldflags...)
	if err != nil {
		return nil, err
	}
	exe, err := os.ReadFile(program.source)
	if err != nil {
		return nil, err
	}
	if exe, err = c.withResources(exe, program.name); err != nil {
		return nil, fmt.Errorf("writing the resources of %s: %w", program.name, err)
	}
	program = dataEntry(program.name, exe)
	program.executable = true
	return under(c.Program.Name, append([]entry{program}, c.files...)), nil
}

// withResources patches the linked file, so that nothing is written among the
// project's sources. An icon or a version from the project's own .syso file stays.
func (c parcel) withResources(exe []byte, name string) ([]byte, error) {
	resources, err := winres.LoadFromEXE(bytes.NewReader(exe))
	if err != nil && !errors.Is(err, winres.ErrNoResources) {
		return nil, err
	}
	has := map[winres.Identifier]bool{}
	resources.Walk(func(kind, _ winres.Identifier, _ uint16, _ []byte) bool {
		has[kind] = true
		return true
	})
	if !has[winres.RT_GROUP_ICON] {
		var sizes []image.Image
		for _, side := range winres.DefaultIconSizes {
			sizes = append(sizes, c.icon.scaled(side))
		}
		group, err := winres.NewIconFromImages(sizes)
		if err != nil {
			return nil, err
		}
		if err := resources.SetIcon(winres.ID(1), group); err != nil {
			return nil, err
		}
	}
	if !has[winres.RT_VERSION] {
		var info version.Info
		copy(info.FileVersion[:], c.release.numbers[:])
		info.ProductVersion = info.FileVersion
		for key, text := range map[string]string{
			version.ProductName: c.Program.Title, version.FileDescription: c.Program.Title, version.OriginalFilename: name,
			version.ProductVersion: c.release.version, version.FileVersion: c.release.version,
		} {
			if err := info.Set(version.LangDefault, key, text); err != nil {
				return nil, err
			}
		}
		resources.SetVersionInfo(info)
	}
	var patched bytes.Buffer
	err = resources.WriteToEXE(&patched, bytes.NewReader(exe))
	return patched.Bytes(), err
}
