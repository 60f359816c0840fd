"""Chinese has no spaces, so Qt would break a line inside any word. These common ones are kept whole."""

import re

JOINER = "\N{WORD JOINER}"
WORDS = re.compile(
    "老虎机|汤普森|中奖率|估计值|机器人|乐观派|标准差|平均|均值|拉杆|策略|探索|利用|奖励|遗憾|随机|访客|运气|采样|估计|选择|"
    "损失|概率|记录|贪心|病人|疗法|变化|代价|加分|加上|试验|实验|真实|真值|玩家|问题|认定|硬币|初值|猜测|先验|分布|权重|"
    "温度|特征|决策|参数|战绩|好转|中奖|最好|最高|最后|最佳|多少|可能|所以|知道|比较|时候|什么|已经|开始|结果|次数|机会"
)


def words_kept_whole(text: str) -> str:
    return text if text.isascii() else WORDS.sub(lambda word: JOINER.join(word[0]), text)
