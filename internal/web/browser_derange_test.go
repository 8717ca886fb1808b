package web

import "slices"

func driveDerange(b tab) {
	b.goTo("#derange?n=4")
	b.sees("#derange-count", b.words("%s balls have", "4")+" 9 ")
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
	b.sees("#derange-count", "86001 "+b.words("derangements, a number of %d digits", 2568))
	b.says("#derange-note", "The first %d of %d jars.", 60, 1000)
	b.click("#derange-copy")
	b.holds(`/^\d{2563}86001$/.test(window.copied)`)
	if saved, _ := b.download(func() { b.click("#derange-download") }); saved != b.value("copied")+"\n" {
		b.Errorf("the download is %.80q", saved)
	}
	for _, n := range []string{"1e18", "１０＾１８", "10¹⁸"} {
		b.paste("#derange-n", "-3")
		b.seesError("derange-n", "-3")
		b.paste("#derange-n", n)
		b.sees("#derange-count", b.words("%s balls have", "1,000,000,000,000,000,000")+" ≈ 2.0590 × 10")
		b.says("#derange-note", "That is too many balls to shuffle here.")
	}
	b.reload()
	b.sees("#derange-count", "≈ 2.0590 × 10")
	for _, n := range []string{"1²3", "1½", "10¹⁹"} {
		b.paste("#derange-n", n)
		b.seesError("derange-n", n)
	}
	b.paste("#derange-n", "1．．5")
	b.seesError("derange-n", b.words("Type one number, not a range."))
	b.counts(".ball", 0)
}
