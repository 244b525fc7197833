-- How the primiera went, with the side's score and its margin over the best rival.
-- A scoresheet has no forfeits, scores or margins: those are of the rounds with plays.
SELECT variant, round_group(grp, is_dealer) AS grp, count(*) AS rounds,
    count_if(has_plays) AS rounds_with_plays,
    count_if(won_primiera) AS won,
    count_if(primiera_outcome = 'tied') AS tied,
    count_if(primiera_outcome = 'forfeited') AS forfeited,
    sum(primiera_sum) AS score, sum(primiera_sum * primiera_sum) AS score_squares,
    sum(primiera_margin) AS margin, sum(primiera_margin * primiera_margin) AS margin_squares
FROM _round_scores JOIN sides USING (game_key, side) WHERE has_group(is_dealer)
GROUP BY ALL
