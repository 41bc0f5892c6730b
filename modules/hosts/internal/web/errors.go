package web

import "errors"

// ErrNotInPage is wrapped by the error for a setting that a web page cannot use.
var ErrNotInPage = errors.New("cannot be used in a web page")
