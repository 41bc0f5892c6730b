package lang_test

import (
	"fmt"
	"log"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/lang"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
)

func load(table string) (*lang.Table, error) {
	return lang.Load(fstest.MapFS{"words.csv": {Data: []byte(table)}}, "words.csv")
}

func Example() {
	files := fstest.MapFS{"words.csv": {Data: []byte("English,Español\nLevel %d,Nivel %d\n")}}
	words, err := lang.Load(files, "words.csv")
	if err != nil {
		log.Fatal(err)
	}
	words.Current = 1
	fmt.Printf(words.Get("Level %d"), 3)
	// Output: Nivel 3
}

func TestATableIsReadAsSpreadsheetsSaveIt(t *testing.T) {
	for _, table := range []string{
		"English,Deutsch\n\"Yes, sir\",\"Ja, Herr\"\nNo,\n,\n%s has %d,%[2]d hat %[1]s\n20% faster,20 % schneller",
		"\ufeffEnglish; Deutsch\r\nYes, sir;Ja, Herr\r\nNo;\r\n",
		"English\tDeutsch\nYes, sir\tJa, Herr\nNo\t\n",
		"\n;;\nEnglish;Deutsch;\n  \nYes, sir;Ja, Herr;\nNo;;\n",
		"sep=;\rEnglish;Deutsch\rYes, sir;Ja, Herr\rNo\r",
		"English ; Deutsch\n Yes, sir ; Ja, Herr \nNo ; \n",
	} {
		words, err := load(table)
		require.NoError(t, err)
		assert.Equal(t, []string{"English", "Deutsch"}, words.Languages())
		for current, want := range map[int]string{-1: "Yes, sir", 0: "Yes, sir", 1: "Ja, Herr", 2: "Yes, sir"} {
			words.Current = current
			assert.Equal(t, []string{want, "No", "Maybe"}, []string{words.Get("Yes, sir"), words.Get("No"), words.Get("Maybe")})
		}
		assert.Equal(t, []bool{true, false, false}, []bool{words.Has("Yes, sir"), words.Has("No"), words.Has("Maybe")})
		assert.Zero(t, alloctest.Count(func() { words.Get("Yes, sir") }))
	}
}

func TestSpacesAndSeparatorsThatBelongToATextStay(t *testing.T) {
	words, err := load("\"English, US\";Deutsch\nScore: ;Punkte: \nScore:;Stand:\n%s!;%[1]s, %[1]s!")
	require.NoError(t, err)
	words.Current = 1
	assert.Equal(t, []string{"English, US", "Deutsch"}, words.Languages())
	assert.Equal(t, []string{"Punkte: ", "Stand:", "%[1]s, %[1]s!"}, []string{words.Get("Score: "), words.Get("Score:"), words.Get("%s!")})
}

func TestABadTableIsRefusedWithItsCause(t *testing.T) {
	for table, cause := range map[string]string{
		"":                            "it is empty",
		"English,Espa\xf1ol":          "not in UTF-8",
		"A,A":                         "column 2 is named",
		"A,,C":                        "column 2 is named",
		"A,B\n,eins":                  `line 2: "eins" has no original`,
		"A,B\n%s has %d,%d hat %s":    `has the verbs "%[1]s %[2]d", but in B it has "%[1]d %[2]s"`,
		"A,B\n%s and %s,%[2]s und %s": `but in B it has "%[2]s %[3]s"`,
		"A,B\none,1\none,2":           `line 3: "one" is listed twice`,
		"A,B\none,1,2":                `line 2: "2" is in column 3, which has no language`,
		"A,B\n%02d left,%s mehr":      `line 2: "%02d left" has the verbs "%[1]d", but in B it has "%[1]s"`,
	} {
		_, err := load(table)
		require.ErrorContains(t, err, "words.csv")
		require.ErrorContains(t, err, cause)
	}
}
