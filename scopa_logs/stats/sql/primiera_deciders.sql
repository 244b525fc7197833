-- What decided the primiere that were won.
SELECT variant, grp, primiera_decider AS decided_by, count(*) AS decided,
    sum(count(*)) OVER (PARTITION BY variant, grp) AS won
FROM _round_sides JOIN sides USING (game_key, side) WHERE won_primiera
GROUP BY variant, grp, decided_by
