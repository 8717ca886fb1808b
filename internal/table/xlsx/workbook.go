// Package xlsx reads the cells of an Excel workbook (ECMA-376), a row at a time.
//
// A workbook is a ZIP archive of XML parts, so this package needs little more than archive/zip and encoding/xml. Two
// libraries were tried instead. excelize takes longer to start than all the rest of the command. xlsxreader mistakes
// the phonetic guide of a Japanese name for the name, and ends a damaged sheet without an error.
package xlsx

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/table/text"
)

// MaxSize bounds the bytes of a workbook, and of each part that is unpacked into memory, as its text is.
const MaxSize = 256 << 20

// A workbook has what its sheets refer to.
type workbook struct {
	Calculation struct {
		OnLoad bool `xml:"fullCalcOnLoad,attr"`
		OnSave bool `xml:"calcOnSave,attr"`
	} `xml:"calcPr"`
	Properties struct {
		From1904 bool `xml:"date1904,attr"`
	} `xml:"workbookPr"`
	Sheets []sheetEntry `xml:"sheets>sheet"`

	parts   map[string]*zip.File // by partName
	links   []link
	texts   []string
	formats []numberFormat // for each style
}

type sheetEntry struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	Link  string `xml:"id,attr"`
}

// A link leads from one part to another.
type link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

// Open opens the sheet called name, in any letter case. If name is empty, it opens the first that is not hidden.
func Open(file []byte, name string) (*Sheet, error) {
	if len(file) > MaxSize {
		return nil, fault.Hint(fault.Limit("", "this workbook is too large: the limit is %d MB", MaxSize>>20), "save the table as CSV")
	}
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, damaged(err)
	}
	w := &workbook{parts: map[string]*zip.File{}}
	w.Calculation.OnSave = true // unless the file says otherwise
	for _, part := range archive.File {
		w.parts[partName("", part.Name)] = part
	}
	top, err := w.linksFrom("")
	main := targetOf(top, "officeDocument")
	if err != nil || path.Ext(main) != ".xml" || strings.HasPrefix(main, "word/") || strings.HasPrefix(main, "ppt/") {
		return nil, fault.Hint(fault.Malformed("", "this is an archive or a document, but no .xlsx workbook"), "save the table as .xlsx or CSV")
	}
	if w.links, err = w.linksFrom(main); err != nil {
		return nil, err
	}
	if err := w.decode(main, w); err != nil {
		return nil, err
	}
	found, part, err := w.findSheet(name)
	if err != nil {
		return nil, err
	}
	if err := w.readTexts(); err != nil {
		return nil, err
	}
	if err := w.readFormats(); err != nil {
		return nil, err
	}
	sheet, err := w.openSheet(part)
	if err != nil {
		return nil, err
	}
	if name == "" && len(w.Sheets) > 1 {
		sheet.note = message.New("read the sheet %s, one of %d; %s names another", fault.Quote(found), len(w.Sheets), message.Option("sheet"))
	}
	return sheet, nil
}

func damaged(cause error) error {
	return fault.Malformed("", "this workbook is damaged or cut short: %v", cause)
}

// isUncalculated reports whether the workbook says that the saved results of its formulas may not be the true ones.
func (w *workbook) isUncalculated() bool { return w.Calculation.OnLoad || !w.Calculation.OnSave }

// partName returns the one spelling of a name that is given relative to a folder, or from the top with a slash.
// Letter case does not count (ECMA-376, part 2), and some programs on Windows write backslashes.
func partName(folder, name string) string {
	if name = strings.ReplaceAll(name, `\`, "/"); path.IsAbs(name) {
		folder = ""
	}
	return strings.ToLower(path.Join("/", folder, name)[1:])
}

// open returns the XML of a part as UTF-8. It may be stored as UTF-16, which then has a byte-order mark.
func (w *workbook) open(name string) (*bufio.Reader, error) {
	part, ok := w.parts[name]
	if !ok {
		return nil, fmt.Errorf("it has no part %s", fault.Quote(name))
	}
	file, err := part.Open()
	if err != nil {
		return nil, err
	}
	return text.Decode(file, "")
}

// newDecoder decodes XML from [workbook.open], whose declaration may still say that it is UTF-16.
func newDecoder(r io.Reader) *xml.Decoder {
	decoder := xml.NewDecoder(r)
	decoder.CharsetReader = func(label string, r io.Reader) (io.Reader, error) {
		if !strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return nil, errors.ErrUnsupported
		}
		return r, nil
	}
	return decoder
}

// decode reads a whole part. An empty name stands for a part that the workbook does without.
func (w *workbook) decode(name string, into any) error {
	if name == "" {
		return nil
	}
	part, err := w.open(name)
	if err != nil {
		return damaged(err)
	}
	if w.parts[name].UncompressedSize64 > MaxSize {
		return fault.Hint(fault.Limit("", "this workbook has too much text: the limit is %d MB", MaxSize>>20), "save the table as CSV")
	}
	if err := newDecoder(part).Decode(into); err != nil {
		return damaged(err)
	}
	return nil
}

// linksFrom returns a part's links, with their targets named from the top.
func (w *workbook) linksFrom(part string) ([]link, error) {
	folder, name := path.Split(part)
	var found struct {
		Links []link `xml:"Relationship"`
	}
	err := w.decode(folder+"_rels/"+name+".rels", &found)
	for i, l := range found.Links {
		found.Links[i].Target = partName(folder, l.Target)
	}
	return found.Links, err
}

func targetOf(links []link, kind string) string {
	if i := slices.IndexFunc(links, func(l link) bool { return path.Base(l.Type) == kind }); i >= 0 {
		return links[i].Target
	}
	return ""
}

func (w *workbook) findSheet(name string) (found, part string, err error) {
	var names []string
	for _, sheet := range w.Sheets {
		i := slices.IndexFunc(w.links, func(l link) bool { return l.ID == sheet.Link })
		if i < 0 || path.Base(w.links[i].Type) != "worksheet" { // it may be a chart
			continue
		}
		if strings.EqualFold(sheet.Name, name) || name == "" && (sheet.State == "" || sheet.State == "visible") {
			return sheet.Name, w.links[i].Target, nil
		}
		names = append(names, fault.Quote(sheet.Name))
	}
	if len(names) == 0 {
		return "", "", fault.Missing("", "this workbook has no sheet")
	}
	return "", "", fault.Unknown("sheet", "there is no sheet called %s among %s", fault.Quote(name), strings.Join(names, ", "))
}

func (w *workbook) readTexts() error {
	var shared struct {
		Texts []richText `xml:"si"`
	}
	err := w.decode(targetOf(w.links, "sharedStrings"), &shared)
	for _, t := range shared.Texts {
		w.texts = append(w.texts, t.String())
	}
	return err
}

func (w *workbook) readFormats() error {
	type entry struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Custom []entry `xml:"numFmts>numFmt"`
		Cells  []entry `xml:"cellXfs>xf"`
	}
	err := w.decode(targetOf(w.links, "styles"), &styles)
	custom := map[int]numberFormat{}
	for _, e := range styles.Custom {
		custom[e.ID] = customFormat(e.Code)
	}
	for _, e := range styles.Cells {
		format, ok := custom[e.ID]
		if !ok {
			format = builtInFormat(e.ID)
		}
		w.formats = append(w.formats, format)
	}
	return err
}
