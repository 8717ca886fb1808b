// What the service says about puzzles, answers, counts and requests. See catalogue.js for the form.

export default {
  // internal/count/arrange/arrange.go
  "%s = %d is too large for ranks: the limit is %d": null,
  "%s = %d is too large to choose from: the limit is %d": null,
  "%s = %d is too large to count in full: the limit is %d": "%s = %d 太大，无法算出每一位：上限是 %d",
  "%s = %d is too large to count: the limit is %d": "%s = %d 太大，无法计算：上限是 %d",
  "%s = %d is too large to draw: the limit is %d": "%s = %d 太大，无法随机生成：上限是 %d",
  "%s = %d is too large to list: the limit is %d": null,
  "%s must be 0 or more, not %d": "%s 不能小于 0，不能是 %d",
  "choosing %d of %d is too large to count: above n = %d the limit is %d": null,
  "label %d appears twice": null,
  "label %d comes after the larger %d": null,
  "label %d is in its own place, so this is not a derangement": null,
  "label %d is not between %d and %d": null,
  "rank %s is past the end: no such arrangement exists": null,
  "rank %s is past the end: ranks go from 0 to %s": null,
  "the labels of a combination go in rising order": null,
  "the number in their own place is %d, not %d": null,
  "the number of fixed points must be 0 or more, not %d": null,
  "the number of labels is %d, not %d": null,
  "the rank is missing": null,
  "the rank must be 0 or more, not %s": null,

  // internal/game/reason/reason.go
  "!! is not an operator of this game: write the factorial of a factorial as (3!)!": "本玩法没有 !! 运算：阶乘的阶乘请写成 (3!)!",
  "%s and %s are left over, and every number must be used": "还剩 %s 和 %s 没用，而每个数都必须用到",
  "%s can be made from these tiles": null,
  "%s can be used only %d times": "%s 只能用 %d 次",
  "%s can be used only twice": "%s 只能用两次",
  "%s cannot be made from these tiles": null,
  "%s cannot be written with the tiles that are left": "剩下的数字拼不出 %s",
  "%s closes a bracket that was never opened": "%s 前面没有对应的左括号",
  "%s does not match the bracket that it closes": "%s 与前面的左括号不配对",
  "%s is %s, but the working after it has no value": "%s 等于 %s，但后面的算式算不出结果",
  "%s is %s, not %s": "%s 等于 %s，不是 %s",
  "%s is %s, which is not %s": "%s 等于 %s，不等于 %s",
  "%s is %s, which is not %s: end each step at its result, as in %s = %s, %s = …": "%s 等于 %s，不等于 %s：每一步写到结果为止，例如 %s = %s, %s = …",
  "%s is 0, and every step must give 1 or more": "%s 等于 0，而每一步的结果至少是 1",
  "%s is left over, and every number must be used": "还剩 %s 没用，而每个数都必须用到",
  "%s is less than 0": "%s 小于 0",
  "%s is not a number, a bracket or an operator of this game: write the calculation alone": "%s 不是数字、括号或本玩法的运算符：请只写算式",
  "%s is not a tile or the result of an earlier step": "%s 既不是给出的数字，也不是前面步骤的结果",
  "%s is not a whole number or a fraction": "%s 不是整数或分数",
  "%s is not a whole number": "%s 不是整数",
  "%s is not allowed: 0 takes only an exponent of 1 or more": "不能算 %s：0 的指数至少是 1",
  "%s is not allowed: an exponent must be a whole number": "不能算 %s：指数必须是整数",
  "%s is not allowed: only whole numbers from 0 have a factorial": "不能算 %s：只有非负整数才有阶乘",
  "%s is not allowed: this game has no %s": "不能算 %s：本玩法不能用 %s",
  "%s has already been used": "%s 已经用过了",
  "%s is not a tile or an earlier result: a decimal can only stand for a result": "%s 既不是给出的数，也不是前面的结果：小数只能用来表示算出的结果",
  "%s is not allowed: this game has no minus sign before a value": "不能算 %s：本玩法不能在数前面加负号",
  "%s is not allowed: this game has no negative numbers": "不能算 %s：本玩法不能出现负数",
  "%s is not an operator of this game: use + − × ÷": "%s 不是本玩法的运算符：请用 + − × ÷",
  "%s is not one of the tiles": "给出的数字里没有 %s",
  "%s is not one of the tiles: write the calculation that makes it": "给出的数字里没有 %s：请写出得到它的算式",
  "%s must be closed, and enclose a whole answer, step or result: inside a calculation, use brackets": "%s 必须成对，且只能括住整个答案、步骤或结果：算式内部请用括号",
  "a bracket is opened but never closed": "有一个左括号没有配对",
  "a bracket is still open at %s: close it first": "到 %s 时还有括号没有配对：请先补上右括号",
  "a fraction needs two parts in braces, as in \\frac{8}{3}": "分数要有两个用花括号括起的部分，例如 \\frac{8}{3}",
  "a number is missing at the end": "末尾缺少一个数",
  "a number is missing before %s": "%s 前面缺少一个数",
  "a number with a point has more than 50 digits: write it as a fraction": "小数超过了 50 位：请写成分数",
  "a step begins with %s: write the earlier result before it": "有一步以 %s 开头：请在前面写上之前的结果",
  "an operator is missing before %s": "%s 前面缺少运算符",
  "give one expression, or else steps that each have an = sign or a line of their own": "请写一个算式，或者分步写：每步带等号，或各占一行",
  "it makes %s": "结果是 %s",
  "it makes %s, not %s": "结果是 %s，不是 %s",
  "only square roots are allowed: write \\sqrt{4}": { "en": "only square roots are allowed: write √4", "zh": "只能开平方：请写成 √4" },
  "powers are not allowed: use + − × ÷": "不能用乘方：请用 + − × ÷",
  "strict notation takes no steps: write one expression, with brackets": null,
  "the answer combines more than 64 numbers": "答案用了超过 64 个数",
  "the answer has more than 200 levels of brackets": "答案的括号超过了 200 层",
  "the answer has more than 64 lines of working": "答案的演算超过了 64 行",
  "the answer has more than 64 steps": "答案超过了 64 步",
  "the answer's numbers match the tiles in too many ways to try": "答案里的数与给出的数字对应方式太多，无法逐一检查",
  "the puzzle has more than 64 tiles": "题目的数字超过了 64 个",
  "the reply has no %s, and only what follows that counts": null,
  "the text is longer than 1 MB": "文字超过了 1 MB",
  "the tiles must appear in the order %s": "数字必须按 %s 的顺序出现",
  "the working has a number of more than 18 digits": "演算中有超过 18 位的数",
  "there is no complete <answer> tag or \\boxed{}": null,
  "there is no complete <answer> tag or \\boxed{}, and no line with a calculation": null,
  "there is no expression": "没有算式",
  "there is only one %s": "%s 只有一个",
  "write each step as a calculation, an = sign and one result": "每一步请写成算式、等号和一个结果",

  // internal/service/arrangements.go
  "%d is too large for a 32-bit system": "%d 对 32 位系统来说太大",
  "%s has a control character in it": null,
  "%s is missing": "缺少 %s",
  "%s is not UTF-8": null,
  "item %d of %s is empty": null,
  "labels": { "en": "balls", "zh": "个球" },

  // internal/service/arrangements_count.go
  "%s and %s take N up to 10^18": { "en": "five figures are given up to 10^18", "zh": "10^18 以内可以给出五位有效数字" },
  "n = %d is too large for the server to count in full: its limit is %d": { "en": "n = %d is too large to count in full: the limit is %d", "zh": "n = %d 太大，无法算出每一位：上限是 %d" },
  "the modulus goes from 1 to 9223372036854775807, and may be written like 1e9+7": null,

  // internal/service/cost.go
  "%d %s are too many for the server: its limit is %d": { "en": "%d %s are too many for this page: its limit is %d", "zh": "%d %s太多了：这里的上限是 %d" },
  "the command takes more": { "en": "the program reckon takes more, in a terminal", "zh": "命令行程序 reckon 可以处理更多" },

  // internal/service/failure.go
  "interrupted": "已中断",
  "out of time after %v": "已用时 %v，超时",
  "try another seed, or loosen the rules": { "en": "try again, or loosen the rules", "zh": "请再试一次，或放宽规则" },

  // internal/service/game.go
  "%s needs rational values, and both + and − among the operators": null,
  "%d is one tile; for a hand of its digits, write %s": "%d 被当作一个数字；如果想分开，请写成 %s",
  "%s names no operator": null,
  "numbers such as .4 are left out, as values are %s; rational values allow them": { "en": "numbers such as .4 are left out, as this game has no fractions", "zh": "本玩法不能出现分数，所以没有用 .4 这样的数" },
  "the target comes first, so this asks for %d; to ask for %d, write %d %s": { "en": "the target is %d; to ask for %d, put that in the Target box", "zh": "现在的目标是 %d；如果想算 %d，请把它填到“目标”里" },

  // internal/service/generate.go
  "row %d of exclude is no puzzle: %v": null,
  "%s needs the puzzles of %s": null,
  "a puzzle has no part %s": null,
  "choose hands, targets, or hands,targets": null,
  "exclude is not a list of puzzles": null,
  "give a list of rows such as {\"nums\":[2,3,4],\"target\":24}": null,
  "puzzles": "道题",

  // internal/service/options.go
  "%s %s is not a length of time above 0": null,
  "%s does not go with %s": null,
  "%s must be %d or more, not %d": "至少是 %[2]d，不能是 %d",
  "%s must be true or false, not %s": null,
  "write it as 500ms or 2m": null,

  // internal/service/reach.go
  "targets": "个目标",

  // internal/service/solve.go
  "tiles in a list of all solutions": "个数字（列出全部解法时）",

  // internal/service/typed/fraction.go
  "%s %s could have a decimal point or a thousands separator": "%[2]s 里的点可能是小数点，也可能是千位分隔符",
  "%s %s is not a whole number or a fraction": "%[2]s 不是整数或分数",
  "write it without the point, or without the zeros at the end": "请去掉这个点，或去掉末尾的 0",

  // internal/service/typed/typed.go
  "target": "目标",
  "tile": "数字",
  "%s %s is not a whole number": "%[2]s 不是整数",
  "%s %s is too large": "%[2]s 太大",

  // internal/web/api.go
  "answers that have not been read": "尚未取走的结果",
  "ask for fewer lines, or use the command": { "en": "ask for fewer", "zh": "请减少数量" },
  "other requests": "其他请求",
  "send a JSON object as the body": null,
  "the answer would be past the server's limit of %d MB": "结果会超过服务器 %d MB 的上限",
  "the body did not arrive whole": "请求没有完整送达",
  "the request is past the limit of %d MB": "请求超过了 %d MB 的上限",
  "the routes are %s": null,
  "there is no route %s": null,
  "this route takes POST, not %s": null,

  // internal/web/lane.go
  "other large requests": "其他大型请求",
  "other middle-sized requests": "其他中型请求",
  "other small requests": "其他小型请求",
  "the server is busy with %s": "服务器正忙于处理%s",
  "try again in a few seconds": "请过几秒再试",

  // internal/web/refusal.go
  "ask for less, or use the command, which has no time limit": { "en": "ask for less", "zh": "请减小规模" },
  "the server is stopping": "服务器正在关闭",

  // internal/game/deal
  "choose targets that more hands can make, or ask for less": "请换一些更容易算出的目标，或放宽条件",
  "gave up after %d deals in a row without a puzzle that fits: there are none, or they are very rare": "连续发了 %d 次牌都没有符合条件的题，已放弃：这样的题不存在，或者极少",
  "a hand of %d leaves no card for the target": "发 %d 张牌后没有牌可以做目标",
  "no hand of this game has %d large tiles (those above 10)": null,
  "no solution can have %d tiles, as a hand has at most %d": null,

  // internal/game/value.go
  "%s has too many digits: numerator and denominator must be below 2^53": "%s 的位数太多：分子和分母必须小于 2^53",
  "%s is a division by 0": "%s 的除数是 0",
  "%s is not a number": "%s 不是数",
  "write it like -4, 1/3 or 6.5": "请写成 -4、1/3 或 6.5 这样",

  "%d puzzles are too many: the limit is %d": "%d 道题太多了：上限是 %d",
  "%d unsolvable puzzles cannot be among %d": null,
  "a count of %d tells exactly how many": { "en": "ask for fewer, or choose other settings", "zh": "请减少题数，或放宽条件" },
  "at most %d such puzzles can be solved, fewer than %d": "这样的题最多只有 %d 道有解，不足 %d 道",
  "no hand of this game can make a target from %d to %d": "这种玩法发出的数字都算不出 %d 到 %d 的目标",
  "no target is left: the excluded puzzles have them all": null,
  "only %d such puzzles can be solved, fewer than %d": "这样的题只有 %d 道有解，不足 %d 道",
  "only %d such puzzles have no solution, fewer than %d": null,
  "the count %d is negative": "题数 %d 是负数",
  "there are at most %d such puzzles, fewer than %d": "这样的题最多只有 %d 道，不足 %d 道",

  "choose easy, medium or hard": null,
  "unknown difficulty %s": null,

  // internal/game
  "%v is not a whole number": "%v 不是整数",
  "target %v is too large: its size must be below 2^53": "目标 %v 太大：绝对值必须小于 2^53",
  "tile %v is negative": "数字 %v 是负数",
  "tile %v is too large: its size must be below 2^53": "数字 %v 太大：绝对值必须小于 2^53",
  "natural and rational values allow it": { "en": "Countdown needs tiles from 1; the other games allow 0", "zh": "“倒计时”的数字至少是 1，其他玩法可以用 0" },
  "rational values allow it": { "en": "24, Fours and Train allow it", "zh": "“24点”“四个4”和“车厢号”可以用" },
  "there are no tiles": "没有数字",
  "tile 0 is not allowed when values are positive": { "en": "this game has no tile 0", "zh": "本玩法不能用 0" },

  // internal/game/solve
  "%d tiles are too many in a fixed order: the limit is %d": "按顺序使用时，%d 个数字太多了：上限是 %d",
  "%d tiles are too many with %s: the limit is %d": { "en": "%d tiles are too many with these operators: the limit is %[3]d", "zh": "使用这些运算时，%d 个数字太多了：上限是 %[3]d" },
  "%d tiles are too many: the limit is %d": "%d 个数字太多了：上限是 %d",
  "keep (|target| + distance + 1) × the product of (tile + 1) below 2^126, and the result below 2^53": { "en": "use smaller numbers", "zh": "请用小一些的数" },
  "keep the product of (tile + 1) below 2^63": { "en": "use smaller numbers", "zh": "请用小一些的数" },
  "the classic listing is for the default rules only: any tiles, positive values, + - * /": null,
  "the nearest result, %v, is too large: its size must be below 2^53": "最接近的结果 %v 太大：绝对值必须小于 2^53",
  "the solutions include 0 times anything, and the other tiles are too large to list all that they make": "解法中有 0 乘任何数，而其余数字太大，无法全部列出",
  "the tiles and target are too large to search exactly": "数字和目标太大，无法精确搜索",
  "there are too many solutions to list: over %d, their parts included": "解法太多，无法列出：连同中间结果超过 %d 个",
  "use fewer tiles or fewer operators": "请减少数字或运算",
  "use fewer tiles": "请减少数字",
};
