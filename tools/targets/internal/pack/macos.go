package pack

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// app returns an application bundle.
func (c parcel) app(ctx context.Context) ([]entry, error) {
	plist, err := infoPlist(c.Program, c.release)
	if err != nil {
		return nil, err
	}
	icons, err := c.icon.icns()
	if err != nil {
		return nil, err
	}
	program, err := c.compile(ctx)
	return under(bundleName(c.Program)+"/Contents", slices.Concat(
		[]entry{dataEntry("Info.plist", plist)},
		under("MacOS", []entry{program}),
		under("Resources", append([]entry{dataEntry(iconFile, icons)}, c.files...)),
	)), err
}

const iconFile = "AppIcon.icns"

var (
	notInFileName = regexp.MustCompile(`[\s\pC/\\:*?"<>|]+`)
	notInID       = regexp.MustCompile(`[^A-Za-z0-9.-]`)
)

// bundleName returns as much of the title as can name a file on any system.
func bundleName(program project.Program) string {
	const maxRunes = 60 // of up to four bytes each, where a name may have 255
	name := []rune(notInFileName.ReplaceAllString(program.Title, " "))
	return cmp.Or(strings.Trim(string(name[:min(len(name), maxRunes)]), ". "), program.Name) + ".app"
}

// bundleID turns example.com/games/x into com.example.games.x.
func bundleID(program project.Program) (string, error) {
	if notInID.MatchString(program.ID) {
		return "", fmt.Errorf("the ID of %s is %q; macOS allows only A-Z, a-z, 0-9, hyphens and dots", program.Name, program.ID)
	}
	elements := strings.Split(program.ImportPath, "/")
	host := strings.Split(elements[0], ".")
	slices.Reverse(host)
	return cmp.Or(program.ID, notInID.ReplaceAllString(strings.Join(append(host, elements[1:]...), "."), "-")), nil
}

func infoPlist(program project.Program, r release) ([]byte, error) {
	id, err := bundleID(program)
	if err != nil {
		return nil, err
	}
	numbers := fmt.Sprintf("%d.%d.%d", r.numbers[0], r.numbers[1], r.numbers[2]) // macOS takes no suffix
	plist := bytes.NewBufferString(xml.Header +
		`<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">` +
		"\n<plist version=\"1.0\">\n<dict>\n")
	for _, pair := range [][2]string{
		{"CFBundleDisplayName", program.Title},
		{"CFBundleExecutable", program.Name},
		{"CFBundleIconFile", iconFile},
		{"CFBundleIdentifier", id},
		{"CFBundleInfoDictionaryVersion", "6.0"},
		{"CFBundleName", program.Title},
		{"CFBundlePackageType", "APPL"},
		{"CFBundleShortVersionString", numbers},
		{"CFBundleVersion", numbers},
	} {
		fmt.Fprintf(plist, "\t<key>%s</key>\n\t<string>", pair[0])
		if err := xml.EscapeText(plist, []byte(pair[1])); err != nil {
			return nil, err
		}
		plist.WriteString("</string>\n")
	}
	plist.WriteString("\t<key>NSHighResolutionCapable</key>\n\t<true/>\n</dict>\n</plist>\n")
	return plist.Bytes(), nil
}
