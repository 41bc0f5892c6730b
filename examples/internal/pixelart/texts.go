package pixelart

import (
	"errors"
	"os"
)

// Texts is the files that a generator makes beside its pictures, such as maps, by name.
type Texts map[string]string

// Write saves every text in dir, which must exist.
func (t Texts) Write(dir string) error {
	return each(t, dir, func(path, text string) error { return os.WriteFile(path, []byte(text), 0o666) })
}

// Check returns an error that names each file in dir that is missing or differs.
func (t Texts) Check(dir string) error {
	return each(t, dir, func(path, text string) error {
		saved, err := os.ReadFile(path)
		if err == nil && string(saved) != text {
			return errors.New("it differs from what its generator writes; run go generate")
		}
		return err
	})
}
