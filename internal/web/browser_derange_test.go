package web

import "slices"

func driveDerange(b tab) {
	b.open("#derange?n=4")
	b.sees("#derange-count", "4 balls have 9 derangements")
	b.paste("#derange-n", "7")
	b.counts(".ball", 7)
	balls, jars := b.texts(".ball"), b.texts(".jars .label")
	for i := range jars {
		if balls[i] == jars[i] || !slices.Contains(balls, jars[i]) {
			b.Errorf("the balls %v in the jars %v are no derangement", balls, jars)
		}
	}
	b.paste("#derange-n", "20")
	b.until(`getSelection().selectAllChildren(document.querySelector(".count") ?? document.head) ?? getSelection()`, "895,014,631,192,902,121")

	b.paste("#derange-n", "1,000")
	b.sees("#derange-count", "86001 derangements, a number of 2,568 digits")
	b.sees("#derange-note", "The first 60 of 1,000 jars")
	b.click("#derange-copy")
	b.holds(`/^\d{2563}86001$/.test(window.copied)`)
	if saved, _ := b.download(func() { b.click("#derange-download") }); saved != b.value("copied")+"\n" {
		b.Errorf("the download is %.80q", saved)
	}
	for _, n := range []string{"1e18", "10^18"} {
		b.paste("#derange-n", n)
		b.sees("#derange-count", n+" balls have ≈ 2.0590 × 10")
		b.sees("#derange-note", "too many balls")
	}
	b.paste("#derange-n", "-3")
	b.seesError("derange-n", "0 or more")

	b.stop(true)
	b.click("#derange-examples button")
	b.sees("#derange-count", "did not answer")
	b.stop(false)
	b.click("#derange-examples button")
	b.sees("#derange-count", "4 balls have 9")
}
