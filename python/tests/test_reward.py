import json
import pickle

import numpy as np
import pytest

import reckon

PUZZLE = {"nums": [1, 2, 3, 4], "target": 24}


def scores(reward, *replies):
    return reward(completions=replies, nums=[PUZZLE["nums"]] * len(replies), target=[24] * len(replies), prompts=None)


def test_trl():
    right = "<answer>1*2*3*4</answer>"
    replies = {
        1.0: [
            "<think>é\n\ud800</think><answer>(1 + 2 + 3) × 4 = 24</answer>",
            [{"role": "assistant", "content": "\\boxed{1 \\times 2 \\times 3 \\times 4}"}],
            [{"role": "assistant", "content": [{"type": "text", "text": right}]}],
            np.str_(right),
        ],
        0.1: ["<answer>1 + 2 + 3 + 4</answer>", "<answer>4 * 6</answer>"],
        0.0: ["<answer>4**3**21</answer>", "x" * 2_000_000, "", None, [], [{"role": "tool", "content": right}]],
    }
    reward = pickle.loads(pickle.dumps(reckon.Reward()))
    for score, some in replies.items():
        assert scores(reward, *some) == [score] * len(some)
    assert reward([right], ground_truth=[json.dumps(PUZZLE)]) == [1.0]


def test_options_and_scores():
    reward = reckon.Reward(after="</think>", notation="strict", scores={"illegal_step": -1})
    replies = "<answer>1*2*3*4</answer>", "</think><answer>1*2*3*4 = 25</answer>", "</think><answer>1*2*3*4</answer>"
    assert scores(reward, *replies) == [0.0, -1.0, 1.0]
    assert scores(reckon.Reward(game="countdown"), "<answer>4 / (1 / 2 / 3)</answer>") == [0.1]
    for bad in ({"scores": {"right": 1}}, {"steps": 1}, {"gmae": "rl"}, {"game": "chess"}):
        with pytest.raises(reckon.InputError):
            reckon.Reward(**bad)


def test_steps_earn_a_share_while_they_stay_on_the_way():
    reward = reckon.Reward(steps=0.6, extract=False, scores=dict.fromkeys(["wrong_value", "wrong_tiles"], 0))
    lost, one, two = "4 - 3 = 1, 2 - 1 = 1", "1 * 2 = 2, 4 - 3 = 1", "1 * 2 = 2, 2 * 3 = 6, 6 + 4 = 10"
    assert scores(reward, lost, one, two, "1*2*3*4") == pytest.approx([0, 0.2, 0.4, 1])


@pytest.mark.parametrize("step", ["-{}", "--{}", "{}!", "sqrt({})", "-({}!)"])
def test_a_step_on_one_number_never_raises_the_reward(step: str) -> None:
    plain, stepped = (reckon.Reward(steps=share, extract=False, with_="root,factorial") for share in (0, 0.5))
    puzzles = list(reckon.generate(40, game="rl", pool="1..9", size=3, seed="one number"))
    answers = [step.format(puzzle["nums"][0]) for puzzle in puzzles]
    assert stepped.score(puzzles, answers) == plain.score(puzzles, answers)


def test_verl():
    truth = {"numbers": np.array([79, 17, 60]), "target": 36}
    arguments = {"data_source": "countdown", "solution_str": "<answer>79 + 17 - 60</answer>", "extra_info": {}}
    assert reckon.compute_score(**arguments, ground_truth=truth, reward_model_tokenizer=object()) == 1.0
    assert reckon.compute_score(**arguments, ground_truth=json.dumps(PUZZLE), scores={"wrong_tiles": 0.5}) == 0.5
    with pytest.raises(reckon.InputError, match="puzzle 0"):
        reckon.compute_score(**arguments, ground_truth="36")


def test_reasoning_is_searched_only_on_request() -> None:
    replies = ["<think><answer>1*2*3*4</answer></think> I give up."]
    assert reckon.Reward().score([PUZZLE], replies) == [0.0]
    assert reckon.Reward(after="").score([PUZZLE], replies) == [1.0]


def test_openrlhf_never_grades_the_prompt():
    prompt, label = "Answer like <answer>1*2*3*4</answer>.", json.dumps(PUZZLE)
    reward = reckon.Reward().openrlhf
    assert reward([f"<s>{prompt} I give up."], [prompt], [label])["rewards"] == 0.0
    assert reward([prompt + "\\boxed{4*3*2*1}", prompt], [prompt] * 2, [label] * 2)["scores"] == [1.0, 0.0]
    with pytest.raises(reckon.InputError, match="prompt"):
        reward([prompt.replace(" ", "")], [prompt], [label])


def test_reasoning_gym():
    score = reckon.Reward().score_answer
    assert score("8/(3-8/3)", {"metadata": {"numbers": [3, 3, 8, 8]}}) == 1.0
    assert score("3*8", {"metadata": {"numbers": [3, 8], "target": 25}}) == 0.1
    assert score(None, {"metadata": {"numbers": [3, 8], "target": 24}}) == 0.0
