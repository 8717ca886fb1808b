package bigcount

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomInt(r *rand.Rand, bits int) *big.Int {
	bytes := make([]byte, bits/8+1)
	for i := range bytes {
		bytes[i] = byte(r.Uint32())
	}
	return new(big.Int).SetBytes(bytes)
}

// fewerIfShort is for sizes that take long where the vector loops are emulated.
func fewerIfShort(n int) int {
	if testing.Short() {
		return n / 5
	}
	return n
}

func TestConversions(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for bits := 0; bits < fewerIfShort(400_000); bits += 1 + bits/2 {
		x := randomInt(r, bits)
		checkRecurrence(t, fmt.Sprint("binary ", bits), FromInt(x), x)
		checkRecurrence(t, fmt.Sprint("decimal ", bits), FromDecimal("00"+x.String()), x)
	}
	if got := Text(big.NewInt(-12)) + Text(new(big.Int)); got != "-120" {
		t.Errorf("got %s", got)
	}
}

func TestPowers(t *testing.T) {
	for _, n := range []int64{0, 1, 2, 10, 1 << 29, 1e18} {
		for _, k := range []int64{0, 1, 57, 58, 1000} {
			checkRecurrence(t, fmt.Sprint(n, k), Power(n, k), new(big.Int).Exp(big.NewInt(n), big.NewInt(k), nil))
		}
	}
}

func TestDivModAgainstBig(t *testing.T) {
	r, a, one := rand.New(rand.NewPCG(3, 4)), &arithmetic{ctx: t.Context()}, big.NewInt(1)
	for round := range fewerIfShort(15) {
		y, quotient := randomInt(r, newtonBits+r.IntN(newtonBits)), randomInt(r, newtonBits/2+r.IntN(2*newtonBits))
		if round%5 == 0 {
			y = shifted(one, y.BitLen())
		}
		rest := []*big.Int{new(big.Int), new(big.Int).Sub(y, one), shifted(y, -1)}[round%3]
		x := new(big.Int).Mul(quotient, y)
		if gotQuotient, gotRest := a.divMod(x.Add(x, rest), y); gotQuotient.Cmp(quotient) != 0 || gotRest.Cmp(rest) != 0 {
			t.Errorf("%d bits over %d is wrong", x.BitLen(), y.BitLen())
		}
	}
}

func TestDigitsUndoMixedRadix(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for places := 0; places < fewerIfShort(20_000); places += 1 + places {
		largest := math.MaxInt >> r.IntN(30)
		radix, digits := func(place int) int { return max(1, largest-place) }, make([]int, places)
		for place := range digits {
			digits[place] = r.IntN(radix(place))
		}
		if got, err := Digits(t.Context(), plain(MixedRadix(digits, radix)), places, radix); err != nil || !slices.Equal(got, digits) {
			t.Errorf("%d places differ; error %v", places, err)
		}
	}
}

func BenchmarkDivMod(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, bits := range []int{transformBits, newtonBits / 4, newtonBits + 64, 4 * newtonBits} {
		x, y, a := randomInt(r, 2*bits), randomInt(r, bits), &arithmetic{ctx: b.Context()}
		for name, run := range map[string]func(){
			"mul": func() { a.mul(y, y) }, "big.Mul": func() { new(big.Int).Mul(y, shifted(y, 1)) },
			"divMod": func() { a.divMod(x, y) }, "big.Quo": func() { new(big.Int).Quo(x, y) },
		} {
			b.Run(fmt.Sprint(bits, "/", name), func(b *testing.B) {
				for b.Loop() {
					run()
				}
			})
		}
	}
}
