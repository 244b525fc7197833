-- Scope by the value of the sweeping card. A card is one bit, and each value has four in a row.
SELECT variant, grp, bit_count(card - 1) // 4 + 1 AS value, count(*) AS scope,
    sum(count(*)) OVER (PARTITION BY variant, grp) AS all_scope
FROM _plays JOIN sides USING (game_key, side) WHERE scopa AND counted
GROUP BY variant, grp, value
