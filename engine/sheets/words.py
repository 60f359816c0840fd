"""The words that people put above columns and beside totals, in English and Chinese."""

import re
from enum import Enum, auto

from engine.sheets.cells import plain
from engine.sheets.roles import Role


class Hint(Enum):
    """What a title may suggest, besides a role."""

    NONE = auto()
    ASIDE = auto()  # dates, notes, serial numbers, statistics that are no reward
    NAME = auto()  # names the levers unless another column does so more clearly


def any_of(words: str) -> re.Pattern[str]:
    """Whole words, singular or plural, in which `_` is a space. Chinese has no edges to look for."""
    return re.compile(rf"(?<![a-z])(?:{'|'.join(words.split()).replace('_', ' ?')})(?:e?s)?(?![a-z])")


# The first that matches wins: "click rate" is a rate, and "mean clicks" a mean.
WORDS = (
    (
        Hint.ASIDE,
        "se sem std_err(?:or)? standard_error variance ci lift uplift p_value confidence median "
        "标准误 方差 置信 提升 中位",
    ),
    (Role.SD, "sd std std_dev stdev deviation sigma σ spread noise 标准差 標準差 标准偏差"),
    (
        Role.RATE,
        "rate ratio ctr cvr cr probability probabilities prob ^p$ chance percent per_cent percentage pct "
        "率 百分比 比例",
    ),
    (Role.MEAN, "mean average avg μ mu expected_value per 人均 平均 均值 期望"),
    (
        Role.LEVER,
        "variant variation arm lever group treatment version bucket option condition cohort "
        "版本 方案 组 組 变体 拉杆 摇臂 选项",
    ),
    (
        Hint.ASIDE,
        "(?:user|visitor|session|patient|participant|customer|trial|order|row|subject)_(?:id|no|number|name) "
        "^date date$ timestamp datetime ^(?:day|week|weekday|month|year|round|index|row|no|unnamed.*)$ note "
        "comment remark description "
        "日期 备注 備註 序号 用户id 编号 星期 说明 时间戳",
    ),
    (Role.RESULT, "(?:value|amount|duration|rating|score|revenue|时长|金额|评分)$ ^time_(?:on|to|spent)"),
    (
        Role.FAILURES,
        "loss lost lose failure fail failed miss non_?conversion not_converted no_click "
        "失败 失敗 未转化 未点击 输 负",
    ),
    (
        Role.SUCCESSES,
        "success successful win won click clicked conversion converted purchase purchased order signup "
        "sign_up hit open opened cured recovered "
        "点击 點擊 转化 轉化 轉換 成功 胜 赢 购买 下单 订单 注册 成交 中奖",
    ),
    (
        Role.TRIALS,
        "trial impression visitor visit view pageview session user ^n$ sample sent send recipient pull play "
        "attempt tries exposure shown patient participant game ^total$ ^count$ "
        "曝光 展示 展现 访客 訪客 访问 浏览 试验 样本 用户 发送 总数 总次数 ^次数$ ^人数$ 尝试",
    ),
    (
        Role.RESULT,
        "reward result outcome score rating value revenue payout payoff amount profit sale spend cost "
        "duration latency response "
        "奖励 结果 結果 得分 评分 分数 收益 收入 金额 回报 时长 耗时",
    ),
    (
        Hint.NAME,
        "name label button headline title subject ad campaign creative page design machine slot restaurant "
        "名称 名稱 名字 按钮 标题 广告 页面 机器 老虎机 餐厅",
    ),
    (Hint.ASIDE, "id uid uuid ^#$"),
)
HINTS = [(hint, any_of(words)) for hint, words in WORDS]
TOTAL = re.compile(
    r"(?:(?:grand|sub|overall)[ -]?)?total[es]?(?: ?[:(].*| (?:général|general|geral|visitors|users))?|"
    r".+ (?:sub)?total|(?:sum|gesamt(?:ergebnis)?|summe|totaal|итого|всего|합계):?"
    r"|.*(?:[合总總小共][计計]|汇总):?"
)
EVERYTHING = re.compile(r"(?:all(?: (?:variants|groups|arms))?|overall|全部|总体):?")
STATISTIC = re.compile(r"(?:average|avg|mean|median|sd|stdev|std|平均值?|均值|标准差):?")
IN_PERCENT = re.compile(r"%|percent|pct|百分")


def hint_in(title: str) -> Role | Hint:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", title[:200])
    words = plain(re.sub(r"[(\[（].*", "", spaced) or spaced)
    hint = next((hint for hint, pattern in HINTS if pattern.search(words)), Hint.NONE)
    return Role.RATE if hint in (Hint.NONE, Role.SUCCESSES) and says_percent(title) else hint


def says_percent(title: str) -> bool:
    return bool(IN_PERCENT.search(plain(title)))


def is_total(text: str) -> bool:
    return bool(TOTAL.fullmatch(plain(text)))


def is_statistic(text: str) -> bool:
    return bool(STATISTIC.fullmatch(plain(text)))


def is_summary(text: str) -> bool:
    """A total, or another row or column that is made from the rest."""
    return is_total(text) or is_statistic(text) or bool(EVERYTHING.fullmatch(plain(text)))


def is_remark(text: str) -> bool:
    """Prose under or between the rows, as against the name of a lever."""
    return text.startswith(("#", "*", "©", "`", "--", "==")) or ":" in plain(text) or len(text.split()) > 3
