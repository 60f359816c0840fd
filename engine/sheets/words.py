"""The words that people put above columns and beside totals, in English and Chinese."""

import re

from engine.sheets.cells import plain
from engine.sheets.roles import Role


def any_of(words: str) -> re.Pattern[str]:
    """Whole words, singular or plural, in which `_` is a space. Chinese has no edges to look for."""
    return re.compile(rf"(?<![a-z])(?:{'|'.join(words.split()).replace('_', ' ?')})(?:e?s)?(?![a-z])")


LEVER_WORDS = (
    "variant variation arm lever group treatment version bucket 版本 方案 分?组别? 組 变体 拉杆 摇臂"
)
# The first that matches wins: "click rate" is a rate, and "mean clicks" a mean.
WORDS = {
    "se sem std_err(?:or)? standard_error variance ci lift uplift p_value confidence median "
    "标准误 方差 置信 提升 中位": "ignore",
    "sd std std_dev stdev deviation sigma σ spread noise 标准差 標準差 标准偏差": "sd",
    "rate ratio ctr cvr cr probability probabilities prob ^p$ chance percent per_cent percentage pct "
    "率 百分比 比例": "rate",
    "mean average avg μ mu expected_value per 人均 平均 均值 期望": "mean result",
    f"{LEVER_WORDS} control option condition cohort 选项": "lever",
    "^date date$ timestamp datetime ^(?:day|week|weekday|month|year)$ 日期 星期 时间戳": "stratum",
    "(?:user|visitor|session|patient|participant|customer|trial|order|row|subject)_(?:id|no|number|name) "
    "^(?:round|index|row|no|unnamed.*)$ note comment remark description 备注 備註 序号 用户id 编号 说明": "ignore",
    "(?:value|amount|duration|rating|score|revenue|时长|金额|评分)$ ^time_(?:on|to|spent)": "result mean",
    "loss lost lose failure fail failed miss non_?conversion ^not no_click "
    "失败 失敗 未转化 未点击 输 负": "failures result",
    "success successful win won click clicked conversion converted purchase purchased order signup sign_up "
    "hit open opened cured recovered 点击 點擊 转化 轉化 轉換 成功 胜 赢 购买 下单 订单 注册 成交 中奖": "successes result",
    "^n$ ^count$ ^freq(?:uency)?$ ^次数$ ^人数$": "trials weight",
    "trial impression visitor visit view pageview session user sample sent send recipient pull play "
    "attempt tries exposure shown patient participant game ^total$ "
    "曝光 展示 展现 访客 訪客 访问 浏览 试验 样本 用户 发送 总数 总次数 尝试": "trials",
    "reward result outcome score rating value revenue payout payoff amount profit sale spend cost "
    "duration latency response 奖励 结果 結果 得分 评分 分数 收益 收入 金额 回报 时长 耗时": "result mean",
    "name label button headline title subject ad campaign creative page design machine slot restaurant "
    "名称 名稱 名字 按钮 标题 广告 页面 机器 老虎机 餐厅": "lever",
    "id uid uuid ^#$": "ignore",
}
HINTS = [(any_of(words), frozenset(map(Role, roles.split()))) for words, roles in WORDS.items()]
OWN_NAMES = any_of(f"{LEVER_WORDS} reward result outcome success 奖励 结果 結果 成功")
TOTAL = re.compile(
    r"(?:(?:grand|sub|overall)[ -]?)?total[es]?(?: ?[:(].*| (?:général|general|geral|visitors|users))?|"
    r".+ (?:sub)?total|(?:sum|gesamt(?:ergebnis)?|summe|totaal|итого|всего|합계):?"
    r"|.*(?:[合总總小共][计計]|汇总):?|(?:all(?: (?:variants|groups|arms))?|overall|全部|总体):?"
)
STATISTIC = re.compile(
    r"(?:average|avg|mean|median|sd|stdev|std|(?:up)?lift|difference|平均值?|均值|标准差|提升|差值):?"
)
RUNNING = re.compile(r"cumul|running total|累计")
IN_PERCENT = re.compile(r"%|percent|pct|百分")


def roles_in(title: str) -> frozenset[Role]:
    """What a title suggests. A time suggests a stratum, and a note or serial number that it be ignored."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", title[:200])
    words = plain(re.sub(r"[(\[（].*", "", spaced) or spaced)
    roles = next((roles for pattern, roles in HINTS if pattern.search(words)), frozenset())
    if IN_PERCENT.search(plain(title)) and (not roles or roles & {Role.RATE, Role.SUCCESSES}):
        return frozenset({Role.PERCENT})
    return roles


def is_own_name(title: str) -> bool:
    """The title is the very name of a role, such as “variant” or “reward”, and nothing more."""
    return bool(OWN_NAMES.fullmatch(plain(title)))


def is_statistic(text: str) -> bool:
    return bool(STATISTIC.fullmatch(plain(text)))


def is_summary(text: str) -> bool:
    """It is called a total, or something else that is made from the rest."""
    return bool(TOTAL.fullmatch(plain(text))) or is_statistic(text)


def is_remark(text: str) -> bool:
    """Prose under or between the rows, as against the name of a lever."""
    return text.startswith(("#", "*", "©", "`", "--", "==")) or ":" in plain(text) or len(text.split()) > 3
