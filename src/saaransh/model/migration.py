"""Format 1, whose networks read features by position, as format 2, where they have names."""

import numpy as np

from saaransh.arrays import Array

_TRAITS = """length leans centrality title_likeness quotes introduces spread new_words content_words
repeated_pairs title_words numbers capitals speech_verbs word_length commonness lift"""
_SENTENCES = f"""{_TRAITS}
previous_length previous_leans previous_centrality next_length next_leans next_centrality
first_length first_leans first_centrality first_title_likeness first_quotes first_introduces
{" ".join("mean_" + trait for trait in _TRAITS.split())}
is_first is_second earliness share_before start_in_references end_in_references place words_before
article_sentences raw_centrality title_stems most_title_stems title_pairs commas clause_mark
exclaims unfinished like_opening titled length_wanted"""
_MEANING = """svd near_centre near_title behind_nearest_title near_centre_for_article
near_title_for_article near_three_nearest near_early_sentences nearest_before nearest_after
near_opening near_previous near_next"""
_WORDS = """count stem_count share_of_sentences length earliness place_in_sentence best_pair_share
best_merit summed_word_share summed_pair_share summed_merit stem_merit is_single is_stop_word
is_number is_capitalized is_lower_case in_title stem_in_title commonness lift titled length_wanted
article_words article_commonness article_word_length"""
_PAIRS = """count place_in_sentence best_pair_share summed_pair_share first_word_share left_chance
left_commonness left_count right_chance right_commonness right_count has_mark_inside in_title
commonness lift titled length_wanted"""


def from_format_1(arrays: dict[str, Array]) -> dict[str, Array]:
    of_sentences = f"{_SENTENCES} {_MEANING}" if str(arrays["encoder"]) else _SENTENCES
    return arrays | {
        "features_of_sentences": np.array(of_sentences),
        "features_of_words": np.array(_WORDS),
        "features_of_pairs": np.array(_PAIRS),
        "prior_values": np.pad(arrays["prior_values"], ((0, 3), (0, 0))),
        "lead_chance": np.array(0.1),
        "reach": np.array([100, 40]),
    }
