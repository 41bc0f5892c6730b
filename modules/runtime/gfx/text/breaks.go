package text

import (
	"strings"
	"unicode"
)

// This file has the rules of Unicode's Standard Annex 14 for the characters of
// European and East Asian text, without the annex's table of every character.
// Package shape has that table, and its tests hold these rules to it.

// class is a set of line-breaking classes. The annex's names are in the comments.
type class uint32

const (
	letter       class = 1 << iota // AL
	digit                          // NU
	ideograph                      // ID, H2, H3
	opening                        // OP
	wideOpening                    // OP, in East Asian text
	closing                        // CL
	parenthesis                    // CP
	exclamation                    // EX
	separator                      // IS
	slash                          // SY
	nonstarter                     // NS, CJ
	ellipsis                       // IN
	hyphen                         // HY
	breakAfter                     // BA, HH
	dash                           // B2
	glue                           // GL, WJ
	quote                          // QU
	openingQuote                   // QU
	closingQuote                   // QU
	prefix                         // PR
	postfix                        // PO
	combining                      // CM

	word    = letter | digit
	affix   = prefix | postfix
	quotes  = quote | openingQuote | closingQuote
	closers = closing | parenthesis | exclamation | separator | slash
)

func classOf(r rune) class {
	if 'a' <= r|0x20 && r|0x20 <= 'z' {
		return letter
	}
	for _, listed := range [...]struct {
		class class
		runes string
	}{
		{digit, "0123456789"},
		{opening, "([{¡¿„‚"},
		{parenthesis, ")]"},
		{closing, "、。，．｡､"},
		{exclamation, "!?！？"},
		{separator, ",.:;"},
		{slash, "/"},
		{nonstarter, "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶーｧｨｩｪｫｬｭｮｯｰ々〻ゝゞヽヾ゛゜ﾞﾟ゠・･〜：；‼⁇⁈⁉"},
		{ellipsis, "…‥"},
		{hyphen, "-"},
		{breakAfter, "|‐‒–\u00ad\u2002\u2003\u2009\u200a"},
		{dash, "—"},
		{glue, "\u00a0\u202f\u2007\u2011\u2060\ufeff"},
		{quote, `"'`},
		{postfix, "%‰°′″℃¢％￠"},
		{prefix, `+\±−№`},
	} {
		if strings.ContainsRune(listed.runes, r) {
			return listed.class
		}
	}
	switch {
	case unicode.Is(unicode.M, r), isInvisible(r), 0x1f3fb <= r && r <= 0x1f3ff: // skin tones
		return combining
	case unicode.Is(unicode.Ps, r):
		return wideOpening
	case unicode.Is(unicode.Pe, r):
		return closing
	case unicode.Is(unicode.Pi, r):
		return openingQuote
	case unicode.Is(unicode.Pf, r):
		return closingQuote
	case unicode.Is(unicode.Sc, r):
		return prefix
	case 0x31f0 <= r && r <= 0x31ff: // more small kana
		return nonstarter
	case 0x2e80 <= r && r <= 0xa4cf, 0xac00 <= r && r <= 0xd7a3, 0xf900 <= r && r <= 0xfaff,
		0xff01 <= r && r <= 0xffe6, 0x1f300 <= r && r <= 0x3fffd:
		return ideograph
	}
	return letter
}

// breaksBefore reports whether a line may end before the last of chars. Neither
// the first nor the last is a space.
func breaksBefore(chars []char) bool {
	const joiner = '\u200d'
	i := len(chars) - 2
	right, before := classOf(chars[i+1].r), chars[i].r
	spaced := isSpace(before)
	if !spaced && (right == combining || before == joiner) {
		return false
	}
	for isSpace(chars[i].r) {
		i--
	}
	for i > 0 && classOf(chars[i].r) == combining && !isSpace(chars[i-1].r) {
		i-- // a mark counts as the letter that it is on
	}
	left, startsWord := classOf(chars[i].r), i == 0 || isSpace(chars[i-1].r)
	pair := func(l, r class) bool { return left&l != 0 && right&r != 0 }
	switch {
	case before == zeroWidthSpace:
		return true
	case right&closers != 0, left&(opening|wideOpening) != 0, left == openingQuote && startsWord,
		pair(closing|parenthesis, nonstarter), pair(dash, dash):
		return false
	case spaced:
		return right != closingQuote || chars[len(chars)-1].r == '’' // which also starts words, as in ’tis
	case pair(ideograph|closing, openingQuote), pair(closingQuote, ideograph), pair(hyphen|breakAfter, glue):
		return true
	case (left|right)&(glue|quotes) != 0, right&(breakAfter|hyphen|nonstarter|ellipsis) != 0:
		return false
	}
	inNumber := i > 0 && classOf(chars[i-1].r) == digit
	together := pair(word|affix|separator|parenthesis|combining, word) || pair(word, affix|opening) ||
		pair(hyphen, digit) || inNumber && pair(slash, digit) || startsWord && pair(hyphen, letter) ||
		pair(prefix, ideograph) || pair(ideograph, postfix)
	return !together
}
